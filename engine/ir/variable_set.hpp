#pragma once

#include <cstdint>
#include <functional>

#include "support/arena.hpp"

namespace rewrite {

// Labels have the top bit set, so that a set knows at its root whether it holds one. Variables that hold a
// tensor have the next.
enum class VariableId : std::uint32_t {};
constexpr std::uint32_t label_bit = 1U << 31U;
constexpr std::uint32_t tensor_bit = 1U << 30U;

constexpr std::uint32_t ordinal(VariableId id) { return static_cast<std::uint32_t>(id); }
constexpr bool is_label(VariableId id) { return (ordinal(id) & label_bit) != 0; }
constexpr bool holds_tensor(VariableId id) { return (ordinal(id) & tensor_bit) != 0; }

// How a variable occurs in a term.
struct Uses {
  bool any = false;
  bool several = false;   // at more than one place
  bool repeated = false;  // under a `lam` or in the body of a loop

  bool at_most_once() const { return !several && !repeated; }
  std::uint32_t packed() const { return (any ? 1U : 0U) | (several ? 2U : 0U) | (repeated ? 4U : 0U); }
  static Uses unpacked(std::uint32_t bits) { return {(bits & 1U) != 0, (bits & 2U) != 0, (bits & 4U) != 0}; }
};

// The free variables of a term with their uses: a persistent Patricia tree over blocks of 64 ids, so
// that the sets along a chain of n lets share all but O(log n) of their memory.
class VariableSet {
 public:
  VariableSet() = default;
  static VariableSet of(VariableId variable, Arena& arena);

  VariableSet merged(VariableSet other, Arena& arena) const;
  VariableSet without(VariableId variable, Arena& arena) const;
  // without() and then merged(), in one step where they share a path.
  VariableSet exchanged(VariableId variable, VariableSet other, Arena& arena) const;
  VariableSet repeated(Arena& arena) const;

  Uses uses(VariableId variable) const;
  bool empty() const { return root_ == nullptr; }
  bool overlaps(VariableSet other) const;
  bool has_label() const;
  // The member with the highest id. It must not be empty.
  VariableId last() const;
  // Depends only on the members.
  std::uint64_t hash() const;
  // In order of id. Stops, and returns true, at the first variable that `test` accepts.
  bool any_of(const std::function<bool(VariableId)>& test) const;

  struct Node;

 private:
  explicit VariableSet(const Node* root) : root_(root) {}

  const Node* root_ = nullptr;
};

}  // namespace rewrite
