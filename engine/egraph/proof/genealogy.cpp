#include "egraph/proof/genealogy.hpp"

#include <stdexcept>

#include "support/stack.hpp"

namespace rewrite::egraph {

using Cause = History::Link::Cause;

Genealogy::Genealogy(const Ledger& ledger)
    : ledger_(ledger), history_(ledger.history), roots_(history_.vertices.size()), next_(roots_.size()) {
  for (Vertex vertex = 0; vertex < roots_.size(); ++vertex) {
    const History::Time linked = history_.vertices[vertex].linked;
    roots_[vertex] = linked == History::never ? vertex : roots_[history_.links[linked].parent];
  }
  for (auto vertex = static_cast<Vertex>(roots_.size()); vertex-- > 0;) {
    if (roots_[vertex] != vertex) next_[vertex] = std::exchange(next_[roots_[vertex]], vertex);
  }
}

// Links get later towards the root, so the earlier of the two is always on the way.
History::Time Genealogy::meeting(Vertex one, Vertex other) const {
  History::Time latest = 0;
  while (one != other) {
    if (history_.vertices[one].linked > history_.vertices[other].linked) std::swap(one, other);
    const History::Time linked = history_.vertices[one].linked;
    if (linked == History::never) return History::never;
    latest = linked + 1;
    one = history_.links[linked].parent;
  }
  return latest;
}

Node Genealogy::final_form(const Node& node) const {
  return node.mapped([&](ClassId id) { return roots_[founder(id)]; });
}

History::Vertex Genealogy::root_before(Vertex vertex, History::Time time) const {
  while (history_.vertices[vertex].linked < time)
    vertex = history_.links[history_.vertices[vertex].linked].parent;
  return vertex;
}

Slice<History::Vertex> Genealogy::twins(const Node& wanted, Vertex owner) {
  if (indexed_.insert(roots_[owner]).second) {
    for (Vertex each = roots_[owner]; each != 0; each = next_[each])
      twins_[final_form(node(each))].push_back(each);
  }
  return twins_.at(final_form(wanted));
}

History::Vertex Genealogy::locate(const Node& wanted, Vertex owner, History::Time time) {
  const Node then = wanted.mapped([&](ClassId id) { return root_before(founder(id), time); });
  const Vertex root = root_before(owner, time);
  const auto fits = [&](Vertex each) {
    const auto is = [&](ClassId id, Vertex leader) { return root_before(founder(id), time) == leader; };
    const Node& found = node(each);
    return found.op == wanted.op && is(found.first, then.first) && is(found.second, then.second) &&
           is(found.third, then.third) && root_before(each, time) == root;
  };
  if (fits(owner)) return owner;
  const auto [entry, is_new] = located_.try_emplace({then, root});
  if (!is_new && fits(entry->second)) return entry->second;
  // It is no older than its class and its operands.
  const Slice<Vertex> all = twins(wanted, owner);
  const auto first = std::ranges::lower_bound(all, std::max({root, then.first, then.second, then.third}));
  const auto found = std::find_if(first, all.end(), fits);
  if (found == all.end()) throw std::logic_error("a proof needs a node that the e-graph did not have");
  return entry->second = *found;
}

History::Vertex Genealogy::locate(const Ledger::Firing& firing, Slot slot, Vertex owner, History::Time time) {
  const Node& pattern = firing.law->nodes[slot];
  if (pattern.op == no_operator) return owner;
  return locate(pattern.mapped([&](Slot operand) { return firing.slots[operand]; }), owner, time);
}

Node Genealogy::root_of(Specimens::Id id) const {
  return ledger_.specimens[id].node.mapped([&](Specimens::Id each) { return ledger_.specimens[each].owner; });
}

void Genealogy::add_path(Vertex from, Vertex to, Moves& moves) {
  check_stack();
  for (History::Time after = meeting(from, to); after != 0; after = meeting(from, to)) {
    if (after == History::never) throw std::logic_error("a proof is wanted of terms that are not equal");
    const History::Time time = after - 1;
    Move move = move_of(time);
    move.is_reversed = meeting(from, move.left) > time;
    add_path(from, move.flipped().end(), moves);
    if (history_.links[time].cause != Cause::Congruence) moves.push_back(move);
    from = move.end();
  }
}

Genealogy::Move Genealogy::move_of(History::Time time) {
  if (const auto known = moves_.find(time); known != moves_.end()) return known->second;
  const History::Link& link = history_.links[time];
  if (link.cause == Cause::Unknown) return moves_[time] = replacement_of(time);
  if (link.cause == Cause::Firing) return moves_[time] = move_of(link.detail, link.other, time);
  const Node& shared = history_.congruent[link.detail];
  return moves_[time] = {0, time, locate(shared, link.one, time), locate(shared, link.other, time)};
}

Genealogy::Move Genealogy::move_of(Ledger::FiringId id, Vertex result, History::Time time) {
  const Ledger::Firing firing = ledger_[id];
  if (firing.law == nullptr)
    return {id, time, locate(root_of(firing.slots[0]), history_.links[time].one, time),
            locate(root_of(firing.slots[1]), result, time)};
  return {id, time, locate(firing, Query::root, founder(firing.slots[Query::root]), time),
          locate(firing, firing.law->result, result, time)};
}

Genealogy::Move Genealogy::replacement_of(History::Time time) {
  const History::Link& link = history_.links[time];
  for (const Ledger::FiringId id : ledger_.replacements()) {
    const Ledger::Firing firing = ledger_[id];
    const Vertex matched = founder(firing.slots[Query::root]);
    const Vertex result = founder(firing.slots[firing.law->result]);
    if (roots_[matched] == roots_[link.one] && meeting(matched, link.one) <= time &&
        meeting(result, link.other) <= time)
      return move_of(id, result, time);
  }
  throw std::logic_error("a proof needs a merge that no rule made");
}

}  // namespace rewrite::egraph
