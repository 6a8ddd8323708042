#pragma once

#include "rule/match.hpp"

namespace rewrite {

constexpr std::uint32_t largest_cheap_term = 7;
constexpr std::uint32_t largest_brief_term = 100;

// The `$` forms that need nothing but the terms that they are asked about. The answer to one that gives a
// Bool is 0 or 1. With `is_value`, the subject is not going to be called, whatever functions it holds.
std::int64_t ask(MetaOperator which, const Captured& subject, Slice<Term> others, bool is_value = false);

// The value that a function ends with, behind its lets and asserts, for `$returns`. Null if it has no body.
Term final_value(const Function& function);

}  // namespace rewrite
