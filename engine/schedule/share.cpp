// A *statement* is a region, with its strict operands and theirs. All of it runs, or none. So work in a
// statement can be bound just before it, and is then available in every region that the statement has.
#include <algorithm>
#include <ranges>

#include "schedule/passes.hpp"
#include "schedule/worth.hpp"
#include "support/hash.hpp"
#include "support/id_map.hpp"

namespace rewrite::scheduling {
namespace {

constexpr int least_shared_work = 2;
// Each tail of a long chain of lets is a region, and none equals another.
constexpr std::uint32_t largest_compared_region = 10'000;

// Gives equal numbers to terms that have equal values, looking through let variables.
class ValueNumbers {
 public:
  struct Value {
    std::uint32_t number = 0;  // from 1
    int work = 0;              // counted only as far as it matters
  };

  void define(Term variable, Term value) {
    if (value.is_pure()) values_[variable] = {of(value).number};
  }

  Value of(Term term) {
    if (const Value known = values_.at(term); known.number != 0) return known;
    const bool is_opaque = !term.binders().empty();
    if (term.is(Kind::Variable) || (is_opaque && term.size() > largest_compared_region))
      return values_[term] = {++count_};
    int work = term.binders().empty() ? own_work(term) : least_shared_work;
    std::uint64_t hash = mix(static_cast<std::uint64_t>(term.node().bits), hash_value(term.type()));
    hash = is_opaque ? term.structural_hash() : mix(hash, term.node().number);
    for (const Term operand : is_opaque ? std::span<const Term>() : term.operands()) {
      const Value part = of(operand);
      hash = mix(hash, part.number);
      work += part.work;
    }
    auto entry = first_by_hash_.try_emplace(hash, term).first;
    while (entry->second != term && !(is_opaque ? equal(entry->second, term) : agree(entry->second, term))) {
      entry = first_by_hash_.try_emplace(++hash, term).first;
    }
    const std::uint32_t number = entry->second == term ? ++count_ : values_.at(entry->second).number;
    return values_[term] = {number, std::min(work, least_shared_work)};
  }

 private:
  bool agree(Term first, Term second) const {
    const auto number = [&](Term operand) { return values_.at(operand).number; };
    return first.kind() == second.kind() && first.type() == second.type() &&
           first.node().bits == second.node().bits && first.node().number == second.node().number &&
           std::ranges::equal(first.operands(), second.operands(), {}, number, number);
  }

  IdMap<Term, Value> values_;
  Map<std::uint64_t, Term> first_by_hash_;
  std::uint32_t count_ = 0;
};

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

  bool is_worth_sharing(Term term) {
    return can_be_named(term) && numbers_.of(term).work >= least_shared_work;
  }

  void offer(Term term, Source source) {
    const std::uint32_t number = numbers_.of(term).number;
    if (number >= available_.size()) available_.resize(number + 1);
    trail_.emplace_back(number, std::exchange(available_[number], source));
  }

  bool reuse(Term term, Place place) {
    const std::uint32_t number = numbers_.of(term).number;
    const Source source = number < available_.size() ? available_[number] : Source();
    if (!source.variable && !source.work) return false;
    if (!source.variable && !plan.named.contains(source.place)) {
      plan.named[source.place] = graph_.variable_for(source.work, name_for(source.work));
    }
    plan.replaced[place] = source.variable ? source.variable : plan.named.at(source.place);
    return true;
  }

  void visit(Term term) {
    if (term.is_atom()) return;
    const Place place = next_place_++;
    const bool worthwhile = is_worth_sharing(term);
    if (worthwhile && reuse(term, place)) return;
    const std::size_t strict = term.strict_count();
    for (const Term operand : term.operands().first(strict)) visit(operand);
    if (term.is(Kind::Let)) numbers_.define(term.binders()[0], term[0]);
    for (const Term region : term.operands().subspan(strict))
      statement(region, term.is(Kind::Let) ? term : Term());
    if (worthwhile) offer(term, {.work = term, .place = place});
  }

  Graph& graph_;
  ValueNumbers numbers_;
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
