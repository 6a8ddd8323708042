#include "front/tail_calls.hpp"

#include <functional>

namespace rewrite {
namespace {

// Replaces each call of `function` in tail position by what `replace` gives.
Term map_tail_calls(Graph& graph, Term term, const Function& function,
                    const std::function<Term(Term)>& replace) {
  if (term.is(Kind::Call)) return &term.callee() == &function ? replace(term) : term;
  if (term.is(Kind::Lambda) || term.strict_count() == term.operands().size()) return term;
  Terms operands(term.operands().begin(), term.operands().end());
  for (std::size_t i = term.strict_count(); i < operands.size(); ++i) {
    operands[i] = map_tail_calls(graph, operands[i], function, replace);
  }
  return graph.with_operands(term, operands);
}

// The call with one operand for each parameter.
Term spread(Graph& graph, Term call, Slice<Term> parameters) {
  if (parameters.size() <= 1 || call.operands().size() != 1) return call;
  Terms parts;
  for (const Term parameter : parameters) parts.push_back(graph.fresh(parameter));
  return graph.unpack(parts, call[0], graph.call(call.callee(), parts, call.position()), call.position());
}

}  // namespace

Term loop_tail_calls(Graph& graph, const Function& function, Term lambda) {
  const auto parameters = lambda.binders();
  const auto operand = [&](Term call, std::size_t i) {
    return parameters.size() == 1 ? graph.argument_of(call.operands(), call.position()) : call[i];
  };
  // A loop cannot carry a function, so a call that changes one stays a call.
  const auto can_jump = [&](Term call) {
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      if (parameters[i].type().holds_function() && operand(call, i) != parameters[i]) return false;
    }
    return !parameters.empty() || call.operands().empty();
  };

  Term body = map_tail_calls(graph, lambda.body(), function,
                             [&](Term call) { return spread(graph, call, parameters); });
  std::vector<bool> changes(parameters.size());
  bool loops = false;
  map_tail_calls(graph, body, function, [&](Term call) {
    if (!can_jump(call)) return call;
    loops = true;
    for (std::size_t i = 0; i < parameters.size(); ++i)
      changes[i] = changes[i] || operand(call, i) != parameters[i];
    return call;
  });
  if (!loops) return lambda;

  Terms outer(parameters.begin(), parameters.end());
  Terms variables;
  Terms initial;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    if (!changes[i]) continue;
    variables.push_back(parameters[i]);
    initial.push_back(outer[i] = graph.fresh(parameters[i]));
  }
  static const Symbol name("again");
  const Term label = graph.label(name, variables);
  body = map_tail_calls(graph, body, function, [&](Term call) {
    if (!can_jump(call)) return call;
    Terms next;
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      if (changes[i]) next.push_back(operand(call, i));
    }
    return graph.jump(label, next, call.position());
  });
  const Position at = lambda.position();
  return graph.lambda(outer, graph.loop(label, variables, initial, body, function.result, at), at);
}

}  // namespace rewrite
