#pragma once

#include <boost/dynamic_bitset.hpp>

#include "statements/tree.hpp"

namespace rewrite::backend {

// Numbers the places of a definition whose liveness matters: each variable that holds an array or a function.
// A tuple of arrays has a number for each component, so that one can be moved while another is still needed.
class Places {
 public:
  struct Span {
    std::size_t first = 0;
    std::size_t count = 0;
  };
  using Set = boost::dynamic_bitset<>;

  explicit Places(Definition& definition);

  Set none() const { return Set(owners_.size()); }
  // Empty for a variable that is not followed.
  Span of(const Variable* variable) const { return spans_[variable->index]; }
  Span of(const Expression& place) const;
  // Whether the place has numbers of its own, and is not just a part of what one stands for.
  bool is_whole(const Expression& place) const;
  Variable* owner(std::size_t number) const { return owners_[number]; }
  Expression place(std::size_t number) const;

  static bool any(const Set& set, Span span);

 private:
  // Where the numbers of each component start, and then how many there are. Empty unless the type is split.
  const std::vector<std::size_t>& offsets(Type type) const;
  std::size_t count(Type type) const { return offsets(type).empty() ? 1 : offsets(type).back(); }

  std::vector<Span> spans_;
  std::vector<Variable*> owners_;
  mutable Map<Type, std::vector<std::size_t>> offsets_;
};

}  // namespace rewrite::backend
