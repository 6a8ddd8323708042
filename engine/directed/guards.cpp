// The part of the Applier that decides guards, and reads and computes facts.
#include "directed/analysis.hpp"
#include "directed/applier.hpp"
#include "eval/format.hpp"
#include "front/facts.hpp"
#include "front/program.hpp"
#include "front/resolver.hpp"
#include "rule/questions.hpp"

namespace rewrite {

bool Applier::holds(const Condition& condition) {
  reads_.clear();
  if (truth(condition.test) == true) {
    reads_.clear();
    return true;
  }
  return matcher_.explains && missed(Miss::Cause::Guard, [&] { return to_string(*condition.form); });
}

// Nothing, where the test is known neither to hold nor to fail.
std::optional<bool> Applier::truth(const Template& test) {
  if (test.is(MetaOperator::Not)) {
    const auto inner = truth(test.operands[0]);
    return inner ? std::optional(!*inner) : std::nullopt;
  }
  try {
    if (test.is(MetaOperator::All) || test.is(MetaOperator::Any)) {
      const bool settles = test.is(MetaOperator::Any);
      std::optional<bool> all = !settles;
      expander_.for_each(test.operands, [&](const Template& part) {
        if (const auto each = truth(part); each != !settles) all = each;
        return all != settles;
      });
      return all;
    }
    const std::int64_t unknown_before = unknown_reads_;
    const std::optional<bool> decided = decide(test);
    return unknown_reads_ == unknown_before ? decided : std::nullopt;
  } catch (const LimitError&) {
    throw;
  } catch (const Error&) {
    return std::nullopt;  // it does not type-check at these types
  }
}

std::optional<bool> Applier::decide(const Template& test) {
  if (test.sort == Template::Sort::Form && test.which < MetaOperator::Size) return answer(test) != 0;
  const Term condition = expander_.view(test);
  if (condition.type() != Type::boolean()) return std::nullopt;
  // The library's guards do not run a program's loops, which could take it past --max-eval-steps.
  const bool may_run = !condition.is_costly() || match_.rule->rule->origin != Origin::Library;
  if (!condition.free_variables().empty() || !may_run) return premises.decide(condition);
  const auto value = expander_.constant(condition);
  return value ? std::optional(value->boolean()) : std::nullopt;
}

std::int64_t Applier::answer(const Template& question) {
  const Template& first = question.operands[0];
  Captured subject = expander_.subject(first);
  const auto pattern = [&]() -> const Pattern& {
    return match_.rule->guard_patterns[static_cast<std::size_t>(question.index)];
  };
  const auto matches = [&](Term term) { return term && matcher_.also_matches(pattern(), term); };
  const Function* function = subject.function();
  switch (question.which) {
    case MetaOperator::Conditional: return is_conditional;
    case MetaOperator::Is: return !subject.is_function() && matches(subject.term);
    case MetaOperator::Returns: return function != nullptr && matches(final_value(*function));
    case MetaOperator::Matches:
      if (subject.is_body()) subject.term = graph_.lambda(subject.holes, subject.term);
      return static_cast<std::int64_t>(matcher_.count_matches(pattern(), subject.term));
    case MetaOperator::Kept: return function != nullptr && context_.keeps(*function);
    case MetaOperator::State: subject.term = scope.resolve(subject.term); break;
    default: break;
  }
  Terms others;
  for (const Template& other : std::span(question.operands).subspan(1))
    others.push_back(expander_.subject(other).term);
  // A variable of type 't is a value, whatever it holds.
  const bool is_value =
      first.sort == Template::Sort::Capture && match_.parameter(first.index).type.is(TypeKind::Variable);
  return ask(question.which, subject, others, is_value);
}

// An unknown fact is common, and so no Error: it is counted, and a variable stands for its value.
Term Applier::read_fact(const Template& read) {
  const Symbol fact = fact_read_by(read.source);
  const Term subject = expander_.view(read.operands[0]);
  const Type type = program_.facts().value_type(fact, subject.type());
  if (!type) fail(subject.position(), "`{}` is no fact about {}", fact.text(), to_string(subject.type()));
  const Found* found = nullptr;
  if (analysis != nullptr) {
    for (const Trail::Peeled& peeled : matcher_.trail.peeled) analysis->enter(peeled.node);
    found = analysis->find(fact, subject);
  }
  const Term value =
      found != nullptr ? *to_term(program_, found->value, type, match_.root.position()) : Term();
  if (matcher_.explains) reads_.push_back({fact, subject, value, found != nullptr ? found->by : nullptr});
  if (value) return value;
  if (matcher_.explains && analysis != nullptr) reads_.push_back(analysis->first_lacking(fact, subject));
  ++unknown_reads_;
  return graph_.variable(fact, type);
}

Terms Applier::compute(const CompiledRule& rule, Term term, bool explains) {
  const Assign explaining(matcher_.explains, explains);
  Terms values;
  for (bool matched = matcher_.first(rule, term); matched; matched = matcher_.next()) {
    reads_.clear();
    if (const Term value = value_of(rule.right.operands[0])) {
      values.push_back(value);
    } else {
      missed(Miss::Cause::NoValue, [] { return ""; });
    }
  }
  return values;
}

// Null unless it is a constant.
Term Applier::value_of(const Template& part) {
  try {
    const std::int64_t unknown_before = unknown_reads_;
    const Term term = expander_.view(part);
    return unknown_reads_ == unknown_before ? expander_.constant(term).value_or(Term()) : Term();
  } catch (const LimitError&) {
    throw;
  } catch (const Error&) {
    return {};  // it does not type-check at these types
  }
}

Term Applier::Expansion::consult(Term call) {
  Terms operands;
  for (const Term written : call.operands()) {
    const Term operand = applier_.scope.resolve(written);
    operands.push_back(constant(operand).value_or(operand));
  }
  const Term value = (*program_.resolver().callables().find(call))(call.callee(), operands, at());
  if (!value) fail(at(), "`{}` has no answer here", call.callee().name.text());
  return value;
}

Term Applier::Expansion::answer(const Template& question) {
  if (question.is(MetaOperator::Fact)) return applier_.read_fact(question);
  if (!is_connective(question.which))
    return graph_.literal(question.source.type(), applier_.answer(question), at());
  const auto truth = applier_.truth(question);
  if (!truth) fail(at(), "this condition is not known");
  return graph_.boolean(*truth, at());
}

}  // namespace rewrite
