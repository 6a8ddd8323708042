#include "ir/term.hpp"

#include <algorithm>

#include "support/containers.hpp"

namespace rewrite {
namespace {

using Renaming = Map<Term, Term>;

bool equal_under(Term first, Term second, Renaming& renaming) {
  if (first.is(Kind::Variable)) {
    const auto renamed = renaming.find(first);
    return (renamed != renaming.end() ? renamed->second : first) == second;
  }
  if (first == second && renaming.empty()) return true;
  const Term::Node& a = first.node();
  const Term::Node& b = second.node();
  if (a.kind != b.kind || a.size != b.size || a.type != b.type || a.bits != b.bits || a.number != b.number ||
      a.operand_count != b.operand_count || a.binder_count != b.binder_count) {
    return false;
  }
  for (std::size_t i = 0; i < a.binder_count; ++i) {
    if (first.binders()[i].type() != second.binders()[i].type()) return false;
    renaming[first.binders()[i]] = second.binders()[i];
  }
  return std::ranges::equal(first.operands(), second.operands(),
                            [&](Term x, Term y) { return equal_under(x, y, renaming); });
}

}  // namespace

std::span<const Term> Term::bound_in(std::size_t operand) const {
  if (is(Kind::Join)) return operand == 0 ? variables() : binders().first(1);
  return operand < strict_count() ? std::span<const Term>() : binders();
}

bool equal(Term first, Term second) {
  if (first == second) return true;
  if (first.structural_hash() != second.structural_hash()) return false;
  Renaming renaming;
  return equal_under(first, second, renaming);
}

bool is_constant(Term term) {
  if (term.is_atom()) return !term.is(Kind::Variable);
  const bool constructs =
      term.is(Kind::Tuple) || term.primitive() == Primitive::ToFelt || term.primitive() == Primitive::Some;
  return constructs && term.free_variables().empty() && std::ranges::all_of(term.operands(), is_constant);
}

bool is_trivial(Term term) {
  constexpr std::uint32_t largest_nested_tuple = 16;
  if (term.is_atom()) return true;
  if (term.is(Kind::Get) || term.primitive() == Primitive::Size) return is_trivial(term[0]);
  if (term.is(Kind::Tuple)) {
    return term.size() <= std::max<std::size_t>(largest_nested_tuple, term.operands().size() + 1) &&
           std::ranges::all_of(term.operands(), is_trivial);
  }
  return term.size() <= largest_nested_tuple && is_constant(term);
}

}  // namespace rewrite
