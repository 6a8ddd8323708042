#pragma once

#include <algorithm>
#include <limits>
#include <vector>

#include "egraph/core/trie.hpp"

namespace rewrite::egraph {

constexpr Stamp never = std::numeric_limits<Stamp>::max();

// Runs a trie over an index, and hands each match to `sink.matched(rule, registers, newest)`. It asks
// `sink.holds(rule, condition, registers)` on the way, and calls `sink.stop()` once it has taken `steps`.
//
// Note [Semi-naive matching]
// A rule has been given every match whose nodes are all older than some stamp, so it wants only those with
// a node of that stamp or later. The search carries the newest stamp on its path. `since` holds, for each
// state, the earliest stamp that a rule at or below it wants; it is `never` where all of them sit out.
// The sink may raise those while the search runs.
template <class Sink>
class Search {
 public:
  Search(const Trie& trie, const ClassIndex& index, const JoinIndex& joins, const std::vector<Stamp>& since,
         Sink& sink, std::int64_t steps)
      : states_(trie.states().data()),
        index_(index),
        joins_(joins),
        since_(since.data()),
        sink_(sink),
        steps_left_(steps),
        registers_(trie.register_count()) {}

  void run() {
    const std::vector<Trie::StateId> first_states = states_by_operator();
    for (const ClassId id : index_.ids()) {
      if (since_[Trie::root] == never) return;
      registers_[Trie::root_register] = id;
      for (const Entry& entry : index_.entries(id)) {
        if (entry.node.op >= first_states.size()) break;
        const Trie::StateId state = first_states[entry.node.op];
        if (state != Trie::root) enter(state, Trie::root_register + 1, entry, 0);
      }
    }
  }

 private:
  using Entry = ClassIndex::Entry;
  using Entries = std::span<const Entry>;

  // Every node takes the first step, so that one is a table lookup.
  std::vector<Trie::StateId> states_by_operator() const {
    if (states_[Trie::root].scans.empty()) return {};
    const std::vector<Trie::Edge>& edges = states_[Trie::root].scans.front().edges;
    std::vector<Trie::StateId> table(edges.back().op + 1, Trie::root);
    for (const Trie::Edge& edge : edges) table[edge.op] = edge.target;
    return table;
  }

  [[gnu::always_inline]] void enter(Trie::StateId id, Trie::Register free, const Entry& entry, Stamp newest) {
    if (--steps_left_ == 0) [[unlikely]]
      sink_.stop();
    registers_[free] = entry.node.first;
    registers_[free + 1] = entry.node.second;
    registers_[free + 2] = entry.node.third;
    visit(id, std::max(newest, entry.stamp));
  }

  [[gnu::always_inline]] void visit(Trie::StateId id, Stamp newest) {
    const Trie::State& state = states_[id];
    const bool is_new = newest >= since_[id];
    if (is_new) {
      for (const RuleId rule : state.matched) sink_.matched(rule, registers_.data(), newest);
    }
    if (is_new ? state.goes_on : state.scans_on) descend(id, newest);
  }

  void descend(Trie::StateId id, Stamp newest) {
    const Trie::State& state = states_[id];
    const Stamp since = since_[id];
    if (since == never) return;
    for (const Trie::Comparison& comparison : state.comparisons) {
      if (registers_[comparison.one] == registers_[comparison.other]) visit(comparison.target, newest);
    }
    for (const auto [rule, condition, target] : state.tests) {
      const bool is_wanted =
          newest >= since_[target] || (since_[target] != never && states_[target].scans_on);
      if (is_wanted && sink_.holds(rule, condition, registers_.data())) visit(target, newest);
    }
    for (const Trie::Scan& scan : state.scans) {
      const ClassIndex::Class& source = index_[registers_[scan.source]];
      if ((source.operators & scan.operators) == 0) continue;
      if (scan.is_last && std::max(newest, source.newest) < since) continue;
      follow_edges(scan, state.next_free, newest);
    }
    for (const Trie::Join& join : state.joins) follow_join(join, state.next_free, newest);
  }

  [[gnu::noinline]] void follow_join(const Trie::Join& join, Trie::Register free, Stamp newest) {
    const Node wanted = join.wanted.mapped([&](Trie::Register source) { return registers_[source]; });
    for (const auto& [node, owner, stamp] : joins_.find(join.key, wanted)) {
      if (since_[join.target] == never) return;
      registers_[free + 3] = owner;
      enter(join.target, free, {node, stamp}, newest);
    }
  }

  // Intersects the operators of the class with those of the edges. Both are sorted, and either may be
  // far the longer list.
  [[gnu::always_inline]] void follow_edges(const Trie::Scan& scan, Trie::Register free, Stamp newest) {
    const Entries entries = index_.entries(registers_[scan.source], scan.order);
    const Entry* entry = entries.data();
    const Entry* const end = entry + entries.size();
    const Trie::Edge* edge = scan.edges.data();
    const Trie::Edge* const last_edge = edge + scan.edges.size();
    while (entry != end) {
      edge = skip(edge, last_edge, [&](const Trie::Edge& each) { return each.op < entry->node.op; });
      if (edge == last_edge) return;
      const auto [op, target] = *edge++;
      if (since_[target] == never) continue;
      const ClassId key = scan.order == ClassIndex::Order::Any ? no_class : registers_[scan.key];
      const std::uint64_t wanted = ClassIndex::sort_key(op, key);
      const auto key_of = [&](const Entry& each) { return ClassIndex::sort_key(each.node, scan.order); };
      entry = skip(entry, end, [&](const Entry& each) { return key_of(each) < wanted; });
      for (; entry != end && key_of(*entry) == wanted; ++entry) enter(target, free, *entry, newest);
    }
  }

  // The first item that is not `before`, by a binary search without branches to mispredict.
  template <class T, class Before>
  static const T* skip(const T* first, const T* last, const Before& before) {
    if (first == last || !before(*first)) return first;
    for (auto count = last - first; count > 1; count -= count / 2) {
      first += before(first[count / 2]) ? count / 2 : 0;
    }
    return first + 1;
  }

  const Trie::State* states_;
  const ClassIndex& index_;
  const JoinIndex& joins_;
  const Stamp* since_;
  Sink& sink_;
  std::int64_t steps_left_;
  std::vector<ClassId> registers_;
};

}  // namespace rewrite::egraph
