#include "testing/without_lets.hpp"

#include <algorithm>

#include "ir/function.hpp"
#include "ir/substitute.hpp"
#include "support/stack.hpp"

namespace rewrite {
namespace {

// Writes a term with its pure lets expanded and one parameter to each Lambda. The result shares its
// parts, binders included, so it is good only for comparing.
class LetExpander {
 public:
  explicit LetExpander(Graph& graph) : graph_(graph) {}

  Term expand(Term term) {
    check_stack();
    switch (term.kind()) {
      case Kind::Variable: return values_.contains(term) ? values_.at(term) : term;
      case Kind::Let:
      case Kind::Unpack: return binding(term);
      case Kind::Lambda: return lambda(term);
      case Kind::Get: return component(expand(term[0]), term.component());
      default: break;
    }
    Terms operands;
    for (const Term operand : term.operands()) operands.push_back(expand(operand));
    if (term.is(Kind::Tuple)) return tuple(operands);
    if (term.is(Kind::Call) && operands.size() == 1 && !term.callee().declaration->variadic)
      return graph_.call(term.callee(), spread(operands[0]));
    return graph_.with_operands(term, operands);
  }

 private:
  Term binding(Term term) {
    const Term value = expand(term[0]);
    const bool unpacks = term.is(Kind::Unpack);
    const Term whole = value.is_pure() ? value : graph_.variable_for(value, Symbol("v"));
    if (unpacks) {
      take_apart(term.binders(), whole);
    } else {
      values_[term.binders()[0]] = whole;
    }
    const Term body = expand(term.body());
    return value.is_pure() ? body : sequence(whole, value, body);
  }

  // The let of an effect, with the lets inside its value brought out in front.
  Term sequence(Term variable, Term value, Term body) {
    if (body == variable) return value;
    if (value.is(Kind::Let))
      return graph_.let(value.binders()[0], value[0], sequence(variable, value.body(), body));
    return value.is_pure() ? substitute(graph_, body, {variable}, {value})
                           : graph_.let(variable, value, body);
  }

  Term lambda(Term term) {
    if (term.binders().size() == 1) return graph_.lambda(term.binders(), expand(term.body()));
    const Term whole = graph_.variable(Symbol("argument"), Type::tuple(types_of(term.binders())));
    take_apart(term.binders(), whole);
    return graph_.lambda({whole}, expand(term.body()));
  }

  void take_apart(Slice<Term> variables, Term whole) {
    for (std::size_t i = 0; i < variables.size(); ++i) values_[variables[i]] = component(whole, i);
  }

  Term component(Term whole, std::size_t index) {
    return whole.is(Kind::Tuple) ? whole[index] : graph_.get(whole, index);
  }

  Terms spread(Term argument) {
    if (!argument.type().is(TypeKind::Tuple) || argument.type().size() == 1) return {argument};
    Terms parts;
    for (std::size_t i = 0; i < argument.type().size(); ++i) parts.push_back(component(argument, i));
    return parts;
  }

  // All the components of a tuple in order are that tuple.
  Term tuple(Slice<Term> parts) {
    bool is_whole = !parts.empty() && parts[0].is(Kind::Get) && parts[0][0].type().size() == parts.size();
    for (std::size_t i = 0; is_whole && i < parts.size(); ++i)
      is_whole = parts[i].is(Kind::Get) && parts[i].component() == i && parts[i][0] == parts[0][0];
    return is_whole ? parts[0][0] : graph_.tuple(parts);
  }

  Graph& graph_;
  Map<Term, Term> values_;
};

// Like equal(), but it compares each pair of nodes once, since expanding lets can double a term at each.
class SharedComparison {
 public:
  bool same(Term first, Term second) {
    check_stack();
    if (first.is(Kind::Variable)) return renaming_.contains(first) && renaming_.at(first) == second;
    if (same_.contains({first, second})) return true;
    const Term::Node& a = first.node();
    const Term::Node& b = second.node();
    if (a.kind != b.kind || a.type != b.type || a.bits != b.bits || a.number != b.number ||
        !std::ranges::equal(first.binders(), second.binders(), {}, &Term::type, &Term::type)) {
      return false;
    }
    for (std::size_t i = 0; i < a.binder_count; ++i) renaming_[first.binders()[i]] = second.binders()[i];
    if (!std::ranges::equal(first.operands(), second.operands(), [&](Term x, Term y) { return same(x, y); }))
      return false;
    // A node with free variables may be met again under another renaming of them.
    if (a.size > largest_recompared) same_.emplace(first, second);
    return true;
  }

 private:
  static constexpr std::uint32_t largest_recompared = 1000;

  Map<Term, Term> renaming_;
  Set<std::pair<Term, Term>> same_;
};

}  // namespace

bool equal_up_to_lets(Graph& graph, Term first, Term second) {
  return equal(first, second) ||
         SharedComparison().same(LetExpander(graph).expand(first), LetExpander(graph).expand(second));
}

}  // namespace rewrite
