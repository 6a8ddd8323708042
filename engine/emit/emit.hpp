#pragma once

#include <functional>
#include <string>

#include "prepare/module.hpp"

namespace rewrite {

using backend::Signatures;

// What a program does with the value of its entry.
enum class EntryResult : std::uint8_t {
  Ignored,
  Printed,  // as an expression, and a newline
  Sent,     // through runtime/channel.hpp
};

struct EmitOptions {
  Signatures signatures = Signatures::Many;
  std::string name_space = "ks";  // may be nested, as in "a::b"
  bool parallel = false;          // the code uses OpenMP where the compiler has it
  bool optimise = true;           // the passes that correctness does not need run too
  // A closed Lambda around a call, such as that of `main`. With one, the text is a program that runs it, and
  // without, a header. Its arguments, if any, come through runtime/channel.hpp.
  Term entry;
  EntryResult result = EntryResult::Ignored;
  std::string python;                           // with a name, the text is the source of that Python module
  std::function<void(std::string_view)> trace;  // is given a line for each pass, and its remarks
};

// One self-contained C++20 file with the exported functions and all that they, or the entry, call. It emits
// each Function::body as it stands, so these must have been through `lower`, and should have been scheduled.
// What cannot be emitted, such as a stream, is an Error at its position.
std::string emit_cpp(Program& program, Slice<Function*> exported, const EmitOptions& given);

// A source file with a skeleton for each function that the header leaves for the user to define. It
// includes the header by `header_name`, or if that is empty repeats the declarations that it needs.
std::string emit_stubs(Program& program, Slice<Function*> exported, const EmitOptions& given,
                       const std::string& header_name = {});

}  // namespace rewrite
