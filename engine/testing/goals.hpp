#pragma once

#include <array>
#include <string>

#include "egraph/goal.hpp"

namespace rewrite {

// Its two terms, as Lambdas with the same parameters. Throws an Error unless they could be equal.
std::array<Term, 2> sides_of(Program& program, const RuleTest& goal);

// The goal's own limits come before those of the options.
Decision decide(Program& program, const RuleSet& rules, const RuleTest& goal, SaturationOptions options,
                Observer* observer);

// Of a goal that is not proved: a phrase with the `stop` word, and lines with the cheapest form of each side.
std::string why_not_proved(const Decision& decision);
std::string cheapest_forms(const Decision& decision);

}  // namespace rewrite
