#include "pipeline/transplant.hpp"

#include "front/resolver.hpp"

namespace rewrite {

Transplanter::Transplanter(const Program& twin, Program& program) : program_(program) {
  for (std::size_t i = 0; i < twin.declared.functions.size(); ++i) {
    declarations_[&twin.declared.functions[i]] = &program.declared.functions.at(i);
  }
}

Function& Transplanter::counterpart(const Function& function) {
  Function*& known = functions_[&function];
  if (known == nullptr) {
    Resolver& resolver = program_.resolver();
    known = &resolver.instance({declarations_.at(function.declaration), function.bindings}, function.argument,
                               {});
    if (auto problems = resolver.complete(); !problems.empty()) throw Error(std::move(problems));
  }
  return *known;
}

Term Transplanter::copy(Term term) {
  Graph& graph = program_.graph;
  if (term.is(Kind::Variable)) return variables_.at(term.id());
  Terms binders;
  for (const Term variable : term.binders())
    binders.push_back(variables_[variable.id()] = graph.fresh(variable));
  Terms operands;
  for (const Term operand : term.operands()) operands.push_back(copy(operand));

  const Position at = term.position();
  if (term.is(Kind::Call)) return graph.call(counterpart(term.callee()), operands, at);
  if (term.is(Kind::Stage)) return graph.stage(counterpart(term.callee()), operands, at);
  if (!term.is_atom()) return graph.rebuild(term, operands, binders);
  if (term.is(Kind::Dummy)) return graph.dummy(term.type(), at);
  switch (term.type().kind()) {
    case TypeKind::Integer: return graph.integer(term.integer(), at);
    case TypeKind::Float: return graph.floating(term.floating(), at);
    case TypeKind::Bool: return graph.boolean(term.boolean(), at);
    default: return graph.string(term.name(), at);
  }
}

}  // namespace rewrite
