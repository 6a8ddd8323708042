#pragma once

#include "syntax/phrase.hpp"

// Shapes. A list that does not fit on its line is broken in one of these ways.
//
//   Call       (f a          or, where that would cramp an operand,  (f a
//                 (g b))                                               (g b))
//   Body       (let (x a)    as is a Declaration, whose options follow its body
//                (g x))
//   Column     ((x a)        as are Parameters, but with as many on a line as fit
//               (y b))
namespace rewrite {

// The width of what cannot stand on one line, such as a list with a line comment in it.
constexpr std::ptrdiff_t endless = 1 << 24;

// A list that is no wider than this is never broken.
constexpr std::ptrdiff_t small_width = 20;

// Fills in the shapes and widths of a top-level phrase and its parts. A part that is no wider than
// `comfortable` should not have to be broken, and a wider one should have at least that much room.
void measure(Phrase& phrase, std::ptrdiff_t comfortable);

// What the comments add to a line.
std::ptrdiff_t width_of(const std::vector<Remark>& remarks);

// Whether the items are too many and too small to deserve a line each.
bool is_table(const Phrase& list);

// Whether a Call ends in its only `lam`, whose body can then be indented as if it were the call's.
bool ends_in_lambda(const Phrase& call);

// Whether a Body ends in another of its kind, which then stands under it rather than further right.
bool is_chain(const Phrase& body);

}  // namespace rewrite
