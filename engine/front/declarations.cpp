#include "front/declarations.hpp"

#include <algorithm>
#include <array>

#include "front/type_reader.hpp"
#include "support/error.hpp"

namespace rewrite {
namespace {

using enum Declaration::Kind;

Symbol text_of(const Option& option) {
  if (option.value->kind != Form::Kind::String)
    fail(option.value->position, "`{}` takes a string", option.name->text.text());
  return option.value->text;
}

long double cost_of(const Form& value) {
  const long double cost = value.kind == Form::Kind::Float ? std::bit_cast<double>(value.bits)
                                                           : static_cast<long double>(value.bits);
  const bool is_number = value.kind == Form::Kind::Integer || value.kind == Form::Kind::Float;
  if (is_number && cost >= 0) return cost;
  fail(value.position, "`:cost` takes a number that is not negative");
}

Primitive primitive_of(const Declaration& declaration) {
  const auto primitive = primitive_named(declaration.name.text());
  if (primitive) return *primitive;
  fail(declaration.position, "`:primitive` is for the library to declare what the engine implements");
}

void read_edef_options(Declaration& edef) {
  for (const Option& option : read_options(
           edef.form->items.subspan(4),
           {":effect", ":total", ":variadic", ":each-index", ":gives-way", ":primitive", ":intrinsic"},
           {":means", ":cpp", ":include", ":cost"})) {
    const Form& name = *option.name;
    if (name.is(":means")) edef.means = option.value;
    if (name.is(":cpp")) edef.cpp = text_of(option);
    if (name.is(":include")) edef.includes.push_back(text_of(option));
    if (name.is(":cost")) edef.cost = cost_of(*option.value);
    if (name.is(":primitive")) edef.primitive = primitive_of(edef);
    if (name.is(":intrinsic")) edef.intrinsic = primitive_of(edef);
    edef.effect |= name.is(":effect");
    edef.total |= name.is(":total");
    edef.variadic |= name.is(":variadic");
    edef.gives_way |= name.is(":gives-way");
    edef.each_index |= name.is(":each-index");
  }
}

Declaration::Kind kind_of(const Form& form) {
  const auto expect = [&](bool well_formed, Declaration::Kind kind, std::string_view shape) {
    if (!well_formed) fail(form.position, "expected ({} {})", form[0].text.text(), shape);
    return kind;
  };
  if (form[0].is("def")) return expect(form.size() == 5, Def, "NAME RESULT PARAMETERS BODY");
  if (form[0].is("edef")) return expect(form.size() >= 4, External, "NAME RESULT ARGUMENT OPTION ...");
  if (form[0].is("producer"))
    return expect(form.size() >= 5, Producer, "NAME ELEMENT PARAMETERS (state ...) STEP");
  if (form[0].is("consumer"))
    return expect(form.size() >= 7, Consumer, "NAME RESULT PARAMETERS (x : T) (state ...) STEP END");
  return expect(form.size() >= 6, Transformer, "NAME ELEMENT PARAMETERS (x : T) (state ...) STEP");
}

void read_name(Declaration& declaration, TypeReader& types) {
  const Form& form = (*declaration.form)[1];
  const FunctionName name = read_function_name(form, declaration.origin, types);
  if (is_reserved(name.name.text()) || name.origin != declaration.origin) {
    fail(form.position, "`{}` is reserved, so it cannot name a function", to_string(form));
  }
  declaration.name = name.name;
  if (name.is_prefixed()) {
    declaration.qualifier = name.qualifier;
    // The table of derivatives yields to whatever a program declares.
    declaration.gives_way = declaration.is_library() && declaration.kind == Def;
  } else if (name.qualifier && name.qualifier != declaration.argument) {
    fail(form.position, "the name says that the argument is {}, but it is {}", to_string(name.qualifier),
         to_string(declaration.argument));
  }
}

}  // namespace

bool is_reserved(std::string_view name) {
  static constexpr auto reserved = std::to_array<std::string_view>(
      {"def", "edef", "rule", "let", "if", "assert", "lam", "tuple", "true", "false"});
  return std::ranges::find(reserved, name) != reserved.end();
}

std::vector<Option> read_options(Slice<Form> items, Slice<std::string_view> flags,
                                 Slice<std::string_view> with_value) {
  std::vector<Option> options;
  for (std::size_t i = 0; i < items.size(); ++i) {
    const Form& name = items[i];
    const auto is_named = [&](std::string_view known) { return name.is(known); };
    if (std::ranges::any_of(flags, is_named)) {
      options.push_back({&name, nullptr});
    } else if (std::ranges::any_of(with_value, is_named)) {
      if (++i == items.size()) fail(name.position, "`{}` needs a value after it", name.text.text());
      options.push_back({&name, &items[i]});
    } else {
      if (!name.is_name()) fail(name.position, "expected an option, or the end of the declaration");
      std::vector<std::string_view> known(flags.begin(), flags.end());
      known.insert(known.end(), with_value.begin(), with_value.end());
      fail(name.position, "unknown option `{}`{}", name.text.text(), suggest(name.text.text(), known));
    }
  }
  return options;
}

Declaration read_declaration(const TopLevel& top, TypeReader& types) {
  const Form& form = *top.form;
  Declaration declaration{.kind = kind_of(form),
                          .origin = top.origin,
                          .position = form.position,
                          .result = types.type(form[2], top.origin),
                          .constraints = top.constraints,
                          .written = top.written,
                          .form = &form};
  std::vector<Parameter> parameters = declaration.kind == External ? types.signature(form[3], top.origin)
                                                                   : types.parameters(form[3], top.origin);
  if (declaration.kind == Transformer || declaration.kind == Consumer) {
    const std::vector<Parameter> element = types.parameters(form[4], top.origin);
    if (element.size() != 1) fail(form[4].position, "expected the incoming element, (NAME : TYPE)");
    parameters.push_back({element[0].name, Type::tensor(1, element[0].type)});
  }
  if (declaration.kind == Producer || declaration.kind == Transformer)
    declaration.result = Type::tensor(1, declaration.result);
  declaration.argument = types.measured(argument_of(parameters), form[3].position);
  for (const Parameter& parameter : parameters) {
    if (parameter.name) declaration.parameter_names.push_back(parameter.name);
  }
  read_name(declaration, types);
  if (declaration.kind == External) read_edef_options(declaration);
  if (declaration.kind == Producer)
    declaration.each_index = form.size() > 5 && form.items.back().is(":each-index");

  const auto determined = variables_of(declaration.argument);
  for (const Symbol variable : variables_of(declaration.result)) {
    if (std::ranges::find(determined, variable) == determined.end()) {
      fail(form[2].position, "{} is not in the type of the argument, so no call could determine it",
           variable.text());
    }
  }
  if (declaration.result.is_generic() && !declaration.is_polymorphic())
    fail(form[2].position, "the argument has no `...`, so no call could determine how long this result is");
  return declaration;
}

}  // namespace rewrite
