#pragma once

#include "counterexample/values.hpp"
#include "front/program.hpp"

namespace rewrite {

// The term with each failed `assert` or `index` giving a made-up value instead of a trap, also inside the
// functions that it calls. The value is the same for each type, and depends on the seed.
Term made_lenient(Program& program, Term term, const Palette& palette, std::uint64_t seed);

}  // namespace rewrite
