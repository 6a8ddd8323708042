#include "egraph/core/trie.hpp"

#include <algorithm>
#include <optional>

namespace rewrite::egraph {

using Order = ClassIndex::Order;

// Turns one left side into steps, and follows or adds them from the root.
class Trie::Path {
 public:
  Path(Trie& trie, const FlatRule& rule) : trie_(trie), rule_(rule), bound_(rule.variables + 1, unbound) {}

  Exit walk() {
    pending_.push_back({rule_.left.root, 0});
    while (!pending_.empty()) {
      const auto next =
          std::ranges::max_element(pending_, {}, [&](Pending each) { return selectivity(each); });
      const Pending chosen = *next;
      pending_.erase(next);
      match(chosen);
    }
    return {state_, {bound_.begin() + 1, bound_.end()}};
  }

 private:
  // No variable is ever in the root's register.
  static constexpr Register unbound = 0;

  // A node of the pattern whose class is in a register, and has not been scanned yet.
  struct Pending {
    FlatRule::Slot slot;
    Register source;
  };

  bool is_bound(FlatRule::Slot slot) const { return !rule_.is_node(slot) && bound_[slot] != unbound; }

  // Nodes that can only fail go before those that multiply the partial matches.
  int selectivity(Pending pending) const {
    const Node& node = rule_.node_at(rule_.left, pending.slot);
    const auto known = [&](FlatRule::Slot slot) { return slot == no_class || is_bound(slot); };
    if (node.op == pair_operator || (known(node.first) && known(node.second))) return 2;
    return is_bound(node.first) || is_bound(node.second) ? 1 : 0;
  }

  void match(Pending pending) {
    const Node& node = rule_.node_at(rule_.left, pending.slot);
    Scan wanted{.source = pending.source};
    if (is_bound(node.first)) {
      wanted = {.source = pending.source, .order = Order::First, .key = bound_[node.first]};
    } else if (is_bound(node.second)) {
      wanted = {.source = pending.source, .order = Order::Second, .key = bound_[node.second]};
    }
    const Register operands = trie_.states_[state_].next_free;
    scan(wanted, node.op);
    if (wanted.order != Order::First) receive(node.first, operands);
    if (wanted.order != Order::Second) receive(node.second, operands + 1);
  }

  void receive(FlatRule::Slot slot, Register source) {
    if (slot == no_class) return;
    if (rule_.is_node(slot)) {
      pending_.push_back({slot, source});
    } else if (is_bound(slot)) {
      compare(bound_[slot], source);
    } else {
      bound_[slot] = source;
    }
  }

  void scan(const Scan& wanted, Operator op) {
    if (last_scan_) trie_.states_[last_scan_->first].scans[last_scan_->second].is_last = false;
    trie_.orders_[static_cast<std::size_t>(wanted.order)] = true;

    std::vector<Scan>& scans = trie_.states_[state_].scans;
    auto found = std::ranges::find_if(scans, [&](const Scan& each) {
      return each.source == wanted.source && each.order == wanted.order && each.key == wanted.key;
    });
    if (found == scans.end()) found = scans.insert(found, wanted);
    last_scan_ = {state_, found - scans.begin()};

    const auto edge = std::ranges::lower_bound(found->edges, op, {}, &Edge::op);
    if (edge != found->edges.end() && edge->op == op) {
      state_ = edge->target;
      return;
    }
    found->operators |= ClassIndex::bit(op);
    found->edges.insert(edge, {op, static_cast<StateId>(trie_.states_.size())});
    state_ = trie_.add_state(state_, trie_.states_[state_].next_free + 2);
  }

  void compare(Register one, Register other) {
    State& state = trie_.states_[state_];
    for (const Comparison& each : state.comparisons) {
      if (each.one != one || each.other != other) continue;
      state_ = each.target;
      return;
    }
    state.comparisons.push_back({one, other, static_cast<StateId>(trie_.states_.size())});
    state_ = trie_.add_state(state_, state.next_free);
  }

  Trie& trie_;
  const FlatRule& rule_;
  std::vector<Register> bound_;  // by slot
  std::vector<Pending> pending_;
  StateId state_ = root;
  std::optional<std::pair<StateId, std::size_t>> last_scan_;
};

Trie::Exit Trie::add(RuleId id, const FlatRule& rule) {
  Exit exit = Path(*this, rule).walk();
  states_[exit.state].matched.push_back(id);
  return exit;
}

Trie::StateId Trie::add_state(StateId parent, Register next_free) {
  states_.push_back({.next_free = next_free, .parent = parent});
  register_count_ = std::max(register_count_, next_free);
  return static_cast<StateId>(states_.size() - 1);
}

}  // namespace rewrite::egraph
