#pragma once

#include <string>

#include "statements/tree.hpp"

// The passes over statements, in their order. Each gives the number of its changes.
namespace rewrite::backend {

// The statements of a routine that has been through prepare/passes.hpp.
void translate(Module& module, const Routine& routine, Definition& definition);

// Note [Ownership]
// A tensor is changed in place when its reference count is 1, so the code must hold no reference that it no
// longer needs; and counting is slow, so it should make few. A use of a tensor either borrows it, as `index`
// does, or keeps it, as `set`, a tuple or a result does. A variable that no use keeps is a Reference. One
// that is kept owns its value: its last use moves it, and if that use only borrows, the variable is released
// before anything is updated or allocated.
//
// Decides which uses keep, and which variables and parameters are References.
std::size_t decide_ownership(const Module& module, Definitions& definitions);

// Where a tensor is kept, its sizes are read first, so that a later `size` does not keep it alive.
std::size_t read_sizes_early(Definition& definition);

// Marks the last uses as moves, and releases what is dead. A Reference that would make an update copy becomes
// an owner.
std::size_t place_moves(Definition& definition);

// Gives a value that is moved from variable to variable one home. A `build` that reads a dying tensor only at
// its own index is written over it.
std::size_t share_storage(Definition& definition);

// Puts each temporary into the expression that uses it, where C++ would keep the order, and drops unused
// work.
std::size_t fold_temporaries(Definition& definition);

// An element of a nested tensor that is about to be replaced is moved out, or changed where it is.
std::size_t take_elements(Definition& definition);

// Finds the updates whose tensor is sure to be alone, and the `build`s that can be written at the end of the
// vector that they extend.
std::size_t update_in_place(Definition& definition);

// Turns Jumps into assignments and `break`, `continue`, `goto` or nothing, and loops into `for` and `while`.
std::size_t structure_jumps(Definition& definition);

// A copy or an allocation that remains in a loop or a recursion.
struct Remark {
  Position position;
  std::string text;
};
std::vector<Remark> storage_remarks(const Definition& definition);

}  // namespace rewrite::backend
