#include "schedule/worth.hpp"

#include <algorithm>

#include "ir/function.hpp"

namespace rewrite::scheduling {
namespace {

bool is_written_out(Term term) {
  const bool gathers =
      term.is(Kind::Tuple) || term.primitive() == Primitive::Some || term.primitive() == Primitive::VecInit;
  return term.free_variables().empty() &&
         (gathers ? std::ranges::all_of(term.operands(), is_written_out) : is_constant(term));
}

// A tensor with one value everywhere, or a call of a function that makes only that.
bool is_fill(Term term) {
  if (!term.is(Kind::Call)) return false;
  if (const Term meaning = term.callee().body;
      meaning && term.callee().declaration->is_library() && std::ranges::all_of(term.operands(), is_trivial))
    term = meaning.body();
  return term.primitive() == Primitive::Build && term[1].is(Kind::Lambda) && is_trivial(term[1].body());
}

}  // namespace

bool is_made_for(Term user, Term operand) {
  const bool updates =
      user.is(Kind::Loop) ? has_any(user.traits(), Traits::Updates) : user.primitive() == Primitive::Set;
  return updates && is_fill(operand);
}

int own_work(Term term) {
  constexpr int slow = 10;
  if (term.is_costly() || term.is(Kind::Apply)) return slow;
  if (term.is(Kind::If) || term.is(Kind::Assert)) return 1;
  if (!term.is(Kind::Call)) return 0;
  const Primitive primitive = term.primitive();
  if (primitive >= Primitive::Floor && primitive <= Primitive::Pow) return slow;
  switch (primitive) {
    case Primitive::None:
    case Primitive::Div:
    case Primitive::Mod: return slow;
    case Primitive::Index: return 3;
    case Primitive::Mul: return 2;
    case Primitive::Add:
    case Primitive::Sub:
    case Primitive::Neg: return term.type().is(TypeKind::Integer) ? 1 : 2;
    case Primitive::Size:
    case Primitive::Some: return 0;
    default: return 1;
  }
}

// Rules and the emitter look for tuples and checks where they stand. A constant table is data, not work.
bool can_be_named(Term term) {
  const Primitive primitive = term.primitive();
  if (term.type().holds_tensor() && is_written_out(term)) return false;
  // Room that is shared is of no use.
  if (term.is(Kind::Call) && term.callee().declaration->intrinsic == Primitive::Reserve) return false;
  return term.is_pure() && !term.type().holds_function() && !term.type().is(TypeKind::Never) &&
         !term.is(Kind::Tuple) && !is_trivial(term) && primitive != Primitive::InBounds &&
         primitive != Primitive::Require && primitive != Primitive::Extent && primitive != Primitive::Tap;
}

Symbol name_for(Term term) {
  static const Symbol element("e");
  static const Symbol other("t");
  return term.primitive() == Primitive::Index ? element : other;
}

}  // namespace rewrite::scheduling
