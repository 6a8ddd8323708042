#include "schedule/worth.hpp"

#include "ir/function.hpp"

namespace rewrite::scheduling {

int own_work(Term term) {
  constexpr int slow = 10;
  if (term.is_costly() || term.is(Kind::Apply)) return slow;
  if (term.is(Kind::If) || term.is(Kind::Assert)) return 1;
  if (!term.is(Kind::Call)) return 0;
  const Primitive primitive = term.primitive();
  if (primitive >= Primitive::Exp && primitive <= Primitive::Pow) return slow;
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

// Rules and the emitter look for tuples and checks where they stand.
bool can_be_named(Term term) {
  const Primitive primitive = term.primitive();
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
