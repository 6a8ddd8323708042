#include "explain/warnings.hpp"

#include <algorithm>

#include "rule/compiled_rule.hpp"

namespace rewrite {
namespace {

using Sort = Pattern::Sort;

// Whether one rule's left side matches all that another's does. It errs towards no.
class Subsumption {
 public:
  Subsumption(const CompiledRule& general, const CompiledRule& special)
      : general_(general), special_(special) {}

  bool holds() {
    return covers(general_.left, special_.left) &&
           std::ranges::all_of(general_.rule->constraints,
                               [&](const TypeConstraint& each) { return is_met(each); });
  }

 private:
  bool covers(const Pattern& wide, const Pattern& narrow) {
    if (narrow.sort == Sort::As) return covers(wide, narrow.operands[0]);
    if (wide.sort == Sort::As) return covers(wide.operands[0], narrow);
    if (wide.sort == Sort::Wildcard) return narrow.sort != Sort::Repeat;
    if (wide.sort == Sort::Capture) return captures(wide, narrow);
    if (wide.sort != narrow.sort || !have_same_head(wide, narrow)) return false;
    return std::ranges::equal(wide.operands, narrow.operands,
                              [&](const Pattern& a, const Pattern& b) { return covers(a, b); });
  }

  bool captures(const Pattern& wide, const Pattern& narrow) {
    const auto is_inside = [&](const PatternBinder& binder) {
      return narrow.source.uses(binder.variable).any;
    };
    if (narrow.sort == Sort::Repeat || std::ranges::any_of(special_.binders, is_inside)) return false;
    const auto [earlier, is_first] = captured_.try_emplace(wide.slot, narrow.source);
    return is_first ? match(wide.source.type(), narrow.source.type(), types_)
                    : equal(earlier->second, narrow.source);
  }

  bool have_same_head(const Pattern& wide, const Pattern& narrow) {
    const Term a = wide.source;
    const Term b = narrow.source;
    if (wide.sort == Sort::Bound) return wide.slot == narrow.slot;
    if (wide.sort == Sort::Abstraction || wide.sort == Sort::NamedCall)
      return captured_.try_emplace(wide.slot, b).second && match(a[0].type(), b[0].type(), types_);
    if (a.kind() != b.kind() || wide.sort == Sort::Form) return false;
    if (a.is(Kind::Literal)) return equal(a, b);
    if (a.is(Kind::Dummy)) return match(a.type(), b.type(), types_);
    if (a.is(Kind::Get)) return a.component() == b.component();
    if (a.is(Kind::Call) || a.is(Kind::Stage)) return a.callee().name == b.callee().name;
    return std::ranges::equal(a.binders(), b.binders(),
                              [&](Term x, Term y) { return match(x.type(), y.type(), types_); });
  }

  bool is_met(const TypeConstraint& constraint) const {
    const Type bound = types_.find(constraint.variable);
    if (!bound || constraint.members.empty()) return true;
    const auto is_member = [&](Type type) { return std::ranges::count(constraint.members, type) > 0; };
    return is_member(bound) ||
           std::ranges::any_of(special_.rule->constraints, [&](const TypeConstraint& other) {
             return other.variable == bound.name() && !other.members.empty() &&
                    std::ranges::all_of(other.members, is_member);
           });
  }

  const CompiledRule& general_;
  const CompiledRule& special_;
  TypeBindings types_;
  Map<int, Term> captured_;
};

// Whether, having matched, `earlier` is sure to fire at a time when `later` could.
bool goes_first(const Rule& earlier, const Rule& later) {
  const auto may_not_resolve = [&](const Function* callee) {
    return callee->declaration == nullptr && !mentions(*earlier.left_form, callee->name);
  };
  return earlier.guard_form == nullptr && earlier.on_definition == later.on_definition &&
         earlier.apart == later.apart && earlier.early >= later.early &&
         earlier.fast_math <= later.fast_math && earlier.moves_effects >= later.moves_effects &&
         !mentions(*earlier.right_form, Symbol("$eval")) &&
         std::ranges::none_of(callees(earlier.right), may_not_resolve);
}

void add_unused_variables(const Rule& rule, std::vector<Problem>& warnings) {
  for (const RuleParameter& parameter : rule.parameters) {
    if (mentions(*rule.left_form, parameter.name) || mentions(*rule.right_form, parameter.name) ||
        (rule.with_form != nullptr && mentions(*rule.with_form, parameter.name)) ||
        (rule.guard_form != nullptr && mentions(*rule.guard_form, parameter.name))) {
      continue;
    }
    warnings.push_back({parameter.position,
                        fmt::format("the variable `{}` is never used", parameter.name.text()),
                        {},
                        true});
  }
}

}  // namespace

std::vector<Problem> warnings_about(const std::vector<const Rule*>& rules) {
  std::vector<Problem> warnings;
  Map<Symbol, std::vector<CompiledRule>> by_head;
  for (const Rule* rule : rules) {
    add_unused_variables(*rule, warnings);
    if (rule->purpose != Rule::Purpose::Rewrite || rule->saturates) continue;
    CompiledRule compiled = compile(*rule, false);
    std::vector<CompiledRule>& earlier =
        by_head[rule->left.is(Kind::Call) ? rule->left.callee().name : Symbol()];
    const auto shadow = std::ranges::find_if(earlier, [&](const CompiledRule& other) {
      return Subsumption(other, compiled).holds() && goes_first(*other.rule, *rule);
    });
    if (shadow != earlier.end()) {
      warnings.push_back(
          {rule->position,
           fmt::format("the rule \"{}\" is always shadowed by \"{}\"", rule->name.text(),
                       shadow->rule->name.text()),
           {{shadow->rule->position, "this rule comes first, and matches all that the other does"}},
           true});
    }
    earlier.push_back(std::move(compiled));
  }
  return warnings;
}

std::vector<Problem> warnings_about_names(const std::deque<Rule>& rules) {
  std::vector<Problem> warnings;
  Map<std::pair<Symbol, Rule::Purpose>, Position> shipped;
  Map<std::pair<Symbol, Rule::Purpose>, Position> own;
  for (const Rule& rule : rules) {
    const auto [first, is_new] = (rule.origin == Origin::Library ? shipped : own)
                                     .try_emplace({rule.name, rule.purpose}, rule.position);
    if (is_new) continue;
    warnings.push_back({rule.position,
                        fmt::format("there is already a rule named \"{}\"", rule.name.text()),
                        {{first->second, "the first is here; `--disable`, `why` and `:rules` take both"}},
                        true});
  }
  return warnings;
}

}  // namespace rewrite
