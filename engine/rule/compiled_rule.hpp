#pragma once

#include <vector>

#include "rule/template.hpp"

namespace rewrite {

// What the right side does with one of the rule's variables.
struct SlotUse {
  bool placed = false;    // stands in the result
  bool named = false;     // is mentioned at all, other than through `$nth` or `$count`
  bool repeated = false;  // stands there more than once, or under a `lam`
  bool certain = false;   // runs whenever the result does
  bool in_guard = false;
  bool opened = false;  // the rule applies it, or asks which function it calls
};

// One bit for each slot.
using SlotSet = std::uint64_t;
constexpr SlotSet slot_bit(int slot) { return slot < 64 ? SlotSet{1} << static_cast<unsigned>(slot) : 0; }

// One conjunct of a guard.
struct Condition {
  Template test;
  const Form* form = nullptr;
  // It runs none of the program's code and needs no types, so it is asked as soon as its variables are bound.
  bool is_early = false;
  // If its subject is a named function, it gives the same answer at every call, in any definition.
  bool is_of_callee = false;
  SlotSet needs = 0;
  SlotSet counts = 0;  // the sequences of which it needs only the length
};

// A conjunct `($const x)` or `($trivial x)` of an operand of the root, which needs no match to be asked. The
// lone operand of a call stands for the tuple of them all.
struct OperandTest {
  MetaOperator which;
  std::size_t operand;
  std::size_t arity;
};

// One direction of a rule: all that either strategy needs to run it.
struct CompiledRule {
  const Rule* rule = nullptr;
  bool is_reversed = false;
  Pattern left;
  std::vector<Condition> conditions;
  std::vector<OperandTest> operand_tests;
  Template right;

  std::vector<SlotUse> uses;            // by slot
  std::vector<Pattern> guard_patterns;  // of each `$is` and `$returns`
  std::vector<PatternBinder> binders;   // of the left side, and then of those patterns
  std::size_t left_binders = 0;
  int locals = 0;  // the binders of the templates
};

CompiledRule compile(const Rule& rule, bool reversed);

}  // namespace rewrite
