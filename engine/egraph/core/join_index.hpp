#pragma once

#include <array>
#include <span>
#include <vector>

#include "egraph/core/egraph.hpp"

namespace rewrite::egraph {

// Finds nodes by their operator and some of their operands, for the patterns that do not hang from the root
// of a match. Like a ClassIndex it is a copy.
class JoinIndex {
 public:
  struct Key {
    Operator op;
    std::array<bool, 3> is_given;  // by operand

    friend bool operator==(const Key&, const Key&) = default;
  };

  void build(std::span<const Member> members, std::span<const Key> keys);
  // The members that agree with `wanted`, whose other operands are `no_class`. `key` is an index in `keys`.
  std::span<const Member> find(std::size_t key, const Node& wanted) const;

 private:
  struct Sorted {
    Key key;
    std::vector<Member> members;

    std::array<ClassId, 3> given(const Member& member) const;
  };

  std::vector<Sorted> tables_;
};

}  // namespace rewrite::egraph
