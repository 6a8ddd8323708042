// The part of the Expander that gives the `$` forms their values.
#include "eval/constant.hpp"
#include "front/program.hpp"
#include "ir/results.hpp"
#include "ir/substitute.hpp"
#include "rule/expander.hpp"

namespace rewrite {

Term Expander::form(const Template& part) {
  const auto integer = [&](std::size_t value) {
    return graph_.integer(static_cast<std::int64_t>(value), at());
  };
  switch (part.which) {
    case MetaOperator::Count: return integer(count(part.operands));
    case MetaOperator::Iota: return integer(repetition_);
    case MetaOperator::Eval: return evaluate(view(part.operands[0]));
    case MetaOperator::Unfold: return unfold(part);
    case MetaOperator::Substitute: return substitution(part);
    case MetaOperator::Replace: {
      const Terms parts = expand_all(part.operands);
      return replace(parts[0], parts[1], parts[2]);
    }
    case MetaOperator::Results: return results(part);
    case MetaOperator::Nth: return nth(part);
    case MetaOperator::Get: {
      const auto component = static_cast<std::size_t>(constant_integer(view(part.operands[0])));
      const Term tuple = expand(part.operands[1]);
      return builder_.get(tuple, component, tuple.type().size(), at());
    }
    default: return answer(part);
  }
}

std::optional<Term> Expander::constant(Term term) {
  auto& [known, value] = constants_[term.structural_hash() % constants_.size()];
  if (known && equal(known, term)) return graph_.literal(value.type(), value.integer(), term.position());
  try {
    const std::optional<Term> found = evaluate_constant(program_, term);
    if (found && found->is(Kind::Literal)) std::tie(known, value) = std::pair(term, *found);
    return found;
  } catch (const Error& error) {
    throw LimitError(error.problems);
  }
}

Term Expander::evaluate(Term term) {
  if (const auto value = constant(term)) return *value;
  fail(at(), "the operand of `$eval` has no constant value");
}

std::int64_t Expander::constant_integer(Term term) {
  const auto value = constant(term);
  if (!value || value->type() != Type::integer()) fail(at(), "expected a constant Integer");
  return value->integer();
}

Term Expander::replace(Term whole, Term part, Term value) {
  if (part.type() != value.type() || !part.is_pure() || !is_trivial(value))
    fail(at(), "only a pure term can be replaced, by a trivial one of its type");
  return rewrite::replace(graph_, whole, part, value);
}

std::size_t Expander::count(Slice<Template> parts) {
  std::size_t total = 0;
  for (const Template& part : parts) total += part.sort == Template::Sort::Repeat ? repetitions(part) : 1;
  return total;
}

std::size_t Expander::iota(const Template& part) {
  const std::int64_t length = constant_integer(view(part.operands[0]));
  if (length < 0) fail(at(), "`$iota` cannot count to {}", length);
  if (length <= program_.limits.rewrite_steps) return static_cast<std::size_t>(length);
  const Rule& rule = *match_.rule->rule;
  throw LimitError(
      at() ? at() : rule.position,
      fmt::format("\"{}\" would write out {} terms here, which is more than {}; --max-steps raises the limit",
                  rule.name.text(), length, program_.limits.rewrite_steps));
}

Term Expander::nth(const Template& part) {
  auto index = static_cast<std::size_t>(constant_integer(view(part.operands[0])));
  for (const Template& each : std::span(part.operands).subspan(1)) {
    const std::size_t length = count({&each, 1});
    if (index >= length) {
      index -= length;
    } else if (each.sort == Template::Sort::Repeat) {
      const Assign chosen(repetition_, index);
      return expand(each.operands[0]);
    } else {
      return expand(each);
    }
  }
  fail(at(), "the sequence is too short");
}

Term Expander::substitution(const Template& part) {
  const Template& head = part.operands[0];
  Captured* captured =
      head.sort == Template::Sort::Capture && !element_of(head).is_function() ? &element_of(head) : nullptr;
  const bool is_body = captured != nullptr && captured->is_body();
  const Term function = captured != nullptr ? placed(*captured, head.index, is_body) : expand(head);
  const Terms values = expand_all(Slice<Template>(part.operands).subspan(1));

  const auto can_stand_for = [](Term value, Term parameter) {
    const Type type = parameter.type();
    if (!type.is(TypeKind::Label) || !value.is(Kind::Lambda)) return value.type() == type;
    return std::ranges::equal(types_of(value.binders()), type.operands());
  };
  if (!is_body && !function.is(Kind::Lambda)) return builder_.apply(function, values, at());
  const Slice<Term> parameters = is_body ? captured->holes : function.binders();
  if (!std::ranges::equal(values, parameters, can_stand_for))
    fail(at(), "the values do not fit the parameters of the function");
  return substitute(graph_, is_body ? function : function.body(), parameters, values);
}

Term Expander::results(const Template& part) {
  const Terms parts = expand_all(part.operands);
  const Term function = parts[1];
  if (!function.is(Kind::Lambda)) fail(at(), "`$results` takes a `lam`");
  return with_results(graph_, parts[0], function.body().type(), [&](Term result) {
    const Term own = copy(graph_, function);
    return builder_.inline_call(own.binders(), own.body(), {result}, at());
  });
}

// A function's definition, or a stage's `$producer`, `$transformer` or `$consumer`.
Term Expander::unfold(const Template& part) {
  const Template& operand = part.operands[0];
  const bool is_function = operand.sort == Template::Sort::Capture && element_of(operand).is_function();
  const Term term = is_function ? element_of(operand).term : expand(operand);
  const Term meaning = term.is(Kind::Stage)  ? term.callee().stage
                       : term.is(Kind::Call) ? term.callee().body
                                             : Term();
  if (!meaning) fail(at(), "there is nothing to unfold");
  const Term lambda = copy(graph_, meaning, term.position() ? term.position() : at());
  return is_function ? lambda : bind_argument(graph_, lambda.body(), lambda.binders(), term.operands());
}

}  // namespace rewrite
