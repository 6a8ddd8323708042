#include "directed/region.hpp"

#include <algorithm>
#include <limits>

#include "ir/asserts.hpp"
#include "support/stack.hpp"

namespace rewrite {
namespace {

constexpr std::size_t most_steps_moved = 256;
constexpr Region::Index last_in_place = std::numeric_limits<Region::Index>::max();

// An update that went ahead of a read would have to copy its tensor.
bool updates(Term term) { return has_any(term.traits(), Traits::Updates); }

bool is_movable(Term term) { return term.is_pure() && !updates(term); }

bool is_data(Term term) { return !term.type().holds_function() && !term.type().is(TypeKind::Never); }

bool can_be_paired(Term term) { return is_movable(term) && !term.is_atom() && is_data(term); }

// Whether the lets in an operand may go ahead of the operands to its left.
bool opens(Term parent, Term operand) { return is_step(parent) || !is_step(operand) || !updates(operand); }

}  // namespace

Region::Region(Graph& graph, Term body, const std::function<bool(Term)>& is_wanted) : graph_(graph) {
  result_ = flatten(body, is_wanted, false);
  written_ = steps_.size();
}

void Region::survey(Term body, const std::function<void(Term)>& visit) {
  check_stack();
  for (; !body.is_atom(); body = body.body()) {
    for (const Term operand : body.operands().first(body.strict_count())) {
      if (opens(body, operand)) survey(operand, visit);
    }
    if (is_step(body) ? body.is(Kind::Let) && body[0].is_pure() : can_be_paired(body)) visit(body);
    if (!is_step(body)) return;
  }
}

// Gives what is left of the term once its steps have been added.
Term Region::flatten(Term term, const std::function<bool(Term)>& is_wanted, bool is_value) {
  check_stack();
  for (; is_step(term); term = term.body()) {
    const Term value = flatten(term[0], is_wanted, term.is(Kind::Let));
    add(graph_.rebuild(term, {value, graph_.tuple({})}, term.binders()));
  }
  // An assert becomes a step too, so that it keeps its order with those that are named after it.
  const bool is_named = !is_value && can_be_paired(term) && (term.may_assert() || is_wanted(term));
  Terms operands(term.operands().begin(), term.operands().end());
  for (Term& operand : std::span(operands.data(), term.strict_count())) {
    if (opens(term, operand)) operand = flatten(operand, is_wanted, false);
    if (operand.may_assert()) ++barriers_;  // one that could not be named
  }
  term = graph_.with_operands(term, operands);
  if (!is_named) return term;
  static const Symbol name("t");
  const Term variable = graph_.variable_for(term, name);
  add(graph_.let(variable, term, variable, term.position()));
  return variable;
}

void Region::add(Term node) {
  const Index index = steps_.size();
  steps_.push_back({node, index, last_in_place, barriers_, node.is(Kind::Let) && can_be_paired(node[0])});
  if (is_barrier(node)) ++barriers_;
  for (const Term variable : node.binders()) binding_[variable.id()] = index;
}

bool Region::can_move(Index step, Index place) const {
  const Term value = steps_[step].node[0];
  return is_movable(value) &&
         (value.is_total() || steps_[steps_[step].place].barriers == steps_[place].barriers);
}

std::optional<std::vector<Region::Index>> Region::way_up(Index earlier, Index later) const {
  std::vector<Index> needed{later};
  Set<Index> seen;
  for (std::size_t next = 0; next < needed.size(); ++next) {
    const auto is_in_the_way = [&](VariableId id) {
      const auto found = binding_.find(id);
      if (found == binding_.end()) return false;
      const Index step = found->second;
      if (steps_[step].place > earlier && seen.insert(step).second) needed.push_back(step);
      return needed.size() > most_steps_moved || (step == earlier && next > 0);
    };
    if (!can_move(needed[next], earlier) ||
        steps_[needed[next]].node[0].free_variables().any_of(is_in_the_way))
      return std::nullopt;
  }
  needed.erase(needed.begin());
  std::ranges::sort(needed, {},
                    [&](Index step) { return std::pair(steps_[step].place, steps_[step].order); });
  return needed;
}

void Region::move(Index step, Index place) {
  steps_[step].place = place;
  steps_[step].order = moves_++;
  steps_[step].is_free = false;
}

void Region::merge(Index earlier, Index later, Slice<Index> moved, Term both) {
  for (const Index step : moved) move(step, earlier);
  static const Symbol name("both");
  const Term whole = graph_.variable_for(both, name);
  add(graph_.let(whole, both, whole, both.position()));
  move(steps_.size() - 1, earlier);
  for (const Index step : {earlier, later}) {
    Term& node = steps_[step].node;
    node = graph_.with_operands(node, {graph_.get(whole, step == earlier ? 0 : 1, node.position()), node[1]});
    steps_[step].is_free = false;
  }
}

Term Region::to_term() const {
  std::vector<Step> ordered = steps_;
  std::ranges::sort(ordered, {}, [](const Step& step) { return std::pair(step.place, step.order); });
  std::vector<Term> nodes(ordered.size());
  std::ranges::transform(ordered, nodes.begin(), &Step::node);
  return graph_.after(nodes, result_);
}

}  // namespace rewrite
