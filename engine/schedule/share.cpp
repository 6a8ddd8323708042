// A *statement* is a region, with its strict operands and theirs. All of it runs, or none. So work in a
// statement can be bound just before it, and is then available in every region that the statement has.
#include <algorithm>
#include <ranges>

#include "ir/value_numbers.hpp"
#include "schedule/passes.hpp"
#include "schedule/worth.hpp"
#include "support/id_map.hpp"

namespace rewrite::scheduling {
namespace {

constexpr int least_shared_work = 2;

// The same node may stand at several places, so places are numbered in the order that they are visited.
using Place = std::uint32_t;

struct Plan {
  Map<Place, Term> named;     // the work here is bound to a new variable
  Map<Place, Term> replaced;  // the variable stands here instead
};

class Planner {
 public:
  explicit Planner(Graph& graph) : graph_(graph) {}

  // `owner` is a Let whose variable is in scope here.
  void statement(Term term, Term owner = {}) {
    const std::size_t outer = trail_.size();
    if (owner && is_worth_sharing(owner[0])) offer(owner[0], {.variable = owner.binders()[0]});
    visit(term);
    for (; trail_.size() > outer; trail_.pop_back()) available_[trail_.back().first] = trail_.back().second;
  }

  Plan plan;

 private:
  struct Source {
    Term variable;
    Term work;  // at `place`, if it has no variable yet
    Place place = 0;
  };

  // Counted only as far as it matters.
  int work_of(Term term) {
    if (term.is_atom()) return 0;
    if (const std::optional<std::uint8_t> known = work_.at(term)) return *known;
    int work = term.binders().empty() ? own_work(term) : least_shared_work;
    for (const Term operand : term.operands()) work += work < least_shared_work ? work_of(operand) : 0;
    return *(work_[term] = static_cast<std::uint8_t>(std::min(work, least_shared_work)));
  }

  bool is_worth_sharing(Term term) { return can_be_named(term) && work_of(term) >= least_shared_work; }

  void offer(Term term, Source source) {
    const std::uint32_t number = numbers_.of(term);
    if (number >= available_.size()) available_.resize(number + 1);
    trail_.emplace_back(number, std::exchange(available_[number], source));
  }

  bool reuse(Term term, Place place) {
    const std::uint32_t number = numbers_.of(term);
    const Source source = number < available_.size() ? available_[number] : Source();
    if (!source.variable && !source.work) return false;
    if (!source.variable && !plan.named.contains(source.place)) {
      plan.named[source.place] = graph_.variable_for(source.work, name_for(source.work));
    }
    plan.replaced[place] = source.variable ? source.variable : plan.named.at(source.place);
    return true;
  }

  void visit(Term term, Term user = {}) {
    if (term.is_atom()) return;
    const Place place = next_place_++;
    const bool worthwhile = is_worth_sharing(term) && !(user && is_made_for(user, term));
    if (worthwhile && reuse(term, place)) return;
    const std::size_t strict = term.strict_count();
    for (const Term operand : term.operands().first(strict)) visit(operand, term);
    if (term.is(Kind::Let)) numbers_.define(term.binders()[0], term[0]);
    for (const Term region : term.operands().subspan(strict))
      statement(region, term.is(Kind::Let) ? term : Term());
    if (worthwhile) offer(term, {.work = term, .place = place});
  }

  Graph& graph_;
  ValueNumbers numbers_;
  IdMap<Term, std::optional<std::uint8_t>> work_;
  LargeVector<Source> available_;  // by value number
  LargeVector<std::pair<std::uint32_t, Source>> trail_;
  Place next_place_ = 0;
};

// Visits the places in the Planner's order.
class Sharer {
 public:
  Sharer(Graph& graph, const Plan& plan) : graph_(graph), plan_(plan) {}

  Term statement(Term term) {
    Lets lets;
    Term result = visit(term, lets);
    for (const auto& [variable, value] : std::views::reverse(lets))
      result = graph_.let(variable, value, result, value.position());
    return result;
  }

 private:
  using Lets = std::vector<std::pair<Term, Term>>;

  Term renamed(Term atom) const {
    const auto found = renamed_.find(atom);
    return found != renamed_.end() ? found->second : atom;
  }

  Term visit(Term term, Lets& lets) {
    if (term.is_atom()) return renamed(term);
    const Place place = next_place_++;
    if (const auto found = plan_.replaced.find(place); found != plan_.replaced.end())
      return renamed(found->second);
    const Term result = rebuild(term, lets);
    const auto name = plan_.named.find(place);
    if (name == plan_.named.end()) return result;
    lets.emplace_back(name->second, result);
    return name->second;
  }

  Term rebuild(Term term, Lets& lets) {
    const std::size_t strict = term.strict_count();
    Terms operands;
    for (const Term operand : term.operands().first(strict)) operands.push_back(visit(operand, lets));
    if (term.is(Kind::Let) && operands[0].is(Kind::Variable) && !term[0].is_atom()) {
      renamed_[term.binders()[0]] = operands[0];
      return statement(term[1]);
    }
    for (const Term region : term.operands().subspan(strict)) operands.push_back(statement(region));
    return graph_.with_operands(term, operands);
  }

  Graph& graph_;
  const Plan& plan_;
  Map<Term, Term> renamed_;
  Place next_place_ = 0;
};

}  // namespace

Term share_equal_work(Graph& graph, Term lambda) {
  Planner planner(graph);
  planner.statement(lambda);
  return planner.plan.replaced.empty() ? lambda : Sharer(graph, planner.plan).statement(lambda);
}

}  // namespace rewrite::scheduling
