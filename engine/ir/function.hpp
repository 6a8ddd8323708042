#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "ir/term.hpp"
#include "syntax/form.hpp"
#include "types/unify.hpp"

namespace rewrite {

// Where a file came from. Names in the library resolve to the library alone.
enum class Origin : std::uint8_t { Library, RuleFile, Program };

// A `def`, `edef` or stage as it is written, perhaps polymorphic. A derived def has no `form`.
struct Declaration {
  enum class Kind : std::uint8_t { Def, External, Producer, Transformer, Consumer };

  Kind kind = Kind::Def;
  Origin origin = Origin::Program;
  Position position;
  Symbol name;     // a structured name without its inner type: "[rev f]"
  Type qualifier;  // that inner type, if it was written
  Type argument;   // of a stage: of its plain function, whose last parameter is the input vector
  Type result;
  std::vector<TypeConstraint> constraints;
  std::vector<Symbol> parameter_names;  // empty if it has none, or they are not named
  const Form* written = nullptr;        // the top-level form, with its `forall`
  const Form* form = nullptr;           // the declaration itself

  // The options of an edef.
  const Form* means = nullptr;
  Symbol cpp;
  std::vector<Symbol> includes;
  Primitive primitive = Primitive::None;
  Primitive intrinsic = Primitive::None;  // :intrinsic, the back end does better than its meaning
  std::optional<long double> cost;
  bool effect = false;
  bool total = false;       // :total, it cannot trap whatever its meaning suggests
  bool variadic = false;    // :variadic, its argument is the tuple of the operands as written, even of one
  bool each_index = false;  // :each-index, it calls its last operand once for each index below its first
  bool gives_way =
      false;  // :gives-way, the library has gained it, so a program's use of the name comes first

  bool is_library() const { return origin == Origin::Library; }
  // Whether the back end writes a call of it without looking at its meaning.
  bool is_native() const { return cpp || intrinsic != Primitive::None; }
  bool is_stage() const { return kind >= Kind::Producer; }
  bool is_polymorphic() const { return argument.is_generic(); }
};

// A declaration at one argument type.
struct Function {
  const Declaration* declaration = nullptr;  // null for a call in a rule that cannot be resolved yet
  Symbol name;
  Type argument;
  Type result;
  TypeBindings bindings;
  std::uint32_t id = 0;  // in order of creation

  // A Lambda: the def as optimised so far, the `:means`, or the plain meaning of a stage. May be null.
  Term body;
  // A Lambda from a stage's parameters to its `$producer`, `$transformer` or `$consumer`.
  Term stage;
  // Of a call, leaving aside those of the functions that it is handed.
  Traits traits = Traits::None;
  bool recursive = false;
  bool broken = false;  // its body has an error at this type

  Primitive primitive() const { return declaration != nullptr ? declaration->primitive : Primitive::None; }
  // The plain function of a stage is only a stream that names the stage, so this looks past it.
  Term meaning() const { return stage ? stage : body; }
  Term& meaning() { return stage ? stage : body; }
  bool is_def() const { return declaration != nullptr && declaration->kind == Declaration::Kind::Def; }
};

// The Producer, Transformer or Consumer that a stage's plain function stands for.
Type stage_type(const Function& plain);
Type stage_type(const Declaration& declaration, Type argument, Type result);

// The functions that a term calls or uses as stages, each once, in order of appearance.
std::vector<Function*> callees(Term term);

}  // namespace rewrite
