#include "egraph/flatten.hpp"

#include <algorithm>

namespace rewrite::egraph {
namespace {

class Flattener {
 public:
  Flattener(const Rule& rule, Vocabulary& vocabulary) : rule_(rule), vocabulary_(vocabulary) {}

  std::optional<Flattened> flatten(Term left, Term right) {
    if (left.is(Kind::Variable) || !is_flat(left)) return std::nullopt;
    flat_.variables = static_cast<FlatRule::Slot>(variables_.size());
    if (!is_flat(right) || variables_.size() != flat_.variables) return std::nullopt;
    flat_.left.root = add(flat_.left, left);
    flat_.right.root = add(flat_.right, right);
    return Flattened{std::move(flat_), variables_};
  }

 private:
  // Also collects the variables.
  bool is_flat(Term term) {
    if (term.type().is_generic() || term.type().holds_function() || !term.is_total()) return false;
    switch (term.kind()) {
      case Kind::Variable:
        if (std::ranges::find(variables_, term) == variables_.end()) variables_.push_back(term);
        return std::ranges::any_of(rule_.parameters, [&](const RuleParameter& parameter) {
          return parameter.variable == term && !parameter.is_sequence;
        });
      case Kind::Call:
        if (term.callee().declaration == nullptr || takes_whole_tuple(term)) return false;
        [[fallthrough]];
      case Kind::Literal:
      case Kind::Dummy:
      case Kind::Tuple:
      case Kind::Get:
        return std::ranges::all_of(term.operands(), [&](Term operand) { return is_flat(operand); });
      default: return false;
    }
  }

  FlatRule::Slot add(FlatRule::Side& side, Term term) {
    if (term.is(Kind::Variable)) {
      return static_cast<FlatRule::Slot>(1 + std::ranges::find(variables_, term) - variables_.begin());
    }
    SmallVector<FlatRule::Slot> operands;
    for (const Term operand : term.operands()) operands.push_back(add(side, operand));
    return flat_.add(side, vocabulary_.shared(term), operands);
  }

  const Rule& rule_;
  Vocabulary& vocabulary_;
  SmallVector<Term> variables_;
  FlatRule flat_;
};

}  // namespace

std::optional<Flattened> flatten(const CompiledRule& rule, Vocabulary& vocabulary) {
  if (rule.rule->guard_form != nullptr) return std::nullopt;
  return Flattener(*rule.rule, vocabulary).flatten(rule.left.source, rule.right);
}

bool takes_whole_tuple(Term term) {
  if (!term.is(Kind::Call) || term.operands().size() != 1 || term.callee().declaration->variadic)
    return false;
  return term[0].type().is(TypeKind::Tuple) && term[0].type().size() != 1;
}

bool drops_variable(const FlatRule& rule) {
  for (FlatRule::Slot variable = 1; variable <= rule.variables; ++variable) {
    const auto uses = [&](const Node& node) { return node.first == variable || node.second == variable; };
    if (rule.right.root != variable && std::ranges::none_of(rule.right.nodes, uses)) return true;
  }
  return false;
}

}  // namespace rewrite::egraph
