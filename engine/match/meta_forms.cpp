// The half of the Applier that decides guards and gives the `$` forms their values.
#include <algorithm>

#include "eval/constant.hpp"
#include "ir/substitute.hpp"
#include "match/applier.hpp"
#include "match/loop_shape.hpp"
#include "match/pointwise.hpp"
#include "match/screen.hpp"
#include "support/assign.hpp"

namespace rewrite {
namespace {

using Sort = Pattern::Sort;

constexpr std::uint32_t largest_cheap_term = 7;
constexpr std::uint32_t largest_brief_term = 100;

// What running the term does and, if asked, what calling the functions in its value does.
Traits traits_of(const Captured& captured, bool with_calls) {
  if (captured.sort == Sort::NamedCall) return captured.term.callee().traits;
  const Term term = captured.term;
  return term.traits() | (with_calls ? term.latent() : Traits::None) |
         (term.jumps() ? Traits::Effect : Traits::None);
}

// Whether every jump to `label` has, at that operand, the variable `own` or something equal to `value`.
bool always_passes(Term term, Term label, std::size_t operand, Term own, Term value) {
  if (!term.uses(label).any) return true;
  if (term.is(Kind::Jump) && term[0] == label) {
    return operand < term.operands().size() && (term[operand] == own || equal(term[operand], value));
  }
  return term != label && std::ranges::all_of(term.operands(), [&](Term inner) {
           return always_passes(inner, label, operand, own, value);
         });
}

// The value that a function ends with, behind its lets and asserts.
Term final_value(Term body) {
  while (body.is(Kind::Let) || body.is(Kind::Unpack) || body.is(Kind::Assert)) body = body.body();
  return body;
}

}  // namespace

bool Applier::conditions_hold(int slot) {
  for (const auto& [guard, deciding_slot] : match_.rule->conditions) {
    if (deciding_slot != slot || truth(*guard) == true) continue;
    return missed(Miss::Cause::Guard, [form = guard->form] { return to_string(*form); });
  }
  return true;
}

// Nothing, where the guard is known neither to hold nor to fail.
std::optional<bool> Applier::truth(const Guard& guard) {
  if (guard.kind == Guard::Kind::Not) {
    const auto inner = truth(guard.parts[0]);
    return inner ? std::optional(!*inner) : std::nullopt;
  }
  if (guard.kind != Guard::Kind::Condition) {
    const bool settles = guard.kind == Guard::Kind::Any;
    std::optional<bool> all = !settles;
    for (const Guard& part : guard.parts) {
      const auto each = truth(part);
      if (each == settles) return settles;
      if (!each) all.reset();
    }
    return all;
  }
  try {
    if (guard.term.is(Kind::Meta) && guard.term.name() != "$eval") return predicate(*guard.form, nullptr);
    const Term condition = subject_of(*guard.form, nullptr).term;
    if (condition.type() != Type::boolean()) return std::nullopt;
    // The library's guards do not run a program's loops, which could take it past --max-eval-steps.
    const bool may_run = !condition.is_costly() || match_.rule->rule->origin != Origin::Library;
    if (!condition.free_variables().empty() || !may_run) return facts.decide(condition);
    const auto value = constant(condition);
    return value ? std::optional(value->boolean()) : std::nullopt;
  } catch (const Error&) {
    if (fatal_) throw;
    return std::nullopt;  // it does not type-check at these types
  }
}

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

const Pattern& Applier::guard_pattern(const Form& form) const {
  for (const auto& [position, pattern] : match_.rule->guard_patterns) {
    if (position == form.position) return pattern;
  }
  fail(form.position, "a pattern can be asked about only in a guard");
}

std::optional<bool> Applier::predicate(const Form& form, Elaborator* elaborator) {
  const std::string_view word = form[0].text.text();
  const bool has_pattern = word == "$is" || word == "$returns";
  const Captured subject = subject_of(form[has_pattern ? 2 : 1], elaborator);
  const Term term = subject.term;
  // A variable of type 't is a value, whatever it holds.
  const int slot = slot_named(form[1]);
  const bool is_value =
      slot >= 0 && match_.rule->rule->parameters[static_cast<std::size_t>(slot)].type.is(TypeKind::Variable);
  const Traits traits = traits_of(subject, !is_value);
  if (word == "$pure") return !has_any(traits, impure_traits);
  if (word == "$total") return !has_any(traits, impure_traits | Traits::MayTrap);
  if (word == "$cheap")
    return !has_any(traits, impure_traits | Traits::Costly) && term.size() <= largest_cheap_term;
  if (word == "$costly") return has_any(traits, Traits::Costly);
  if (word == "$brief")
    return !has_any(traits, impure_traits | Traits::Costly) && term.size() <= largest_brief_term;
  if (word == "$once") return !subject.shared;
  if (word == "$conditional") return is_conditional;
  if (subject.sort == Sort::NamedCall || term.is(Kind::Stage)) {
    if (const auto answer = function_predicate(word, form, term.callee())) return answer;
  }
  if (subject.sort == Sort::NamedCall) return false;
  if (word == "$const") return subject.sort != Sort::Abstraction && is_constant(term);
  if (word == "$trivial") return is_trivial(term);
  if (word == "$is") return matcher_.also_matches(guard_pattern(form), term);

  const bool is_lambda = subject.sort != Sort::Abstraction && term.is(Kind::Lambda);
  const Slice<Term> holes = is_lambda ? Slice<Term>(term.binders()) : match_.holes(subject);
  const Term body = is_lambda ? term.body() : term;
  if (word == "$overwrites") return overwrites(body, subject_of(form[2], elaborator).term);
  if (!is_lambda && subject.sort != Sort::Abstraction) return false;
  if (word == "$linear")
    return std::ranges::all_of(holes, [&](Term hole) { return body.uses(hole).at_most_once(); });
  if (word == "$invariant") {
    const auto position = static_cast<std::size_t>(subject_of(form[2], elaborator).term.integer()) + 1;
    const Term own = position < holes.size() ? holes[position] : Term();
    return !holes.empty() &&
           always_passes(body, holes[0], position, own, subject_of(form[3], elaborator).term);
  }
  if (word == "$single")
    return std::ranges::none_of(holes, [&](Term hole) { return body.uses(hole).several; });
  if (word == "$strided") return holes.size() >= 2 && is_strided(body, holes[holes.size() - 2], holes.back());
  return word == "$pointwise" && holes.size() == 1 && reads_pointwise(body, holes[0]);
}

std::optional<bool> Applier::function_predicate(std::string_view word, const Form& form,
                                                const Function& function) {
  if (const FunctionQuestion question = function_question(word)) return question(function);
  if (word == "$kept") return context_.kept != nullptr && context_.kept->contains(function.name);
  if (word == "$returns")
    return function.body && matcher_.also_matches(guard_pattern(form), final_value(function.body.body()));
  return std::nullopt;
}

Term Applier::evaluate(const Form& form, Elaborator& elaborator) {
  const std::string_view word = form[0].text.text();
  const Position at = match_.root.position();
  if (word == "$unfold") return unfold(form, elaborator);
  if (word == "$nth") return nth(form, elaborator);
  if (word == "$count") return graph_.integer(count(form, elaborator), at);
  if (word == "$eval") {
    if (const auto value = constant(elaborator.operand(form[1]))) return *value;
    fail(form.position, "the operand of `$eval` has no constant value");
  }
  if (word == "$iota") {
    if (const auto index = elaborator.repetition())
      return graph_.integer(static_cast<std::int64_t>(*index), at);
    const std::int64_t length = constant_integer(form[1], elaborator);
    if (length < 0 || length > program_.limits.rewrite_steps)
      fail(form.position, "`$iota` cannot count to {}", length);
    return graph_.integer(length, at);
  }
  if (word == "$get") {
    const auto component = static_cast<std::size_t>(constant_integer(form[1], elaborator));
    const Term tuple = elaborator.operand(form[2]);
    if (!tuple.type().is(TypeKind::Tuple) || component >= tuple.type().size())
      fail(form.position, "there is no such component");
    return graph_.get(tuple, component, at);
  }
  if (word == "$margin") {
    const Captured body = subject_of(form[1], &elaborator);
    if (body.sort != Sort::Abstraction || match_.holes(body).empty()) return graph_.integer(0, at);
    return graph_.integer(
        margin_of(body.term, match_.holes(body).back(), subject_of(form[2], &elaborator).term), at);
  }
  if (word == "$size") {
    const Captured subject = subject_of(form[1], &elaborator);
    const Term measured = subject.sort == Sort::NamedCall ? subject.term.callee().body : subject.term;
    return graph_.integer(measured ? measured.size() : 0, at);
  }
  if (word == "$substitute") {
    const Term function = elaborator.applied(form[1]);
    const Terms values = elaborator.operands(form.items.subspan(2));
    if (!function.is(Kind::Lambda) || function.binders().size() != values.size())
      fail(form.position, "nothing to substitute into");
    return substitute(graph_, function.body(), function.binders(), values);
  }
  return graph_.boolean(predicate(form, &elaborator) == true, at);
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
