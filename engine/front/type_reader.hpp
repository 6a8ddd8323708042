#pragma once

#include <vector>

#include "ir/function.hpp"
#include "rewrite/limits.hpp"
#include "support/error.hpp"

namespace rewrite {

struct Mentions;

constexpr int highest_rank = 32;

struct Parameter {
  Symbol name;
  Type type;
  Position position;
  bool is_sequence = false;  // followed by `...`
};

// The one argument that the parameters stand for.
Type argument_of(Slice<Parameter> parameters);

// Whether the item at `index` is followed by `...`.
bool is_repeated(Slice<Form> items, std::size_t index);

// The NAME in a `type`, `alias` or `typeset`, without its parameters.
const Form& declared_type_name(const Form& declaration);

// Reads types and parameter lists. A program's own type names hide the library's and the built-in ones.
class TypeReader {
 public:
  explicit TypeReader(const Limits& limits) : limits_(limits) {}

  // A `type`, `alias` or `typeset`. They may be declared in any order.
  void declare(const Form& form, Origin origin);
  // Reports a problem in the declaration even if nothing uses it.
  void check(const Form& form, Origin origin);

  Type type(const Form& form, Origin origin) { return read({&form, 1}, origin); }
  // A type whose outer parentheses are left out.
  Type read(Slice<Form> items, Origin origin);
  std::vector<Parameter> parameters(const Form& form, Origin origin);
  // An edef's argument: a type, or a list of types or of parameters. Unnamed ones have a null name.
  std::vector<Parameter> signature(const Form& form, Origin origin);
  // The `(Set 't)` or `((Set 't) ...)` of a `forall`.
  std::vector<TypeConstraint> constraints(const Form& form, Origin origin);

  // The built-in types and the program's own, in order.
  std::vector<std::string_view> names() const;

  // Aliases, lets and instances can each double a type, and whatever walks it takes time for every part. So
  // one that is past --max-type-size is an Error. One that is written in the text is only added to
  // `oversized`, since checking can go on with it.
  void require_small(Type type, Position position) const;
  Type measured(Type type, Position position);
  std::vector<Problem> oversized;

  Mentions* mentions = nullptr;  // see Program::mentions()

 private:
  struct Named {
    const Form* form;
    Origin origin;
    Type type;
    bool being_read = false;
  };

  Problem too_large(Position position) const;
  Named* find(Symbol name, Origin origin);
  void note_use(const Form& name, Origin origin);
  Type named(const Form& name, Origin origin);
  // Of the declared type with this name; 0 if there is none.
  std::size_t parameter_count(const Form& name, Origin origin);
  Type with_parameters(Slice<Form> items, Origin origin);
  Type constructed(Slice<Form> items, Origin origin);
  SmallVector<Type> list(Slice<Form> items, Origin origin);
  Parameter parameter(const Form& form, Origin origin);
  std::vector<Type> members(const Form& name, Origin origin);

  const Limits& limits_;
  Map<Symbol, Named> library_;
  Map<Symbol, Named> program_;
};

}  // namespace rewrite
