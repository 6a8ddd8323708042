// The part of the Applier that gives the `$` forms their values.
#include <algorithm>

#include "eval/constant.hpp"
#include "ir/stream_state.hpp"
#include "ir/substitute.hpp"
#include "match/applier.hpp"
#include "match/loop_shape.hpp"

namespace rewrite {

using Sort = Pattern::Sort;

std::optional<Term> Applier::constant(Term term) {
  if (term.is(Kind::Literal)) return term;
  fatal_ = true;
  const auto value = evaluate_constant(program_, term);
  fatal_ = false;
  return value;
}

int Applier::slot_named(const Form& form) const {
  const int slot = form.is_name() ? slot_of(*match_.rule->rule, form.text) : -1;
  return slot >= 0 && match_.slot(slot).bound ? slot : -1;
}

// What a `$` form is asked about: one of the rule's variables as it was captured, or any expression.
Captured Applier::subject_of(const Form& form, Elaborator* elaborator) {
  if (const int slot = slot_named(form); slot >= 0) {
    const auto& elements = match_.slot(slot).elements;
    const bool is_sequence = match_.rule->rule->parameters[static_cast<std::size_t>(slot)].is_sequence;
    const std::size_t index = is_sequence && elaborator != nullptr ? elaborator->repetition().value_or(0) : 0;
    if (index < elements.size()) return elements[index];
  }
  if (elaborator != nullptr) return {elaborator->operand(form)};
  Elaborator own(program_, setting());
  bind_captures(own, false);
  return {own.operand(form)};
}

Term Applier::evaluate(const Form& form, Elaborator& elaborator) {
  const MetaSignature& signature = *meta_signature(form[0].text);
  const Position at = match_.root.position();
  switch (signature.which) {
    case MetaOperator::Unfold: return unfold(form, elaborator);
    case MetaOperator::Nth: return nth(form, elaborator);
    case MetaOperator::Count: return graph_.integer(count(form, elaborator), at);
    case MetaOperator::Iota: return graph_.integer(iota(form, elaborator), at);
    case MetaOperator::Eval:
      if (const auto value = constant(elaborator.operand(form[1]))) return *value;
      fail(form.position, "the operand of `$eval` has no constant value");
    case MetaOperator::Get: {
      const auto component = static_cast<std::size_t>(constant_integer(form[1], elaborator));
      const Term tuple = elaborator.operand(form[2]);
      if (tuple.type().is(TypeKind::Tuple) && component < tuple.type().size())
        return graph_.get(tuple, component, at);
      fail(form.position, "there is no such component");
    }
    case MetaOperator::Size: {
      const Captured subject = subject_of(form[1], &elaborator);
      const Term measured = subject.sort == Sort::NamedCall ? subject.term.callee().body : subject.term;
      return graph_.integer(measured ? measured.size() : 0, at);
    }
    case MetaOperator::State: {
      const Captured subject = subject_of(form[1], &elaborator);
      if (subject.sort != Sort::NamedCall)
        return graph_.integer(fused_state(scope.resolve(subject.term)), at);
      const Term body = subject.term.callee().body;
      return graph_.integer(body ? all_state(body) : 0, at);
    }
    case MetaOperator::Replace: {
      const Terms parts = elaborator.operands(form.items.subspan(1));
      if (parts[1].type() != parts[2].type() || !parts[1].is_pure() || !is_trivial(parts[2]))
        fail(form.position, "only a pure term can be replaced, by a trivial one of its type");
      return replace(graph_, parts[0], parts[1], parts[2]);
    }
    case MetaOperator::Margin: {
      const Captured body = subject_of(form[1], &elaborator);
      if (body.hole_count == 0) return graph_.integer(0, at);
      return graph_.integer(
          margin_of(body.term, match_.holes(body).back(), subject_of(form[2], &elaborator).term), at);
    }
    case MetaOperator::Substitute: return substitution(form, elaborator);
    default: return graph_.boolean(predicate(signature, form, &elaborator), at);
  }
}

// Within a repetition, its number; outside, how many there are to be.
std::int64_t Applier::iota(const Form& form, Elaborator& elaborator) {
  if (const auto index = elaborator.repetition()) return static_cast<std::int64_t>(*index);
  const std::int64_t length = constant_integer(form[1], elaborator);
  if (length < 0 || length > program_.limits.rewrite_steps)
    fail(form.position, "`$iota` cannot count to {}", length);
  return length;
}

Term Applier::substitution(const Form& form, Elaborator& elaborator) {
  const Term function = elaborator.applied(form[1]);
  const Terms values = elaborator.operands(form.items.subspan(2));
  const auto can_stand_for = [](Term value, Term parameter) {
    const Type type = parameter.type();
    if (!type.is(TypeKind::Label) || !value.is(Kind::Lambda)) return value.type() == type;
    return std::ranges::equal(types_of(value.binders()), type.operands());
  };
  if (!function.is(Kind::Lambda) || !std::ranges::equal(values, function.binders(), can_stand_for)) {
    fail(form.position, "the values do not fit the parameters of the function");
  }
  return substitute(graph_, function.body(), function.binders(), values);
}

// A function's definition, or a stage's `$producer`, `$transformer` or `$consumer`.
Term Applier::unfold(const Form& form, Elaborator& elaborator) {
  const Position at = match_.root.position();
  if (const int slot = slot_named(form[1]);
      slot >= 0 && subject_of(form[1], &elaborator).sort == Sort::NamedCall) {
    const Term call = subject_of(form[1], &elaborator).term;
    if (!call.callee().body) fail(form.position, "`{}` has no definition", call.callee().name.text());
    return copy(graph_, call.callee().body, call.position() ? call.position() : at);
  }
  const Term term = elaborator.operand(form[1]);
  const Term meaning = term.is(Kind::Stage)  ? term.callee().stage
                       : term.is(Kind::Call) ? term.callee().body
                                             : Term();
  if (!meaning) fail(form.position, "there is nothing to unfold");
  const Term lambda = copy(graph_, meaning, term.position() ? term.position() : at);
  return bind_argument(graph_, lambda.body(), lambda.binders(), term.operands());
}

Term Applier::nth(const Form& form, Elaborator& elaborator) {
  const auto index = static_cast<std::size_t>(constant_integer(form[1], elaborator));
  const int slot = form.size() == 4 && form[3].is("...") ? slot_named(form[2]) : -1;
  if (slot < 0) fail(form.position, "expected ($nth INDEX SEQUENCE ...)");
  if (index >= match_.slot(slot).elements.size()) fail(form.position, "the sequence is too short");
  const Captured& element = match_.slot(slot).elements[index];
  const Term term = placing_ ? prepare(element, slot) : element.term;
  return term.contains_binder() ? copy(graph_, term) : term;
}

std::int64_t Applier::count(const Form& form, Elaborator& elaborator) {
  std::int64_t total = 0;
  const auto items = form.items.subspan(1);
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (!is_repeated(items, i)) {
      ++total;
      continue;
    }
    const Type types = items[i].is_name() ? match_.types.find(items[i].text) : Type();
    const int slot = slot_named(items[i]);
    total += types       ? std::ssize(types.operands())
             : slot >= 0 ? std::ssize(match_.slot(slot).elements)
                         : std::ssize(elaborator.operands(items.subspan(i, 2)));
    ++i;
  }
  return total;
}

std::int64_t Applier::constant_integer(const Form& form, Elaborator& elaborator) {
  const auto value = constant(elaborator.operand(form));
  if (!value || value->type() != Type::integer()) fail(form.position, "expected a constant Integer");
  return value->integer();
}

}  // namespace rewrite
