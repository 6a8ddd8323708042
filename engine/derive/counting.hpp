#pragma once

#include "derive/writer.hpp"

namespace rewrite::derive {

// The value of a Loop's variable in the turn with that number, if it counts by a constant step. Otherwise
// null.
Term counter_at(Writer& writer, const Step& loop, std::size_t variable, Term turn);

// How many turns a Loop will take, if that is plain before it starts. Otherwise null.
Term turns_of(Writer& writer, const Step& loop);

}  // namespace rewrite::derive
