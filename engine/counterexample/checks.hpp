#pragma once

#include "counterexample/values.hpp"
#include "front/program.hpp"

// A check is an `assert`, or the test of its bounds that an `index` or a `set` makes. These variants of a
// term tell which of its failed checks may be lost. They reach into the functions that it calls, up to three
// deep.
namespace rewrite {

using Primitives = SmallVector<Primitive>;

// Those of `index`, `set`, `$in_bounds` and `$require` that a side of a rule spells out.
Primitives checks_in(const Form& side);

// The term with each failed check giving a made-up value instead of a trap. The value is the same for each
// type, and depends on the seed.
Term made_lenient(Program& program, Term term, const Palette& palette, std::uint64_t seed);

constexpr std::string_view assert_mark = "an assert that has to survive";
constexpr std::string_view own_check_mark = "a check that has to survive";

// The Lambda with a mark for the message of each check that has to survive even if nothing uses its value: a
// user's `assert`, or one of the `own` checks outside its callees. None does in making the elements of a
// vector.
Term with_checks_marked(Program& program, Term lambda, Slice<Primitive> own);

}  // namespace rewrite
