#pragma once

#include <array>
#include <vector>

#include "egraph/core/class_index.hpp"
#include "egraph/core/join_index.hpp"
#include "egraph/core/query.hpp"
#include "support/containers.hpp"

namespace rewrite::egraph {

using RuleId = std::uint32_t;

// The left sides of all rules as one program, in which rules share the steps that they start with. A step
// scans the class in one register for nodes with some operator, and puts their operands in the next three
// registers; or it compares two registers; or it asks a rule whether one of its conditions holds.
// A pattern with a root of its own is reached by a join: a step that looks for nodes by their operands, in
// any class, and puts that class in a fourth register.
class Trie {
 public:
  using Register = std::uint32_t;
  using StateId = std::uint32_t;
  static constexpr StateId root = 0;
  // Holds the class that is being matched. Register 0 holds `no_class`.
  static constexpr Register root_register = 1;

  struct Edge {
    Operator op;
    StateId target;
  };

  struct Scan {
    Register source = 0;
    // Unless this is Any, that operand must be the class in `key`: a join, done by binary search.
    ClassIndex::Order order = ClassIndex::Order::Any;
    Register key = 0;
    std::uint32_t operators = 0;  // the union of the edges' ClassIndex::bit()s
    bool is_last = true;          // no scan follows it
    std::vector<Edge> edges;      // sorted by operator
  };

  struct Join {
    std::size_t key;  // in join_keys()
    Node wanted;      // its operands are registers
    StateId target;
  };

  struct Comparison {
    Register one;
    Register other;
    StateId target;
  };

  struct Test {
    RuleId rule;
    std::uint32_t condition;
    StateId target;
  };

  struct State {
    Register next_free = root_register + 1;
    StateId parent = root;
    SmallVector<RuleId, 1> matched;
    std::vector<Comparison> comparisons;
    std::vector<Test> tests;
    std::vector<Scan> scans;
    std::vector<Join> joins;
    bool goes_on = false;   // it has one of those four
    bool scans_on = false;  // here or below
  };

  // Where a rule has matched, and the register that holds each of its slots there.
  struct Exit {
    StateId state = root;
    std::vector<Register> registers;
    int height = 0;  // how many nodes deep the match goes
  };

  Exit add(RuleId id, const Query& query);

  // A state comes after its parent.
  const std::vector<State>& states() const { return states_; }
  Register register_count() const { return register_count_; }
  bool joins_on(ClassIndex::Order order) const { return orders_[static_cast<std::size_t>(order)]; }
  const std::vector<JoinIndex::Key>& join_keys() const { return join_keys_; }

 private:
  class Path;

  StateId add_state(StateId parent, Register next_free);

  std::vector<State> states_{1};
  Register register_count_ = root_register + 1;
  std::array<bool, 3> orders_{};
  std::vector<JoinIndex::Key> join_keys_;
};

}  // namespace rewrite::egraph
