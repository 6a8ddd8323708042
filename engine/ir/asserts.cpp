#include "ir/asserts.hpp"

#include <algorithm>

#include "ir/function.hpp"

namespace rewrite {
namespace {

// Each let of a chain is asked about, so a use further down than this counts as delayed.
constexpr int furthest_use = 256;
// A let that moves may clear the way for the one before it, which takes another pass.
constexpr int furthest_use_in_order = 12;

bool is_library_stage(Term stage) {
  return !stage.is(Kind::Stage) || stage.callee().declaration->is_library();
}

// Whether the term calls the functions among its operands only to make elements.
bool only_makes_elements(Term term) {
  if (term.primitive() == Primitive::Build) return true;
  if (term.is(Kind::If)) return term.type().is(TypeKind::Tensor);
  if (!term.is(Kind::Call) && !term.is(Kind::Stage) && !term.is(Kind::Stream)) return false;
  if (term.type().is_stage()) return true;
  const auto adds_no_assert = [](Term stage) {
    return is_library_stage(stage) || !has_any(stage.callee().traits, Traits::Asserts);
  };
  return term.is(Kind::Stream) && term.body().is(Kind::Stage) && is_library_stage(term.body()) &&
         term.body().callee().name == "collect" && std::ranges::all_of(term.operands(), adds_no_assert);
}

// Whether `term` is certain to get to a use of the variable before it does anything with these traits.
bool reaches_first(Term term, Term variable, Traits barrier, int budget) {
  while (term != variable) {
    const auto certain = term.operands().first(is_step(term) ? 2 : term.strict_count());
    const auto next = std::ranges::find_if(certain, [&](Term operand) {
      return --budget < 0 || operand.uses(variable).any || has_any(operand.traits(), barrier);
    });
    if (budget < 0 || next == certain.end() || !next->uses(variable).any) return false;
    if (term.is(Kind::Assert) && next != certain.begin() && has_any(barrier, Traits::MayTrap)) return false;
    term = *next;
  }
  return true;
}

// Whether some use of the variable may come after an effect of `term`.
bool follows_effect(Term term, Term variable, int& budget) {
  if (!term.has_effect() || !term.uses(variable).any) return false;
  if (--budget < 0) return true;
  switch (term.kind()) {
    case Kind::Let:
    case Kind::Unpack:
      if (term[0].has_effect() && term[1].uses(variable).any) return true;
      [[fallthrough]];
    case Kind::If:
    case Kind::Assert:
      return std::ranges::any_of(term.operands(),
                                 [&](Term each) { return follows_effect(each, variable, budget); });
    case Kind::Join: return true;
    case Kind::Loop: return term.body().uses(variable).any;
    default:  // its data is ready before a call begins
      return std::ranges::any_of(term.operands(), [&](Term each) {
        return each.type().holds_function() && each.uses(variable).any;
      });
  }
}

}  // namespace

bool must_run(Term term) {
  return term.may_assert() && (!only_makes_elements(term) || std::ranges::any_of(term.operands(), must_run));
}

bool is_barrier(Term node) {
  if (node.is(Kind::Assert)) return true;
  const Term work = is_step(node) ? node[0] : node;
  return work.has_effect() || work.may_assert();
}

bool delays_assert(Term body, Term variable, Term value) {
  if (!value.may_assert()) return false;
  if (int budget = furthest_use; !must_run(value)) return variable && follows_effect(body, variable, budget);
  if (!variable) return true;
  // An assert often guards the work after it, so only a vector, which may fuse, goes past another trap.
  if (value.type().is(TypeKind::Tensor)) return !reaches_first(body, variable, impure_traits, furthest_use);
  return !reaches_first(body, variable, impure_traits | Traits::MayTrap, furthest_use_in_order);
}

}  // namespace rewrite
