#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "eval/value.hpp"
#include "ir/term.hpp"

namespace rewrite::eval {

// Note [Registers]
// The interpreter translates each Lambda once into instructions over a frame of registers. Constants,
// captured values, variables and temporaries all have one, so an instruction reads its operands where they
// are. A register is either for scalars, and is written without a look at what it held, or `boxed`.
//
// A boxed register gives up its value at the last use: the value is moved to where it goes, or dropped. That
// is what releases a vector when it is dead, and what leaves `set` and `$push` the only reference.
using Register = std::uint32_t;

struct Operand {
  Register from = 0;
  bool is_last_use = false;
};

// `a` and `b` are registers and `c` is a number, unless an operation takes a list: then its operands are the
// `b` entries of Code::operands that start at `a`.
enum class Op : std::uint8_t {
  // clang-format off
  CopyScalar, Copy, Move,  // to = a
  Drop,                    // a
  AddIntegers, SubtractIntegers, MultiplyIntegers,
  AddFloats, SubtractFloats, MultiplyFloats, DivideFloats,
  // clang-format on
  RoundToSingle,  // to
  Scalar,         // to = the primitive c of a and b
  Element,        // to = element a of the vector b
  Length,         // to = the size of the vector a
  Get,            // to = component c of a
  Take,           // the same, where nothing reads that component of a again
  Dummy,          //
  Label,          // to = a label that stands for the Landing with this register

  // These take a list.
  TensorElement,  // index ..., tensor
  Primitive,      // c is 1 if the only operand is the tuple of the operands
  Tuple,          //
  Closure,        // of Code::lambdas[c], with what it captures
  Call,           // of Code::callees[c]
  Apply,          // function, operand ...
  Stream,         //
  Escape,         // label, operand ...: a jump to a label that is a value

  Goto,                   // c
  Repeat,                 // c, which starts a loop again
  GotoUnless,             // c, unless a
  GotoUnlessLess,         // c, unless the Integer a < b
  GotoUnlessLessOrEqual,  //
  GotoUnlessEqual,        //
  GotoIfEqual,            //
  Recall,                 // to = the value of Code::memos[a] and go to c, if it has one
  Remember,               // to, in Code::memos[a]
  Assert,                 // a
  Return,                 // a
};

struct Instruction {
  Op op;
  Register to = 0;
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  std::uint32_t c = 0;
  Term source;
};

// Where a jump arrives that was made by a function which was handed the label.
struct Landing {
  Register label = 0;
  std::uint32_t address = 0;
  std::vector<Register> variables;
};

// Note [Tables]
// A pure term without free variables that gives a tensor is a table. Its value is kept from the second time
// that it runs, so that what runs once is still released and updated in place. A run with a budget is charged
// the steps again at each use, so that steps measure the program and not this saving.
struct Memo {
  std::optional<Value> value;
  std::int64_t steps = 0;  // that it took; while it runs, that were left when it began
  bool has_run = false;
  bool is_too_large = false;
};

// A translated Lambda.
struct Code {
  std::vector<Instruction> instructions;
  std::vector<Operand> operands;
  std::vector<Landing> landings;
  std::vector<std::unique_ptr<Code>> lambdas;

  std::vector<Value> blank_frame;  // the constants, and units elsewhere
  std::vector<Register> parameters;
  std::vector<Register> captures;
  std::vector<Register> boxed;  // other than the captures

  // The machine's caches: the code of each call, once it has run, the tables, and frames that are not in use.
  mutable std::vector<Memo> memos;
  mutable std::vector<const Code*> callees;
  mutable std::vector<std::vector<Value>> spare_frames;
};

}  // namespace rewrite::eval
