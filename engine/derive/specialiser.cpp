#include "derive/specialiser.hpp"

#include <algorithm>

#include "front/derivations.hpp"
#include "ir/substitute.hpp"
#include "support/stack.hpp"

namespace rewrite::derive {
namespace {

constexpr std::int64_t nodes_per_step = 25;

bool reaches_request(const Function& function, Set<const Function*>& seen) {
  if (request_of(function)) return true;
  if (!function.body || function.declaration->is_library() || !holds_lambda(function.argument)) return false;
  if (!seen.insert(&function).second) return false;
  return std::ranges::any_of(callees(function.meaning()),
                             [&](const Function* callee) { return reaches_request(*callee, seen); });
}

// Whether it holds a function that takes a function, which is known only where that is called.
bool hands_on_functions(Type type) {
  if (type.is(TypeKind::Lam)) return holds_lambda(type[0]);
  return holds_lambda(type) && std::ranges::any_of(type.operands(), hands_on_functions);
}

// In order of appearance.
void collect_free(Term part, Term whole, Set<Term>& seen, Terms& found) {
  if (part.is(Kind::Variable) && whole.uses(part).any && seen.insert(part).second) found.push_back(part);
  for (const Term operand : part.operands()) collect_free(operand, whole, seen, found);
}

}  // namespace

bool holds_lambda(Type type) {
  return type.is(TypeKind::Lam) || (type.is(TypeKind::Tuple) && type.holds_function() &&
                                    std::ranges::any_of(type.operands(), holds_lambda));
}

bool needs_specialising(const Function& function) {
  Set<const Function*> seen;
  return !request_of(function) && reaches_request(function, seen);
}

Specialiser::Specialiser(Writer& writer, Lowering lower)
    : writer_(writer), graph_(writer.graph), lower_(std::move(lower)) {}

void Specialiser::restart(Position at) {
  const std::int64_t steps = std::min(writer_.program.limits.rewrite_steps, INT64_MAX / (2 * nodes_per_step));
  most_nodes_ = graph_.size() + nodes_per_step * steps;
  asked_at_ = at;
}

bool Specialiser::asks(const Function& function) {
  const auto [entry, is_new] = asks_.try_emplace(&function);
  if (is_new) entry->second = needs_specialising(function);
  return entry->second;
}

Term Specialiser::resolved(Term term) {
  check_stack();
  for (Term simpler = simplified(term); simpler != term; simpler = simplified(term)) term = simpler;
  if (term.is(Kind::Call) && holds_lambda(term.callee().argument)) {
    Function& callee = term.callee();
    const bool is_needed = asks(callee) || (callee.body && hands_on_functions(callee.argument));
    if (callee.recursive || (is_needed && callee.is_def())) {
      term = specialised(term);
    } else if (is_needed) {
      return resolved(inlined(term, callee));
    }
  }
  const auto is_asking_stage = [&](Term stage) { return stage.is(Kind::Stage) && asks(stage.callee()); };
  if (term.is(Kind::Stream) && std::ranges::any_of(term.operands(), is_asking_stage))
    return resolved(lower_(term));

  Terms operands;
  for (const Term operand : term.operands()) operands.push_back(resolved(operand));
  return graph_.with_operands(term, operands);
}

// Gives a Lambda, or a tuple of those and of trivial data. The work that led to it goes into `steps`.
Term Specialiser::peeled(Term value, Terms& steps) {
  for (; is_step(value); value = value.body()) steps.push_back(value);
  if (!value.is(Kind::Tuple) && !value.is(Kind::Get)) return value;
  Terms parts;
  for (const Term part : value.operands())
    parts.push_back(holds_lambda(part.type()) ? peeled(part, steps) : graph_.do_first(part, steps));
  if (value.is(Kind::Get) && parts[0].is(Kind::Tuple)) return parts[0][value.component()];
  return graph_.with_operands(value, parts);
}

Term Specialiser::simplified(Term term) {
  if (graph_.size() > most_nodes_)
    fail(asked_at_,
         "this is too large to differentiate once its functions are inlined; --max-steps raises the limit");
  const auto strict = term.operands().first(term.strict_count());
  if (std::ranges::none_of(strict, holds_lambda, &Term::type)) return term;

  Terms steps;
  Term result = term;
  if (term.is(Kind::Get)) {
    result = peeled(term, steps);
  } else if (term.is(Kind::Let) || term.is(Kind::Unpack)) {
    const Term value = peeled(term[0], steps);
    Terms parts;
    for (std::size_t i = 0; i < term.binders().size(); ++i)
      parts.push_back(term.is(Kind::Let) ? value : value.is(Kind::Tuple) ? value[i] : graph_.get(value, i));
    result = substitute(graph_, term.body(), term.binders(), parts);
  } else if (term.is(Kind::Call) || term.is(Kind::Apply)) {
    Terms operands;
    for (const Term each : strict) operands.push_back(holds_lambda(each.type()) ? peeled(each, steps) : each);
    result = term.is(Kind::Apply) && operands[0].is(Kind::Lambda)
                 ? applied(operands[0], Slice<Term>(operands).subspan(1), term.position())
                 : graph_.with_operands(term, operands);
  }
  return graph_.after(steps, result);
}

Term Specialiser::applied(Term lambda, Slice<Term> operands, Position at) {
  const auto parameters = lambda.binders();
  if (parameters.size() == 1)
    return graph_.let(parameters[0], graph_.argument_of(operands, at), lambda.body(), at);
  if (parameters.size() != operands.size()) return graph_.unpack(parameters, operands[0], lambda.body(), at);
  Term body = lambda.body();
  for (std::size_t i = parameters.size(); i-- > 0;) body = graph_.let(parameters[i], operands[i], body, at);
  return body;
}

Term Specialiser::inlined(Term call, Function& callee) {
  return applied(copy(graph_, callee.body, call.position()), call.operands(), call.position());
}

Term Specialiser::specialised(Term call) {
  Function& callee = call.callee();
  Terms functions;
  Terms data;
  Terms parameters;
  Terms inner;
  for (const Term operand : call.operands()) {
    const bool is_function = holds_lambda(operand.type());
    (is_function ? functions : data).push_back(operand);
    inner.push_back(is_function ? operand : parameters.emplace_back(writer_.variable("x", operand.type())));
  }
  const Term all = graph_.tuple(functions);
  Set<Term> seen;
  Terms captured;
  collect_free(all, all, seen, captured);
  const Term closed = graph_.lambda(captured, all);
  const Terms operands = joined({data, captured});

  auto& known = specialisations_[{&callee, closed.structural_hash()}];
  const auto found =
      std::ranges::find_if(known, [&](const auto& each) { return equal(each.functions, closed); });
  if (found != known.end()) return graph_.call(*found->function, operands, call.position());

  Function& function = writer_.invent(callee, "with", Type::argument_of(types_of(operands)), callee.result);
  known.push_back({closed, &function});
  function.traits = callee.traits | without(all.latent(), Traits::CallsParameter);
  function.recursive = callee.recursive;
  writer_.define(function, joined({parameters, captured}),
                 inlined(graph_.with_operands(call, inner), callee));
  function.body = resolved(function.body);
  return graph_.call(function, operands, call.position());
}

}  // namespace rewrite::derive
