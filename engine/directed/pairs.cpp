#include "directed/pairs.hpp"

#include <algorithm>
#include <ranges>

#include "directed/region.hpp"
#include "ir/substitute.hpp"
#include "support/stack.hpp"

namespace rewrite {
namespace {

// Of the earlier terms with its key, a term is tried with only the nearest.
constexpr std::size_t most_partners_tried = 8;

class Pairer {
 public:
  Pairer(Graph& graph, Scope& scope, Slice<PairRule> rules, const PairFirer& fire)
      : graph_(graph), scope_(scope), rules_(rules), fire_(fire) {}
  Pairer(const Pairer&) = delete;
  Pairer& operator=(const Pairer&) = delete;
  ~Pairer() {
    for (const Term variable : entered_) scope_.forget(variable);
  }

  Term visit(Term term) {
    if (term.is_atom()) return term;
    check_stack();
    Terms operands;
    for (const Term operand : term.operands()) {
      const bool starts_region = operands.size() >= term.strict_count() && !is_step(term);
      operands.push_back(visit(starts_region ? with_pairs(operand) : operand));
    }
    return graph_.with_operands(term, operands);
  }

 private:
  using Index = Region::Index;
  struct Key {
    const PairRule* rule;
    std::size_t half;
    std::uint64_t hash;

    Key other_half() const { return {rule, 1 - half, hash}; }
    friend bool operator==(const Key&, const Key&) = default;
    friend std::size_t hash_value(const Key& key) {
      return key.hash + std::bit_cast<std::size_t>(key.rule) + key.half;
    }
  };

  SmallVector<Key> keys_of(Term term) const {
    SmallVector<Key> keys;
    for (const PairRule& rule : rules_) {
      for (const std::size_t half : {1U, 0U}) {
        if (const auto hash = rule.key(half, term, scope_)) keys.push_back({&rule, half, *hash});
      }
    }
    return keys;
  }

  void enter(Term variable, Term value) {
    scope_.enter(variable, {value});
    entered_.push_back(variable);
  }

  Term with_pairs(Term body) {
    Map<Key, int> counts;
    Terms found;
    Region::survey(body, [&](Term term) {
      if (term.is(Kind::Let)) return enter(term.binders()[0], term[0]);
      const SmallVector<Key> keys = keys_of(term);
      for (const Key& key : keys) ++counts[key];
      if (!keys.empty()) found.push_back(term);
    });
    Set<Term> wanted;
    for (const Term term : found.size() > 1 ? found : Terms()) {
      const SmallVector<Key> keys = keys_of(term);
      const auto has_partner = [&](const Key& key) {
        return counts[key.other_half()] > std::ranges::count(keys, key.other_half());
      };
      if (std::ranges::any_of(keys, has_partner)) wanted.insert(term);
    }
    if (wanted.empty()) return body;
    Region region(graph_, body, [&](Term term) { return wanted.contains(term); });
    return pair_up(region) ? region.to_term() : body;
  }

  bool pair_up(Region& region) {
    Map<Key, std::vector<Index>> waiting;
    bool has_fired = false;
    for (Index later = 0; later < region.size(); ++later) {
      if (!region.value(later)) continue;
      enter(region.variable(later), region.value(later));
      const SmallVector<Key> keys = keys_of(region.value(later));
      const auto finds_partner = [&](const Key& key) {
        std::vector<Index>& others = waiting[key.other_half()];
        while (!others.empty() && !region.value(others.back())) others.pop_back();
        return std::ranges::any_of(others | std::views::reverse | std::views::take(most_partners_tried),
                                   [&](Index earlier) { return merge(region, earlier, later, key); });
      };
      if (std::ranges::any_of(keys, finds_partner)) {
        has_fired = true;
        continue;
      }
      for (const Key& key : keys) waiting[key].push_back(later);
    }
    return has_fired;
  }

  // `key` says which half of which rule the later term is to match.
  bool merge(Region& region, Index earlier, Index later, const Key& key) {
    const Term first = region.value(earlier);
    const Term second = region.value(later);
    const Term variable = region.variable(earlier);
    const bool is_dependent = first && second.uses(variable).any;
    if (!first || is_dependent != key.rule->is_dependent || (is_dependent && key.half == 0)) return false;
    const auto moved = region.way_up(earlier, later);
    if (!moved) return false;

    const Position at = first.position();
    Term pair = key.half == 1 ? graph_.tuple({first, second}, at) : graph_.tuple({second, first}, at);
    if (is_dependent) {
      const Term own = graph_.fresh(variable);
      pair =
          graph_.let(own, first, graph_.tuple({own, substitute(graph_, second, {variable}, {own})}, at), at);
    }
    Term both = fire_(*key.rule->rule, pair);
    if (!both) return false;
    if (key.half == 0) {
      const Term swapped = graph_.variable_for(both, Symbol("both"));
      both = graph_.let(swapped, both, graph_.tuple({graph_.get(swapped, 1), graph_.get(swapped, 0)}), at);
    }
    scope_.forget(variable);
    scope_.forget(region.variable(later));
    region.merge(earlier, later, *moved, both);
    return true;
  }

  Graph& graph_;
  Scope& scope_;
  Slice<PairRule> rules_;
  const PairFirer& fire_;
  std::vector<Term> entered_;
};

}  // namespace

Term rewrite_pairs(Graph& graph, Scope& scope, Slice<PairRule> rules, Term lambda, const PairFirer& fire) {
  return Pairer(graph, scope, rules, fire).visit(lambda);
}

}  // namespace rewrite
