#pragma once

#include <optional>
#include <vector>

#include "ir/function.hpp"

namespace rewrite {

struct RuleParameter {
  Symbol name;
  Type type;
  Position position;
  bool is_sequence = false;
  Term variable;  // what stands for it in the rule's terms
};

// A `:when`, split at its `and`, `or` and `not`, which may take any number of operands here.
struct Guard {
  enum class Kind : std::uint8_t { Condition, All, Any, Not };

  Kind kind = Kind::Condition;
  const Form* form = nullptr;  // null if the rule has no guard
  Term term;                   // of a Condition
  std::vector<Guard> parts;
};

// A `rule` or an `equiv`, read and type-checked. Or an `infer` or a `cost`, whose right side is the `$eval`
// of its value, and which changes no term.
struct Rule {
  enum class Purpose : std::uint8_t { Rewrite, Infer, Cost };

  Symbol name;
  Origin origin = Origin::Program;
  Position position;
  const SourceFile* file = nullptr;
  bool is_equivalence = false;
  Purpose purpose = Purpose::Rewrite;
  Symbol fact;  // of an `infer`
  std::vector<RuleParameter> parameters;
  std::vector<TypeConstraint> constraints;

  const Form* left_form = nullptr;
  const Form* right_form = nullptr;
  const Form* guard_form = nullptr;  // may be null
  const Form* with_form = nullptr;   // the patterns after :with, or null
  // The same, elaborated with the type variables left in. With other patterns the left side is
  // `(get$1$N (tuple LEFT PATTERN ...))`, which has the same value and binds all their variables.
  Term left;
  Term right;
  Guard guard;
  std::vector<Term> function_names;  // the Lambdas in those that stand for operands given by name

  bool fast_math = false;      // :fast-math
  bool early = false;          // :early, tried before the regions of a node are rewritten, and not after
  bool moves_effects = false;  // :effects, its variables may match terms with effects or jumps
  bool apart = false;          // :apart, see Note [Pairs]
  bool saturates = false;      // it runs only in an e-graph: an equiv, :saturate, :with or :subsume
  bool subsumes = false;       // :subsume
  bool on_definition = false;  // its sides are `def`s, elaborated as their Lambdas
  bool assumes_facts = false;  // see Note [Assumed facts]

  std::string_view keyword() const {
    if (purpose != Purpose::Rewrite) return purpose == Purpose::Infer ? "infer" : "cost";
    return is_equivalence ? "equiv" : "rule";
  }
};

// Whether one side of a rule is a pattern that binds all that the other side and the guard need.
bool can_rewrite(const Rule& rule, Term from, Term to);

// A `test` or a `goal`.
struct RuleTest {
  Symbol name;
  Origin origin = Origin::Program;
  Position position;
  const SourceFile* file = nullptr;
  const Form* parameters = nullptr;
  const Form* input = nullptr;
  const Form* expected = nullptr;  // null for `unchanged`
  const Form* rules = nullptr;     // the list after :rules, or null
  bool exact = false;
  bool is_goal = false;  // it claims that `input` and `expected` are equal
  std::optional<std::int64_t> iterations;
  std::optional<std::int64_t> nodes;
};

}  // namespace rewrite
