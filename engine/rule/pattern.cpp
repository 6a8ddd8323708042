#include "rule/pattern.hpp"

#include <algorithm>

#include "support/containers.hpp"

namespace rewrite {
namespace {

bool is_meta(Term term, std::string_view name) { return term.is(Kind::Meta) && term.name() == name; }

class PatternCompiler {
 public:
  PatternCompiler(const Rule& rule, std::vector<PatternBinder>& binders) : rule_(rule), binders_(binders) {}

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
    if (const MetaSignature* form = meta_signature(term); form != nullptr && is_pattern_form(form->which))
      return with_operands({.sort = Sort::Form, .source = term, .which = form->which}, term.operands());
    if (const int slot = term.is(Kind::Apply) ? slot_of(rule_, term[0]) : -1; slot >= 0) {
      const auto operands = term.operands().subspan(1);
      return with_operands({are_binders(operands) ? Sort::Abstraction : Sort::NamedCall, term, slot},
                           operands);
    }

    Pattern node{Sort::Node, term};
    for (const Term binder : term.binders()) {
      const bool is_sequence = binder.is(Kind::Repeat);
      node.binders.push_back(
          {is_sequence ? binder[0] : binder, static_cast<int>(binders_.size()), is_sequence});
      binders_.push_back(node.binders.back());
    }
    return with_operands(std::move(node), term.operands());
  }

 private:
  using Sort = Pattern::Sort;

  Pattern with_operands(Pattern pattern, Slice<Term> operands) {
    for (const Term operand : operands) pattern.operands.push_back(compile(operand));
    return pattern;
  }

  int binder_of(Term variable) const {
    const auto found = std::ranges::find(binders_, variable, &PatternBinder::variable);
    return found != binders_.end() ? found->index : -1;
  }

  // Distinct variables that the pattern binds.
  bool are_binders(Slice<Term> operands) const {
    Set<Term> seen;
    return !operands.empty() && std::ranges::all_of(operands, [&](Term operand) {
      const Term variable = operand.is(Kind::Repeat) ? operand[0] : operand;
      return binder_of(variable) >= 0 && seen.insert(variable).second;
    });
  }

  const Rule& rule_;
  std::vector<PatternBinder>& binders_;
};

}  // namespace

Pattern compile_pattern(const Rule& rule, Term side, std::vector<PatternBinder>& binders) {
  return PatternCompiler(rule, binders).compile(side);
}

bool looks_around(const Pattern& pattern) {
  return (pattern.sort == Pattern::Sort::Form && pattern.which != MetaOperator::Or) ||
         std::ranges::any_of(pattern.operands, looks_around);
}

int slot_of(const Rule& rule, Term variable) {
  const auto found = std::ranges::find(rule.parameters, variable, &RuleParameter::variable);
  return found != rule.parameters.end() ? static_cast<int>(found - rule.parameters.begin()) : -1;
}

}  // namespace rewrite
