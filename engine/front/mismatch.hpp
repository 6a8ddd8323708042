#pragma once

#include "front/overloads.hpp"
#include "support/error.hpp"

// Finds the one part that is wrong, where a list is too long for the reader to find it in the types.
namespace rewrite {

// "`what` must be WANTED, not FOUND", at `form` or at the component of a long tuple in it that is to blame.
[[noreturn]] void fail_mismatch(Type found, Type wanted, const Form& form, std::string_view what);

// Of a call that no candidate accepts: throws an Error at the operand to blame, if there is one and the call
// is long or variadic. The forms are the operands as written.
void blame_operand(const Overloads& overloads, const FunctionName& name, Slice<Type> operands,
                   Slice<Form> forms);

}  // namespace rewrite
