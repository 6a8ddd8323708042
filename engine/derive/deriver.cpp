#include "derive/deriver.hpp"

#include <algorithm>

#include "derive/subject.hpp"
#include "front/derivations.hpp"
#include "front/effects.hpp"
#include "ir/substitute.hpp"
#include "support/assign.hpp"
#include "support/stack.hpp"

namespace rewrite::derive {
namespace {

// Each function with a body that the roots reach. The visit may change that body.
std::vector<Function*> reached_from(Slice<Function*> roots, const std::function<void(Function&)>& visit) {
  std::vector<Function*> reached;
  Set<const Function*> seen;
  const auto add = [&](Function* function) {
    if (function->body && seen.insert(function).second) reached.push_back(function);
  };
  std::ranges::for_each(roots, add);
  for (std::size_t i = 0; i < reached.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows
    visit(*reached[i]);
    std::ranges::for_each(callees(reached[i]->meaning()), add);
  }
  return reached;
}

bool asks(Term term) {
  return std::ranges::any_of(callees(term), [](const Function* callee) {
    return request_of(*callee) || needs_specialising(*callee);
  });
}

[[noreturn]] void fail_effect(Term lambda, Position at) {
  std::vector<Function*> called = callees(lambda);
  for (const Function* function : reached_from(called, [](Function&) {}))
    std::ranges::copy(callees(function->meaning()), std::back_inserter(called));
  const auto cause = std::ranges::find_if(called, [](const Function* function) {
    return function->declaration->effect || function->primitive() == Primitive::Print;
  });
  fail(at, "cannot differentiate a function that has an effect{}",
       cause != called.end() ? fmt::format(": it calls `{}`", (*cause)->name.text()) : "");
}

// The point with (tuple) for each function, which has the same Tangent.
Term data_of(Graph& graph, Term point) {
  if (!holds_lambda(point.type())) return point;
  Terms parts;
  for (std::size_t i = 0; point.is(Kind::Tuple) && i < point.operands().size(); ++i)
    parts.push_back(data_of(graph, point[i]));
  return graph.tuple(parts);
}

Term with_functions_of(Graph& graph, Term point, Term data) {
  if (!holds_lambda(point.type())) return data;
  if (!point.is(Kind::Tuple)) return point;
  Terms parts;
  for (const Term part : point.operands())
    parts.push_back(with_functions_of(graph, part, graph.get(data, parts.size())));
  return graph.tuple(parts);
}

}  // namespace

Deriver::Deriver(Program& program, const Callees::Preparation& prepare)
    : writer_(program),
      forward_(program, Mode::Forward, prepare),
      reverse_(program, Mode::Reverse, prepare),
      specialiser_(writer_, [this](Term term) { return reverse_.lowered(term); }) {}

void Deriver::derive(Slice<Function*> roots) {
  reached_from(roots, [&](Function& function) { answer_in(function); });
  refresh_traits(roots);
}

Term Deriver::derived(Term expression) {
  expression = answered(expression);
  derive(callees(expression));
  return with_current_traits(writer_.graph, expression);
}

bool Deriver::is_behind(const Function& function) const {
  return std::ranges::any_of(callees(function.body), [&](const Function* callee) {
    return request_of(*callee) ||
           (callee->body && !callee->declaration->is_library() && !settled_.contains(callee));
  });
}

// A derivative may trap or update where the request did not say so, and so may whatever calls it.
void Deriver::refresh_traits(Slice<Function*> roots) {
  std::vector<Problem> reported_before;
  infer_traits(writer_.graph, reached_from(roots, [](Function&) {}), reported_before);
}

void Deriver::answer_in(Function& function) {
  if (!function.body || function.declaration->is_library() || needs_specialising(function)) return;
  if (const auto known = settled_.find(&function);
      known != settled_.end() && known->second == function.meaning())
    return;
  check_stack();
  settled_[&function] = {};
  const Assign position(writer_.at, function.declaration->position);
  const Term meaning = answered(function.meaning());
  settled_[&function] = function.meaning() = meaning;
}

Term Deriver::answered(Term term) {
  if (!asks(term)) return term;
  specialiser_.restart(writer_.at);
  return with_answers(specialiser_.resolved(term));
}

Term Deriver::with_answers(Term term) {
  check_stack();
  Terms operands;
  for (const Term operand : term.operands()) operands.push_back(with_answers(operand));
  term = writer_.graph.with_operands(term, operands);
  return term.is(Kind::Call) && request_of(term.callee()) ? answer(term) : term;
}

// A function in the argument is a constant, like one that is captured.
Term Deriver::on_data_alone(Term lambda, Term& point) {
  if (!holds_lambda(point.type())) return lambda;
  Graph& graph = writer_.graph;
  const Term whole = std::exchange(point, data_of(graph, point));
  const Term data = writer_.variable("x", point.type());
  const Term body = specialiser_.applied(lambda, {with_functions_of(graph, whole, data)}, writer_.at);
  return specialiser_.resolved(graph.lambda({data}, body, writer_.at));
}

Term Deriver::answer(Term request) {
  Graph& graph = writer_.graph;
  const Position at = request.position() ? request.position() : writer_.at;
  const Assign position(writer_.at, at);
  if (!request[0].is(Kind::Lambda))
    fail(at, "the function to differentiate cannot be resolved at compile time");
  Term point = request[1];
  Term lambda = on_data_alone(request[0], point);

  const Request kind = request_of(request.callee()).value_or(Request::Jvp);
  Callees& reached = kind == Request::Jvp ? forward_ : reverse_;
  reached.visit_reached(lambda, [&](Function& function) {
    if (reached.table.entry(function)) return;
    if (const auto known = settled_.find(&function); known != settled_.end() && !known->second)
      fail(at, "cannot differentiate this: it calls `{}`, which needs this very derivative",
           function.name.text());
    answer_in(function);
  });
  refresh_traits(callees(lambda));
  lambda = with_current_traits(graph, lambda);
  if (has_any(lambda.latent(), Traits::Effect)) fail_effect(lambda, at);

  specialiser_.restart(at);
  reached.is_exact = kind == Request::ValueAndGrad;
  Subject subject(writer_, specialiser_, reached, lambda, point);
  // What the program gives is computed first, as an operand is.
  const Term given = writer_.bind(subject.flattener.prologue,
                                  request.operands().size() > 2 ? request[2] : graph.floating(1.0), "d");
  const Term result =
      kind == Request::Jvp ? jvp(subject, given) : vjp(subject, given, kind == Request::ValueAndGrad);
  return copy(graph, result, at);
}

}  // namespace rewrite::derive
