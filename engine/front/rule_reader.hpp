#pragma once

#include "front/declarations.hpp"
#include "front/rule.hpp"

namespace rewrite {

class Program;

// Reads and type-checks a `rule`, an `equiv`, an `infer` or a `cost`.
Rule read_rule(Program& program, const TopLevel& top);

// Reads a `test`. Its terms are checked when they are elaborated.
RuleTest read_test(const TopLevel& top);

}  // namespace rewrite
