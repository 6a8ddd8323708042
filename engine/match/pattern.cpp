#include "match/pattern.hpp"

#include <algorithm>

#include "front/meta_operator.hpp"

namespace rewrite {
namespace {

using Sort = Pattern::Sort;

bool is_meta(Term term, std::string_view name) { return term.is(Kind::Meta) && term.name() == name; }

class PatternCompiler {
 public:
  explicit PatternCompiler(CompiledRule& compiled) : compiled_(compiled), rule_(*compiled.rule) {}

  Pattern compile(Term term) {
    if (term.is(Kind::Variable)) {
      const int slot = slot_of(rule_, term);
      return slot >= 0 ? Pattern{Sort::Capture, term, slot} : Pattern{Sort::Bound, term, binder_of(term)};
    }
    if (term.is(Kind::Repeat)) return with_operands({Sort::Repeat, term}, term.operands());
    if (is_meta(term, "_")) return {Sort::Wildcard, term};
    if (is_meta(term, "$get")) return with_operands({Sort::Component, term}, term.operands());
    if (is_meta(term, "as")) {
      const int slot = term.operands().size() > 1 ? slot_of(rule_, term[1]) : -1;
      return with_operands({Sort::As, term, slot}, term.operands().first(1));
    }
    if (const int slot = term.is(Kind::Apply) ? slot_of(rule_, term[0]) : -1; slot >= 0) {
      const auto operands = term.operands().subspan(1);
      return with_operands({are_binders(operands) ? Sort::Abstraction : Sort::NamedCall, term, slot},
                           operands);
    }

    Pattern node{Sort::Node, term};
    for (const Term binder : term.binders()) {
      const bool is_sequence = binder.is(Kind::Repeat);
      node.binders.push_back(
          {is_sequence ? binder[0] : binder, static_cast<int>(compiled_.binders.size()), is_sequence});
      compiled_.binders.push_back(node.binders.back());
    }
    return with_operands(std::move(node), term.operands());
  }

  void compile_guard_patterns(const Guard& guard) {
    if (guard.term) find_guard_patterns(guard.term);
    for (const Guard& part : guard.parts) compile_guard_patterns(part);
  }

 private:
  Pattern with_operands(Pattern pattern, Slice<Term> operands) {
    for (const Term operand : operands) pattern.operands.push_back(compile(operand));
    return pattern;
  }

  int binder_of(Term variable) const {
    const auto found = std::ranges::find(compiled_.binders, variable, &PatternBinder::variable);
    return found != compiled_.binders.end() ? found->index : -1;
  }

  // Distinct variables that the pattern binds.
  bool are_binders(Slice<Term> operands) const {
    Set<Term> seen;
    return !operands.empty() && std::ranges::all_of(operands, [&](Term operand) {
      const Term variable = operand.is(Kind::Repeat) ? operand[0] : operand;
      return binder_of(variable) >= 0 && seen.insert(variable).second;
    });
  }

  void find_guard_patterns(Term term) {
    if (asks_about_pattern(term)) compiled_.guard_patterns.emplace_back(term.position(), compile(term[0]));
    for (const Term operand : term.operands()) find_guard_patterns(operand);
  }

  CompiledRule& compiled_;
  const Rule& rule_;
};

struct Context {
  bool placed = true;
  bool certain = true;
  bool under_lambda = false;
  bool under_repeat = false;
};

void note_uses(Term term, Context context, CompiledRule& compiled) {
  if (const int slot = term.is(Kind::Variable) ? slot_of(*compiled.rule, term) : -1; slot >= 0) {
    SlotUse& use = compiled.uses[static_cast<std::size_t>(slot)];
    use.named = true;
    use.certain |= context.certain;
    if (!context.placed) return;
    const bool is_sequence = compiled.rule->parameters[static_cast<std::size_t>(slot)].is_sequence;
    use.repeated |= use.placed || context.under_lambda || (context.under_repeat && !is_sequence);
    use.placed = true;
    return;
  }
  const bool is_meta_form = term.is(Kind::Meta);
  context.certain &=
      !is_meta_form || term.name() == "$unfold" || term.name() == "$eval" || term.name() == "$get";
  if (is_meta_form && (term.name() == "$nth" || term.name() == "$count")) {
    // These read a sequence without placing all of it.
    for (const Term operand : term.operands()) {
      if (!operand.is(Kind::Repeat) || !operand[0].is(Kind::Variable)) note_uses(operand, context, compiled);
    }
    return;
  }
  if (is_meta_form &&
      (term.name() == "$eval" || term.type() == Type::boolean() || term.type() == Type::integer())) {
    context.placed &= term.name() == "as";
  }
  context.under_repeat |= term.is(Kind::Repeat);
  for (std::size_t i = 0; i < term.operands().size(); ++i) {
    context.under_lambda |= (term.is(Kind::Lambda) || term.is(Kind::Loop)) && i >= term.strict_count();
    const bool always_runs = i < term.strict_count() || (i == 1 && !term.is(Kind::If));
    Context inside = context;
    inside.certain &= always_runs && !context.under_lambda;
    note_uses(term[i], inside, compiled);
  }
}

bool mentions(const Guard& guard, Term variable) {
  return guard.term
             ? guard.term.uses(variable).any
             : std::ranges::any_of(guard.parts, [&](const Guard& part) { return mentions(part, variable); });
}

bool calls_by_name(const Pattern& pattern, int slot) {
  return (pattern.sort == Sort::NamedCall && pattern.slot == slot) ||
         std::ranges::any_of(pattern.operands,
                             [&](const Pattern& operand) { return calls_by_name(operand, slot); });
}

// A pattern like `(f x)` matches every call, so what the guard asks of `f` alone is asked first.
void add_conditions(const Guard& guard, CompiledRule& compiled) {
  if (guard.kind == Guard::Kind::All) {
    for (const Guard& part : guard.parts) add_conditions(part, compiled);
    return;
  }
  SmallVector<int> slots;
  for (std::size_t slot = 0; slot < compiled.uses.size(); ++slot) {
    if (!mentions(guard, compiled.rule->parameters[slot].variable)) continue;
    compiled.uses[slot].in_guard = true;
    slots.push_back(static_cast<int>(slot));
  }
  compiled.conditions.emplace_back(
      &guard, slots.size() == 1 && calls_by_name(compiled.left, slots[0]) ? slots[0] : -1);
}

template <class Key, class Projection>
int find_slot(const Rule& rule, Key key, Projection projection) {
  const auto found = std::ranges::find(rule.parameters, key, projection);
  return found != rule.parameters.end() ? static_cast<int>(found - rule.parameters.begin()) : -1;
}

}  // namespace

int slot_of(const Rule& rule, Term variable) { return find_slot(rule, variable, &RuleParameter::variable); }
int slot_of(const Rule& rule, Symbol name) { return find_slot(rule, name, &RuleParameter::name); }

CompiledRule compile(const Rule& rule, bool reversed) {
  CompiledRule compiled{.rule = &rule,
                        .right = reversed ? rule.left : rule.right,
                        .right_form = reversed ? rule.left_form : rule.right_form,
                        .uses = std::vector<SlotUse>(rule.parameters.size())};
  PatternCompiler compiler(compiled);
  compiled.left = compiler.compile(reversed ? rule.right : rule.left);
  note_uses(compiled.right, {}, compiled);
  if (rule.guard_form != nullptr) {
    compiler.compile_guard_patterns(rule.guard);
    add_conditions(rule.guard, compiled);
  }
  return compiled;
}

}  // namespace rewrite
