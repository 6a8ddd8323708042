#include "match/screen.hpp"

#include <algorithm>

#include "match/match.hpp"

namespace rewrite {
namespace {

using Sort = Pattern::Sort;

bool is_let(const Pattern& pattern) {
  return (is_node(pattern, Kind::Let) || is_node(pattern, Kind::Unpack)) && pattern.operands.size() == 2;
}

Uses uses_in(Term let, Term variable) {
  return let.is(Kind::Let) ? let.uses_of_own() : let[1].uses(variable);
}

// `(tuple _ ...)`
bool is_any_tuple(Term pattern) {
  return pattern.is(Kind::Tuple) && pattern.operands().size() == 1 && pattern[0].is(Kind::Repeat) &&
         pattern[0][0].is(Kind::Meta) && pattern[0][0].name() == "_";
}

}  // namespace

FunctionQuestion function_question(MetaOperator which) {
  switch (which) {
    case MetaOperator::Def: return [](const Function& f) { return f.is_def(); };
    case MetaOperator::Library: return [](const Function& f) { return f.declaration->is_library(); };
    case MetaOperator::Stage: return [](const Function& f) { return f.declaration->is_stage(); };
    case MetaOperator::Expands:
      return [](const Function& f) { return !f.is_def() && f.body && !f.declaration->cpp; };
    case MetaOperator::Recursive: return [](const Function& f) { return f.recursive; };
    default: return nullptr;
  }
}

Screen::Screen(const CompiledRule& rule) {
  const Pattern& root = without_names(rule.left);
  if (is_node(root, Kind::Call) && !root.source.callee().argument.is_generic()) {
    checks_.push_back({Test::Callee, root.source});
  }
  if (root.sort == Sort::NamedCall) add_named_call(root);
  if (is_let(root)) {
    const Pattern& value = root.operands[0];
    if (value.sort == Sort::Capture && value.source.type().is(TypeKind::Tuple))
      checks_.push_back({Test::TupleValue});
    if (root.operands[1].sort == Sort::Capture) checks_.push_back({Test::Unused});
    if (root.operands[1].sort == Sort::Bound) checks_.push_back({Test::BareBody});
  }
  for (const auto& [guard, slot] : rule.conditions) add_condition(rule, root, *guard, true);
}

void Screen::add_named_call(const Pattern& root) {
  if (!root.source.type().is_generic()) result_ = root.source.type();
  for (const Pattern& operand : root.operands) {
    if (operand.sort != Sort::Capture) continue;
    if (operand.source.type().is(TypeKind::Lam))
      questions_.emplace_back([](const Function& f) { return f.argument.holds_function(); }, true);
    if (operand.source.type().is(TypeKind::Tensor))
      questions_.emplace_back([](const Function& f) { return f.argument.holds_tensor(); }, true);
  }
}

void Screen::add_condition(const CompiledRule& rule, const Pattern& root, const Guard& guard, bool expected) {
  if (guard.kind == Guard::Kind::Not) return add_condition(rule, root, guard.parts[0], !expected);
  if (!guard.term || !guard.term.is(Kind::Meta) || guard.form->size() < 2) return;
  const Form& last = guard.form->items.back();
  const int subject = last.is_name() ? slot_of(*rule.rule, last.text) : -1;
  if (subject < 0) return;
  const MetaSignature* signature = meta_signature(guard.term.name());
  if (signature == nullptr) return;
  const MetaOperator which = signature->which;
  const auto is_operand = [&](std::size_t index, Sort sort) {
    return root.operands[index].sort == sort && root.operands[index].slot == subject;
  };

  if (root.sort == Sort::NamedCall) {
    const FunctionQuestion question = function_question(which);
    if (question != nullptr && subject == root.slot) questions_.emplace_back(question, expected);
    if (root.operands.size() != 1 || !is_operand(0, Sort::Capture)) return;
    if (which == MetaOperator::Const && expected) checks_.push_back({Test::ConstantOperands});
    if (which == MetaOperator::Is && !expected && is_any_tuple(guard.term[0]))
      checks_.push_back({Test::OneOperand});
  } else if (is_let(root) && expected) {
    if (which == MetaOperator::Trivial && is_operand(0, Sort::Capture))
      checks_.push_back({Test::TrivialValue});
    if (which == MetaOperator::Linear && is_operand(1, Sort::Abstraction))
      checks_.push_back({Test::UsedAtMostOnce});
  }
}

bool Screen::admits(const Function& callee) const {
  return (!result_ || fits(callee.result, result_)) &&
         std::ranges::all_of(questions_, [&](const auto& each) { return each.first(callee) == each.second; });
}

bool Screen::admits(Term term, const Scope& scope) const {
  return std::ranges::all_of(checks_, [&](const Check& check) { return passes(check, term, scope); });
}

bool Screen::passes(const Check& check, Term term, const Scope& scope) {
  switch (check.test) {
    case Test::Callee: return &term.callee() == &check.model.callee();
    case Test::TupleValue: return term[0].type().is(TypeKind::Tuple) || term[0].type().is(TypeKind::Never);
    case Test::BareBody: return !binds_needed_work(term[1]);
    case Test::OneOperand: return term.operands().size() == 1;
    case Test::ConstantOperands:
      return std::ranges::all_of(term.operands(),
                                 [&](Term each) { return is_constant(scope.resolve(each)); });
    case Test::TrivialValue: return is_trivial(term[0]);
    case Test::UsedAtMostOnce:
      return std::ranges::all_of(term.binders(),
                                 [&](Term each) { return uses_in(term, each).at_most_once(); });
    case Test::Unused:
      return std::ranges::none_of(term.binders(), [&](Term each) { return uses_in(term, each).any; });
  }
  return true;
}

}  // namespace rewrite
