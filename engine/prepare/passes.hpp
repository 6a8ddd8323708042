#pragma once

#include <cstddef>

#include "prepare/module.hpp"

// The passes over terms that lead to C++, in their order. Each gives the number of its changes.
namespace rewrite::backend {

// Puts a Table in place of each constant `Vec_init`.
std::size_t extract_tables(Module& module);

// A tensor that depends on no variable, in a function that may run again, is Remembered.
std::size_t remember_constants(Module& module);

// C++ compilers limit nesting, and take more than linear time over a long function. This moves pieces of a
// very deep or long body into routines of their own.
std::size_t outline(Module& module);

// Note [Normal form]
// The parameters of each Lambda are the C++ ones, and each call has an operand for each of them. An index or
// a size is an operand for each dimension, and `size` is asked about one: (size t 0). A `build` has a Lambda.
// A check is the value of a let. There is no Assert, Unpack, `tap` or applied Lambda.
std::size_t normalise(Module& module);

// Works out the sizes that are constants, makes a variant of a routine for those that it is called with, and
// turns short vectors into small ones. See Note [Known sizes].
std::size_t specialise_sizes(Module& module);

// A `build` becomes a Slice if it only copies part of a row, and otherwise an Allocate and loops that Fill
// it.
std::size_t expand_builds(Module& module);

// Proves what it can of each check and each Integer operator, and drops the branches that cannot run. With
// `hoists`, a counted loop makes the checks that are linear in its counter before it starts.
struct BoundsReport {
  std::size_t removed = 0;
  std::size_t hoisted = 0;
};
BoundsReport remove_checks(Module& module, bool hoists);

}  // namespace rewrite::backend
