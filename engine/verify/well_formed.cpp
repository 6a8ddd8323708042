#include "verify/well_formed.hpp"

#include <algorithm>

#include "ir/function.hpp"
#include "ir/graph.hpp"
#include "print/printer.hpp"
#include "support/stack.hpp"

namespace rewrite {
namespace {

bool all_fit(Slice<Term> terms, Slice<Type> types) {
  return std::ranges::equal(terms, types, [](Term term, Type type) { return fits(term.type(), type); });
}

bool is_argument(Slice<Term> operands, Type argument) {
  return all_fit(operands, {argument}) ||
         (argument.is(TypeKind::Tuple) && all_fit(operands, argument.operands()));
}

bool is_well_typed(Term term) {
  const auto operands = term.operands();
  switch (term.kind()) {
    case Kind::Call: return is_argument(operands, term.callee().argument);
    case Kind::Apply:
      return term[0].type().is(TypeKind::Lam) && is_argument(operands.subspan(1), term[0].type()[0]);
    case Kind::Jump: return all_fit(operands.subspan(1), term[0].type().operands());
    case Kind::Let: return all_fit({term[0]}, types_of(term.binders()));
    case Kind::Unpack: return all_fit({term[0]}, {Type::tuple(types_of(term.binders()))});
    case Kind::If: return all_fit(operands, {Type::boolean(), term.type(), term.type()});
    case Kind::Assert: return all_fit({term[0]}, {Type::boolean()});
    case Kind::Loop:
      return all_fit(operands.first(term.strict_count()), types_of(term.variables())) &&
             all_fit({term.body()}, {term.type()});
    case Kind::Repeat:
    case Kind::Meta: return false;
    default: return !term.type().is_generic();
  }
}

class Inspection {
 public:
  void visit(Term term) {
    check_stack();
    if (!flaw.empty()) return;
    if (term.is(Kind::Variable) && !in_scope_.contains(term))
      flaw = "`" + to_string(term) + "` is used outside its scope";
    if (!is_well_typed(term)) flaw = to_string(term, most_nodes_shown) + " is ill typed";
    for (std::size_t i = 0; i < term.operands().size(); ++i) {
      const auto bound = term.bound_in(i);
      for (const Term variable : bound) {
        if (!in_scope_.insert(variable).second)
          flaw = "`" + to_string(variable) + "` is bound inside its own scope";
      }
      visit(term[i]);
      for (const Term variable : bound) in_scope_.erase(variable);
    }
  }

  std::string flaw;

 private:
  static constexpr std::size_t most_nodes_shown = 20;

  Set<Term> in_scope_;
};

}  // namespace

std::string flaw_in(Term lambda) {
  Inspection inspection;
  inspection.visit(lambda);
  return inspection.flaw;
}

}  // namespace rewrite
