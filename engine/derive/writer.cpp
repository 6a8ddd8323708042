#include "derive/writer.hpp"

#include <ranges>

#include "front/resolver.hpp"
#include "ir/substitute.hpp"

namespace rewrite::derive {

Term Writer::call(Function& callee, Slice<Term> leaves) {
  const Term argument = pack(callee.argument, leaves);
  return callee.declaration->variadic ? graph.call(callee, argument.operands(), at)
                                      : graph.call(callee, {argument}, at);
}

Terms Writer::like(Slice<Term> atoms) {
  Terms variables;
  for (const Term atom : atoms)
    variables.push_back(variable(atom.is(Kind::Variable) ? atom.name().text() : "t", atom.type()));
  return variables;
}

Terms Writer::dummies(Slice<Type> types) {
  Terms atoms;
  for (const Type type : types) atoms.push_back(graph.dummy(type));
  return atoms;
}

Term Writer::bind(Code& code, Term value, std::string_view name) {
  if (value.is_atom()) return value;
  code.push_back({{variable(name, value.type())}, value});
  return code.back().variables[0];
}

Terms Writer::unpack(Code& code, Term value, std::string_view name) {
  const Type type = value.type();
  if (value.is(Kind::Dummy)) return dummies(leaf_types(type));
  if (type.is(TypeKind::Optional)) {
    const Term whole = bind(code, value, name);
    const Term present = bind(code, library("not", {library("is_missing", {whole})}), "present");
    return joined({{present}, unpack(code, library("or_else", {whole, graph.dummy(type.element())}), name)});
  }
  if (!type.is(TypeKind::Tuple)) return {bind(code, value, name)};
  if (type.size() == 1) return unpack(code, graph.get(value, 0, at), name);

  Terms components;
  for (const Type component : type.operands()) components.push_back(variable(name, component));
  code.push_back({components, value});
  Terms leaves;
  for (const Term component : components)
    std::ranges::copy(unpack(code, component, name), std::back_inserter(leaves));
  return leaves;
}

Term Writer::pack(Type type, Slice<Term> leaves) {
  const Term* next = leaves.data();
  return pack_next(type, next);
}

Term Writer::pack_next(Type type, const Term*& next) {
  if (type.is(TypeKind::Optional)) {
    const Term present = *next++;
    const Term some = library("some", {pack_next(type.element(), next)});
    if (present.is(Kind::Variable)) return graph.branch(present, some, graph.dummy(type), at);
    return present.boolean() ? some : graph.dummy(type);
  }
  if (!type.is(TypeKind::Tuple)) return *next++;
  Terms components;
  for (const Type component : type.operands()) components.push_back(pack_next(component, next));
  return graph.tuple(components, at);
}

Term Writer::as_leaves(Term term) {
  if (Type::argument_of(leaf_types(term.type())) == term.type()) return term;
  Code code;
  const Terms leaves = unpack(code, term, "part");
  return giving(code, leaves);
}

Term Writer::around(const Code& code, Term body) {
  for (const Binding& binding : std::views::reverse(code)) {
    const auto& [variables, value] = binding;
    const Position position = value.position() ? value.position() : at;
    if (binding.is_check()) {
      body = graph.assertion(value[0], body, position);
    } else if (variables.size() > 1) {
      body = graph.unpack(variables, value, body, position);
    } else if (!variables.empty() || !value.is_total()) {
      body = graph.let(variables.empty() ? variable("nothing", value.type()) : variables[0], value, body,
                       position);
    }
  }
  return body;
}

Term Writer::loop(Slice<Term> state, Slice<Term> start, Term condition, const Code& body, Slice<Term> next,
                  Slice<Term> results) {
  const Term label = graph.label(Symbol("next"), state);
  const Term turn = around(body, graph.jump(label, next, at));
  return graph.loop(label, state, start, graph.branch(condition, turn, graph.argument_of(results, at), at),
                    {}, at);
}

Term Writer::for_each_index(Slice<Term> size, Slice<Term> index, Slice<Term> state, Slice<Term> start,
                            const Code& body, Slice<Term> next) {
  if (size.empty()) return around({{joined({state}), graph.argument_of(start, at)}}, giving(body, next));
  const auto count_up = [&](Slice<Term> own, const Code& turn, Slice<Term> after) {
    const Term i = index[0];
    return loop(joined({{i}, own}), joined({{graph.integer(0)}, start}), library("lt", {i, size[0]}), turn,
                joined({{library("add", {i, graph.integer(1)})}, after}), own);
  };
  if (size.size() == 1) return count_up(state, body, next);
  const Terms before = like(state);
  const Terms after = like(state);
  return count_up(
      before, {{after, for_each_index(size.subspan(1), index.subspan(1), state, before, body, next)}}, after);
}

Term Writer::tabulate(std::string_view name, Slice<Term> size, Slice<Term> index, Term element) {
  return library(name, {graph.argument_of(size, at), graph.lambda(index, element, at)});
}

Term Writer::tabulate(const Step& step, const Code& body) {
  const Terms& results = step.blocks[0].results;
  if (step.kind == Step::Kind::Sum)
    return tabulate("sumbuild", step.inputs, step.binders, giving(body, results));
  return tabulate("build", step.inputs, step.binders,
                  around(body, pack(step.callee->result.element(), results)));
}

Function& Writer::invent(const Function& model, std::string_view suffix, Type argument, Type result) {
  Function& function = program.resolver().derivations().invent(
      model, suffix, argument, result, model.declaration->is_library() ? at : model.declaration->position);
  function.traits = Traits::MayTrap | Traits::Costly;  // until they are inferred
  return function;
}

void Writer::define(Function& invented, Slice<Term> parameters, Term body) {
  invented.body = copy(graph, graph.lambda(parameters, body, at), at);
}

}  // namespace rewrite::derive
