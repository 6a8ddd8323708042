#include "rule/compiled_rule.hpp"

#include <algorithm>

namespace rewrite {
namespace {

// Where in the right side a part of it stands.
struct Standing {
  bool placed = true;
  bool certain = true;
  bool under_lambda = false;
  bool under_repeat = false;
};

bool is_whole_sequence(const Template& part) {
  return part.sort == Template::Sort::Repeat && part.operands[0].sort == Template::Sort::Capture;
}

void note_use(int slot, Standing standing, CompiledRule& compiled) {
  SlotUse& use = compiled.uses[static_cast<std::size_t>(slot)];
  use.named = true;
  use.certain |= standing.certain;
  if (!standing.placed) return;
  const bool is_sequence = compiled.rule->parameters[static_cast<std::size_t>(slot)].is_sequence;
  use.repeated |= use.placed || standing.under_lambda || (standing.under_repeat && !is_sequence);
  use.placed = true;
}

void note_uses(const Template& part, Standing standing, CompiledRule& compiled) {
  using enum MetaOperator;
  if (part.sort == Template::Sort::Capture) return note_use(part.index, standing, compiled);
  if (part.sort == Template::Sort::Repeat) {
    standing.under_repeat = true;
    return note_uses(part.operands[0], standing, compiled);
  }
  const bool is_node = part.sort == Template::Sort::Node;
  if (part.sort == Template::Sort::Form) {
    standing.placed &= part.which > Eval;
    standing.certain &= part.is(Unfold) || part.is(Eval) || part.is(Get) || part.is(Results);
  }
  for (std::size_t i = 0; i < part.operands.size(); ++i) {
    // These read a sequence without placing all of it.
    if ((part.is(Nth) || part.is(Count)) && is_whole_sequence(part.operands[i])) continue;
    Standing inside = standing;
    inside.certain &= !part.is(Results) || i == 0;
    if (is_node && i >= part.source.strict_count()) {
      inside.under_lambda |= part.is(Kind::Lambda) || part.is(Kind::Loop);
      inside.certain &= i == 1 && !part.is(Kind::If) && !inside.under_lambda;
    }
    note_uses(part.operands[i], inside, compiled);
  }
}

void note_opened(const Template& part, CompiledRule& compiled) {
  const bool opens = part.is(MetaOperator::Unfold) || part.is(MetaOperator::Substitute) ||
                     part.is(Kind::Apply) ||
                     (part.sort == Template::Sort::Form && is_of_function(part.which));
  if (opens && part.operands[0].sort == Template::Sort::Capture)
    compiled.uses[static_cast<std::size_t>(part.operands[0].index)].opened = true;
  for (const Template& operand : part.operands) note_opened(operand, compiled);
}

// Whether the pattern would match the same terms whatever else the rule had matched.
bool is_closed(const Pattern& pattern) {
  const bool names_types = !pattern.binders.empty() || is_node(pattern, Kind::Dummy);
  return pattern.slot < 0 && pattern.sort != Pattern::Sort::Form && !names_types &&
         std::ranges::all_of(pattern.operands, is_closed);
}

// `is_subject` says that a `$` form asks about the part, so that it is not evaluated.
void note_needs(const Template& part, bool is_subject, const CompiledRule& compiled, Condition& condition) {
  if (part.sort == Template::Sort::Capture) condition.needs |= slot_bit(part.index);
  const bool is_comparison = part.is(Kind::Call) && part.source.primitive() >= Primitive::Lt &&
                             part.source.primitive() <= Primitive::Ne;
  if (part.sort == Template::Sort::Capture) {
    condition.is_early &= is_subject && slot_bit(part.index) != 0;
  } else if (part.sort == Template::Sort::Form) {
    condition.is_early &=
        part.which < MetaOperator::Iota && !walks_its_subject(part.which) &&
        (part.index < 0 || is_closed(compiled.guard_patterns[static_cast<std::size_t>(part.index)]));
  } else {
    condition.is_early &= is_comparison || part.is(Kind::Literal) || part.sort == Template::Sort::Repeat;
  }
  for (const Template& operand : part.operands) {
    if (part.is(MetaOperator::Count) && is_whole_sequence(operand)) {
      condition.counts |= slot_bit(operand.operands[0].index);
      condition.is_early &= slot_bit(operand.operands[0].index) != 0;
    } else {
      const bool asks = part.sort == Template::Sort::Form && !is_connective(part.which);
      note_needs(operand, asks || (is_subject && part.sort == Template::Sort::Repeat), compiled, condition);
    }
  }
}

bool is_of_callee(const Template& part) {
  using enum MetaOperator;
  const bool is_lasting = is_connective(part.which) || part.is(Size) || part.is(Total) ||
                          (is_of_function(part.which) && !part.is(Kept));
  return (part.sort != Template::Sort::Form || is_lasting) &&
         std::ranges::all_of(part.operands, is_of_callee);
}

void add_operand_test(const Template& test, CompiledRule& compiled) {
  const Pattern& root = without_names(compiled.left);
  const bool is_call = root.sort == Pattern::Sort::NamedCall || is_node(root, Kind::Call);
  const bool asks = test.is(MetaOperator::Const) || test.is(MetaOperator::Trivial);
  if (!asks || test.operands[0].sort != Template::Sort::Capture ||
      (!is_call && root.sort != Pattern::Sort::Node) ||
      std::ranges::count(root.operands, Pattern::Sort::Repeat, &Pattern::sort) > 0)
    return;
  const std::size_t arity = root.operands.size();
  for (std::size_t i = 0; i < (is_call ? arity : strict_count(root.source.kind(), arity)); ++i) {
    if (root.operands[i].sort == Pattern::Sort::Capture && root.operands[i].slot == test.operands[0].index)
      compiled.operand_tests.push_back({test.which, i, arity});
  }
}

void add_conditions(const Guard& guard, CompiledRule& compiled) {
  if (guard.kind == Guard::Kind::All) {
    for (const Guard& part : guard.parts) add_conditions(part, compiled);
    return;
  }
  Condition condition{compile_template(compiled, guard), guard.form, true};
  note_needs(condition.test, false, compiled, condition);
  condition.is_of_callee = condition.is_early && condition.counts == 0 && is_of_callee(condition.test);
  note_opened(condition.test, compiled);
  add_operand_test(condition.test, compiled);
  compiled.conditions.push_back(std::move(condition));
}

bool mentions(const Guard& guard, Term variable) {
  return guard.term
             ? guard.term.uses(variable).any
             : std::ranges::any_of(guard.parts, [&](const Guard& part) { return mentions(part, variable); });
}

}  // namespace

CompiledRule compile(const Rule& rule, bool reversed) {
  CompiledRule compiled{
      .rule = &rule, .is_reversed = reversed, .uses = std::vector<SlotUse>(rule.parameters.size())};
  compiled.left = compile_pattern(rule, reversed ? rule.right : rule.left, compiled.binders);
  compiled.left_binders = compiled.binders.size();
  compiled.right = compile_template(compiled, reversed ? rule.left : rule.right);
  note_uses(compiled.right, {}, compiled);
  note_opened(compiled.right, compiled);
  if (rule.guard_form == nullptr) return compiled;
  add_conditions(rule.guard, compiled);
  for (std::size_t slot = 0; slot < compiled.uses.size(); ++slot)
    compiled.uses[slot].in_guard = mentions(rule.guard, rule.parameters[slot].variable);
  return compiled;
}

}  // namespace rewrite
