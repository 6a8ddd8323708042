#pragma once

#include "front/program.hpp"
#include "match/rule_set.hpp"
#include "rule/observer.hpp"

namespace rewrite {

// Applies the directed rules to the Lambda of a definition until none fires. Rules that do not stop
// within the program's limit are an Error that names them.
Term rewrite_definition(Program& program, const RuleSet& rules, Term lambda, const RewriteContext& context);

}  // namespace rewrite
