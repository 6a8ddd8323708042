#include "front/effects.hpp"

#include <algorithm>

#include "ir/call_graph.hpp"

namespace rewrite {
namespace {

Traits summarise(Graph& graph, Function& function) {
  Term& meaning = function.meaning();
  meaning = with_current_traits(graph, meaning);
  const Traits traits = without(meaning.latent(), Traits::CallsParameter);
  return function.stage ? traits | Traits::Costly | Traits::MayTrap : traits;
}

// Each new function passed round a cycle would need a new specialisation of the cycle.
void check_passed_functions(Term term, const std::vector<Function*>& cycle, std::vector<Problem>& problems) {
  const bool recurs = term.is(Kind::Call) && std::ranges::find(cycle, &term.callee()) != cycle.end();
  for (const Term operand : term.operands()) {
    if (recurs && operand.type().holds_function() && !is_trivial(operand)) {
      problems.push_back(
          {operand.position(),
           "this function cannot be resolved at compile time: a recursive call may only pass on "
           "the functions that its caller was given"});
    }
    check_passed_functions(operand, cycle, problems);
  }
}

void infer_component(Graph& graph, const CallComponent& component, std::vector<Problem>& problems) {
  Traits traits = component.recursive ? Traits::MayTrap | Traits::Costly : Traits::None;
  for (Function* function : component.functions) traits |= function->traits | summarise(graph, *function);
  for (Function* function : component.functions) {
    function->recursive = component.recursive;
    function->traits =
        function->declaration->total ? without(traits, Traits::MayTrap | Traits::Asserts) : traits;
  }
  if (!component.recursive) return;
  for (Function* function : component.functions) {
    summarise(graph, *function);
    if (function->argument.holds_function())
      check_passed_functions(function->meaning(), component.functions, problems);
  }
}

}  // namespace

Term with_current_traits(Graph& graph, Term term) {
  if (term.is_atom()) return term;
  Terms operands;
  for (const Term operand : term.operands()) operands.push_back(with_current_traits(graph, operand));
  const bool was_unknown = (term.is(Kind::Call) || term.is(Kind::Stage)) && term.callee().body &&
                           term.callee().traits != Traits::None;
  return was_unknown ? graph.rebuild(term, operands, term.binders()) : graph.with_operands(term, operands);
}

void infer_traits(Graph& graph, const std::vector<Function*>& functions, std::vector<Problem>& problems) {
  std::vector<std::vector<Function*>> calls;
  calls.reserve(functions.size());
  for (const Function* function : functions) {
    calls.push_back(function->broken ? std::vector<Function*>() : callees(function->meaning()));
  }
  for (const CallComponent& component : call_components(functions, calls)) {
    const bool broken = std::ranges::any_of(component.functions, &Function::broken) ||
                        std::ranges::any_of(component.callees, &Function::broken);
    for (Function* function : component.functions) function->broken = broken;
    if (!broken) infer_component(graph, component, problems);
  }
  for (Function* function : functions) {
    if (function->stage && !function->broken) function->body = with_current_traits(graph, function->body);
  }
}

}  // namespace rewrite
