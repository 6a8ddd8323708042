#pragma once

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

// A `rule` or an `equiv`, read and type-checked.
struct Rule {
  Symbol name;
  Origin origin = Origin::Program;
  Position position;
  const SourceFile* file = nullptr;
  bool is_equivalence = false;
  std::vector<RuleParameter> parameters;
  std::vector<TypeConstraint> constraints;

  // A rule's right side is elaborated from its form at each firing, at the types that matched.
  const Form* left_form = nullptr;
  const Form* right_form = nullptr;
  const Form* guard_form = nullptr;  // may be null
  // The same, elaborated once with the type variables left in.
  Term left;
  Term right;
  Term guard;

  bool fast_math = false;      // :fast-math
  bool early = false;          // :early, tried before the regions of a node are rewritten, and not after
  bool moves_effects = false;  // :effects, its variables may match terms with effects or jumps
  bool on_definition = false;  // its sides are `def`s, elaborated as their Lambdas
};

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
};

}  // namespace rewrite
