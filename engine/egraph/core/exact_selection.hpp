#pragma once

#include <optional>

#include "egraph/core/class_index.hpp"
#include "egraph/core/selection.hpp"

namespace rewrite::egraph {

// A Cost with the usual alignment. A template drops that of Cost, and would then misread one through a
// reference.
__extension__ using Total = __int128;

// Note [Exact selection]
// A local search misses a saving for which several classes must change together. This is a branch and bound
// over the choices below one root, with shared work counted once.
//
// The bound is a dual ascent, as Wong's for Steiner trees. Take a class that every selection needs, and that
// free nodes cannot make yet. Grow a zone from it, so that each free node in the zone has an operand there.
// Any selection pays for one of the zone's nodes that have none, so the least of their costs is added to the
// bound and taken off them all. Once the root is free, the free nodes are a selection, and often the best. On
// a graph without sharing the bound is exact, and cycles need no care. Where the search does not finish, it
// is run again on a few classes at a time.
//
// It changes the selection only for a cheaper one, and takes what it does off `work`. If that was enough, it
// gives the cost of the selection, which is then the least.
std::optional<Total> select_exactly(const ClassIndex& index, Selection& selection, ClassId root,
                                    std::int64_t& work);

}  // namespace rewrite::egraph
