#include "egraph/core/trie.hpp"

#include <algorithm>
#include <limits>
#include <optional>

namespace rewrite::egraph {

using Order = ClassIndex::Order;

// Turns one left side into steps, and follows or adds them from the root.
class Trie::Path {
 public:
  Path(Trie& trie, RuleId rule, const Query& query)
      : trie_(trie),
        rule_(rule),
        query_(query),
        leaders_(query.leaders()),
        atoms_of_(query.slots),
        is_asked_(query.conditions.size()),
        is_fixed_(query.slots),
        exit_{.registers = std::vector<Register>(query.slots, unbound)} {
    for (const auto& [owner, node] : query.atoms)
      atoms_of_[leaders_[owner]].push_back(node.mapped([&](Slot slot) { return leaders_[slot]; }));
  }

  Exit walk() {
    receive(Query::root, root_register, 0);
    while (match_next() || join_next()) ask_conditions();
    exit_.state = state_;
    for (Slot slot = 0; slot < query_.slots; ++slot) exit_.registers[slot] = exit_.registers[leaders_[slot]];
    return std::move(exit_);
  }

 private:
  static constexpr Register unbound = 0;

  // A node of the pattern whose class is in a register, and has not been scanned yet.
  struct Pending {
    Node node;
    Register source;
    int depth;
  };

  bool is_bound(Slot slot) const { return exit_.registers[slot] != unbound; }

  // Nodes that can only fail go before those that multiply the partial matches.
  int selectivity(Pending pending) const {
    const Node& node = pending.node;
    const auto known = [&](Slot slot) { return slot == no_class || is_bound(slot); };
    if (node.op == pair_operator || std::ranges::all_of(node.operands(), known)) return 3;
    if (is_bound(node.first) || is_bound(node.second)) return 2;
    return node.second == no_class ? 1 : 0;
  }

  bool match_next() {
    if (pending_.empty()) return false;
    const auto next = std::ranges::max_element(pending_, {}, [&](Pending each) { return selectivity(each); });
    const Pending chosen = *next;
    pending_.erase(next);
    match(chosen);
    return true;
  }

  // A node whose operands are all known has one match at most. Otherwise a shared variable narrows the
  // search more than a literal, which every candidate may have.
  int narrowness(const Node& node) const {
    int score = 0;
    bool is_whole = true;
    for (const Slot slot : node.operands()) {
      if (is_bound(slot)) score += is_fixed_[slot] ? 1 : 4;
      is_whole = is_whole && (slot == no_class || is_bound(slot));
    }
    return is_whole ? 16 : score;
  }

  // Climbs from what is known to a node whose class is not.
  bool join_next() {
    Slot owner = no_class;
    for (Slot slot = Query::root; slot < query_.slots; ++slot) {
      if (is_bound(slot) || atoms_of_[slot].empty()) continue;
      if (owner == no_class || narrowness(atoms_of_[slot].back()) > narrowness(atoms_of_[owner].back()))
        owner = slot;
    }
    if (owner == no_class) return false;
    const Node node = atoms_of_[owner].back();
    atoms_of_[owner].pop_back();
    is_fixed_[owner] =
        std::ranges::all_of(node.operands(), [&](Slot slot) { return slot == no_class || is_fixed_[slot]; });

    const JoinIndex::Key key{node.op, {is_bound(node.first), is_bound(node.second), is_bound(node.third)}};
    std::vector<JoinIndex::Key>& keys = trie_.join_keys_;
    const auto index = static_cast<std::size_t>(std::ranges::find(keys, key) - keys.begin());
    if (index == keys.size()) keys.push_back(key);
    note_scan();
    const Register free = trie_.states_[state_].next_free;
    trie_.states_[state_].joins.push_back({index,
                                           node.mapped([&](Slot slot) { return exit_.registers[slot]; }),
                                           static_cast<StateId>(trie_.states_.size())});
    state_ = trie_.add_state(state_, free + 4);
    exit_.height = std::numeric_limits<int>::max();
    for (Register i = 0; i < key.is_given.size(); ++i) {
      if (!key.is_given[i]) receive(node.operands()[i], free + i, 0);
    }
    receive(owner, free + 3, 0);
    return true;
  }

  void match(Pending pending) {
    const Node& node = pending.node;
    Scan wanted{.source = pending.source};
    // The class of a pair has one node, so there is nothing to search it for.
    if (node.op != pair_operator && is_bound(node.first)) {
      wanted = {.source = pending.source, .order = Order::First, .key = exit_.registers[node.first]};
    } else if (node.op != pair_operator && is_bound(node.second)) {
      wanted = {.source = pending.source, .order = Order::Second, .key = exit_.registers[node.second]};
    }
    const Register operands = trie_.states_[state_].next_free;
    scan(wanted, node.op);
    exit_.height = std::max(exit_.height, pending.depth);
    if (wanted.order != Order::First) receive(node.first, operands, pending.depth);
    if (wanted.order != Order::Second) receive(node.second, operands + 1, pending.depth);
    receive(node.third, operands + 2, pending.depth);
  }

  void receive(Slot slot, Register source, int depth) {
    if (slot == no_class) return;
    if (is_bound(slot)) return compare(exit_.registers[slot], source);
    exit_.registers[slot] = source;
    for (const Node& node : atoms_of_[slot]) pending_.push_back({node, source, depth + 1});
  }

  void ask_conditions() {
    for (std::uint32_t condition = 0; condition < is_asked_.size(); ++condition) {
      const auto has_value = [&](Slot slot) { return is_bound(leaders_[slot]); };
      if (is_asked_[condition] || !std::ranges::all_of(query_.conditions[condition], has_value)) continue;
      is_asked_[condition] = true;
      State& state = trie_.states_[state_];
      state.tests.push_back({rule_, condition, static_cast<StateId>(trie_.states_.size())});
      state_ = trie_.add_state(state_, state.next_free);
    }
  }

  // The steps so far are followed by one that reaches further nodes, which may be new.
  void note_scan() {
    if (last_scan_) trie_.states_[last_scan_->first].scans[last_scan_->second].is_last = false;
    for (StateId above = state_; !std::exchange(trie_.states_[above].scans_on, true);)
      above = trie_.states_[above].parent;
  }

  void scan(const Scan& wanted, Operator op) {
    note_scan();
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
    state_ = trie_.add_state(state_, trie_.states_[state_].next_free + 3);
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
  RuleId rule_;
  const Query& query_;
  std::vector<Slot> leaders_;
  std::vector<SmallVector<Node, 1>> atoms_of_;  // by slot
  std::vector<bool> is_asked_;                  // by condition
  std::vector<bool> is_fixed_;                  // by slot: it is a term without variables
  Exit exit_;
  std::vector<Pending> pending_;
  StateId state_ = root;
  std::optional<std::pair<StateId, std::size_t>> last_scan_;
};

Trie::Exit Trie::add(RuleId id, const Query& query) {
  Exit exit = Path(*this, id, query).walk();
  states_[exit.state].matched.push_back(id);
  return exit;
}

Trie::StateId Trie::add_state(StateId parent, Register next_free) {
  states_[parent].goes_on = true;
  states_.push_back({.next_free = next_free, .parent = parent});
  register_count_ = std::max(register_count_, next_free);
  return static_cast<StateId>(states_.size() - 1);
}

}  // namespace rewrite::egraph
