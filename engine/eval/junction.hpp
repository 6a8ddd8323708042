#pragma once

#include "eval/stream.hpp"

namespace rewrite::eval {

// Note [Junctions]
// The library's `$zipped`, `$chained` and `$nested` make one producer of two. Their meanings cannot ask a
// producer for one element, so they collect each input whole. The loops that they are lowered to do not, and
// `rewrite tap` must show what those do. So under InterpreterOptions::pulls_inputs the value of such a call
// is the tuple of its operands, and a stream draws on them one element at a time.
bool is_junction(Term call);

Source start_junction(Machine& machine, Term call, const Value& first, const Value& second);

}  // namespace rewrite::eval
