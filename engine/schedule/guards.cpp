#include "schedule/guards.hpp"

#include "eval/constant.hpp"
#include "ir/substitute.hpp"

namespace rewrite::scheduling {
namespace {

bool can_repeat(Term term) {
  constexpr std::uint32_t largest = 16;
  return term.is_total() && !term.is_costly() && !term.contains_binder() && term.size() <= largest;
}

// False if the guard never holds.
bool add(Program& program, Guard guard, Guards& guards) {
  if (const auto value = evaluate_constant(program, guard.test)) return value->boolean() == guard.truth;
  guards.push_back(guard);
  return true;
}

}  // namespace

std::optional<Guards> entry_guards(Program& program, Slice<Term> variables, Slice<Term> initial,
                                   Guard goes_on) {
  if (!can_repeat(goes_on.test)) return std::nullopt;
  for (std::size_t i = 0; i < variables.size(); ++i) {
    if (goes_on.test.uses(variables[i]).any && !can_repeat(initial[i])) return std::nullopt;
  }
  Guards guards;
  goes_on.test = substitute(program.graph, goes_on.test, variables, initial);
  return add(program, goes_on, guards) ? std::optional(guards) : std::nullopt;
}

std::optional<Guards> nonempty_guards(Program& program, Term size) {
  Graph& graph = program.graph;
  Function* greater =
      program.resolve(Symbol("gt"), Type::tuple({Type::integer(), Type::integer()}), Origin::Library);
  if (greater == nullptr || !can_repeat(size)) return std::nullopt;
  Guards guards;
  const bool is_tuple = size.type().is(TypeKind::Tuple);
  for (std::size_t d = 0; d < (is_tuple ? size.type().size() : 1); ++d) {
    const Term extent = !is_tuple ? size : size.is(Kind::Tuple) ? size[d] : graph.get(size, d);
    if (!add(program, {graph.call(*greater, {extent, graph.integer(0)})}, guards)) return std::nullopt;
  }
  return guards;
}

bool takes_each_index(Term term) {
  return term.is(Kind::Call) && term.callee().declaration != nullptr &&
         term.callee().declaration->each_index && !term.callee().declaration->is_stage() &&
         term.operands().size() >= 2 && term.body().is(Kind::Lambda);
}

Term only_if(Graph& graph, Guard guard, Term value) {
  const Term dummy = graph.dummy(value.type());
  return graph.branch(guard.test, guard.truth ? value : dummy, guard.truth ? dummy : value, value.position());
}

}  // namespace rewrite::scheduling
