#include "front/derivations.hpp"

#include "front/builder.hpp"
#include "front/mentions.hpp"
#include "front/program.hpp"
#include "front/resolver.hpp"

namespace rewrite {
namespace {

std::string_view prefix_of(Symbol name) { return name.text().substr(1, name.text().find(' ') - 1); }

// The parameters of a derived function. What `suffwdpass` leaves for `sufrevpass` is the argument.
SmallVector<Type> parameters_of(std::string_view prefix, const Function& base) {
  if (prefix == "fwd") return {base.argument, Type::tangent(base.argument)};
  if (prefix == "rev" || prefix == "sufrev") return {base.argument, Type::tangent(base.result)};
  if (prefix == "sufrevpass") return {Type::tangent(base.result), base.argument};
  return {base.argument};
}

Type argument_of_base(std::string_view prefix, Type argument) {
  if (prefix == "CL" || prefix == "shape" || prefix == "suffwdpass") return argument;
  return argument.is(TypeKind::Tuple) && argument.size() == 2 ? argument[prefix == "sufrevpass" ? 1 : 0]
                                                              : Type();
}

Term call_on(Graph& graph, Function& callee, Term argument, Position at) {
  if (!callee.declaration->variadic) return graph.call(callee, {argument}, at);
  Terms operands;
  while (operands.size() < argument.type().size())
    operands.push_back(graph.get(argument, operands.size(), at));
  return graph.call(callee, operands, at);
}

}  // namespace

std::optional<Request> request_of(const Function& function) {
  if (function.declaration == nullptr || !function.declaration->gives_way ||
      !function.declaration->is_library())
    return std::nullopt;
  if (function.name == "jvp") return Request::Jvp;
  if (function.name == "vjp") return Request::Vjp;
  if (function.name == "grad") return Request::Grad;
  if (function.name == "value_and_grad") return Request::ValueAndGrad;
  return std::nullopt;
}

Symbol derived_from(Symbol name) {
  const std::string_view text = name.text();
  if (!text.starts_with('[') || prefix_of(name) == "D") return {};
  const std::size_t start = text.find(' ') + 1;
  return Symbol(text.substr(start, text.size() - start - 1));
}

Function* Derivations::base_of(const FunctionName& name, Type argument, Position at) {
  const Type taken = argument_of_base(prefix_of(name.name), argument);
  if (!taken) return nullptr;
  const FunctionName base{derived_from(name.name), name.qualifier, name.origin};
  Resolver& resolver = program_.resolver();
  const bool is_spread = taken.is(TypeKind::Tuple) && program_.declared.overloads.has_variadic(base);
  return is_spread ? resolver.try_resolve(base, taken.operands(), at)
                   : resolver.try_resolve(base, operand_types(taken), at);
}

Function* Derivations::resolve(const FunctionName& name, Type argument, Function* declared, Position at) {
  if (declared != nullptr && !declared->declaration->is_library()) return declared;
  Function* base = base_of(name, argument, at);
  // The library's derivative is not that of a function which hides the library's.
  if (base == nullptr || (declared != nullptr && base->declaration->is_library())) return declared;
  const bool fits = Type::argument_of(parameters_of(prefix_of(name.name), *base)) == argument;
  return fits ? &derive(name.name, *base, at) : nullptr;
}

std::string Derivations::expectation(const FunctionName& name, Type argument) {
  const Function* base = base_of(name, argument, {});
  if (base == nullptr) return "";
  return fmt::format("; it takes {}",
                     to_string(Type::argument_of(parameters_of(prefix_of(name.name), *base))));
}

Function& Derivations::derive(Symbol name, Function& base, Position at) {
  if (const auto known = derived_.find({name, &base}); known != derived_.end()) return *known->second;
  if (!at) at = base.declaration->position;
  Graph& graph = program_.graph;
  Builder builder(program_, {.completes_calls = false});
  const std::string_view prefix = prefix_of(name);
  const Type written = base.declaration->qualifier;
  const Type qualifier = !derived_from(base.name) ? base.argument
                         : written                ? substitute(written, base.bindings)
                                                  : written;
  Terms parameters;
  for (const Type type : parameters_of(prefix, base)) {
    const bool is_point = parameters.size() == (prefix == "sufrevpass" ? 1 : 0);
    parameters.push_back(graph.variable(Symbol(is_point ? "x" : "d"), type, at));
  }

  Term body;
  if (prefix == "fwd" || prefix == "rev") {
    const Term x = graph.variable(Symbol("x"), base.argument, at);
    body =
        builder.call({Symbol(prefix == "fwd" ? "jvp" : "vjp"), {}, Origin::Library},
                     {graph.lambda({x}, call_on(graph, base, x, at), at), parameters[0], parameters[1]}, at);
  } else if (prefix == "sufrev" || prefix == "sufrevpass") {
    const std::size_t point = prefix == "sufrev" ? 0 : 1;
    body =
        builder.call({prefixed("rev", base.name), qualifier}, {parameters[point], parameters[1 - point]}, at);
  } else {
    body = call_on(graph, base, parameters[0], at);
    if (prefix == "shape") body = builder.call({Symbol("shape"), {}, Origin::Library}, {body}, at);
    if (prefix == "suffwdpass") body = graph.tuple({body, parameters[0]}, at);
  }
  const Term lambda = graph.lambda(parameters, body, at);
  const Declaration& declaration = declarations_.emplace_back(Declaration{.position = at,
                                                                          .name = name,
                                                                          .qualifier = qualifier,
                                                                          .argument = lambda.type()[0],
                                                                          .result = body.type()});
  return *(derived_[{name, &base}] = &program_.resolver().add(declaration, lambda));
}

Function& Derivations::named_by(const FunctionName& name, const Form& form) {
  Type argument = name.qualifier;
  if (const Symbol inner = derived_from(name.name)) {
    const Function& base = named_by({inner, name.qualifier, name.origin}, form);
    argument = Type::argument_of(parameters_of(prefix_of(name.name), base));
  } else if (!argument) {
    const auto candidates = program_.declared.overloads.candidates(name);
    // The last is the program's own, rather than the library's.
    if (!candidates.empty() && !candidates.back()->is_polymorphic()) argument = candidates.back()->argument;
  }
  Function* found = argument && !argument.is_generic()
                        ? program_.resolver().try_resolve(name, operand_types(argument), form.position)
                        : nullptr;
  if (found == nullptr) {
    program_.declared.require_readable(name.name);
    fail(form[2].position, "there is no `{}` to derive from", to_string(form[2]));
  }
  return *found;
}

Function* Derivations::read_gdef(const TopLevel& top) {
  const Form& form = *top.form;
  if (form.size() != 3 || !is_prefix(form[1])) fail(form.position, "expected (gdef DERIVATION [NAME TYPE])");
  FunctionName name = read_function_name(form[2], top.origin, program_.declared.type_reader);
  if (Mentions* mentions = program_.mentions()) mentions->function_uses.push_back({form[2], name, {}});
  const Symbol whole = prefixed(form[1].text.text(), name.name);
  // A linear map, which `[D f]` would give, has no operations.
  if (derived_from(whole)) name.name = whole;
  Function& function = named_by(name, form);
  return name.name == whole && function.declaration->form == nullptr ? &function : nullptr;
}

Function& Derivations::invent(const Function& model, std::string_view suffix, Type argument, Type result,
                              Position at) {
  Symbol base = model.name;
  while (base.text().starts_with('[')) base = Symbol(base.text().substr(base.text().find(' ') + 1));
  const std::string stem = fmt::format("{}${}", base.text().substr(0, base.text().find(']')), suffix);
  Symbol name;
  do {
    const int number = ++invented_[stem];
    name = Symbol(number == 1 ? stem : fmt::format("{}{}", stem, number));
  } while (program_.declared.overloads.exists(name, Origin::Program));
  return program_.resolver().add(declarations_.emplace_back(Declaration{
                                     .position = at, .name = name, .argument = argument, .result = result}),
                                 {});
}

}  // namespace rewrite
