#include "egraph/proof/genealogy.hpp"

#include <stdexcept>

#include "support/stack.hpp"

namespace rewrite::egraph {

using Cause = History::Link::Cause;

Genealogy::Genealogy(const Ledger& ledger)
    : ledger_(ledger), history_(ledger.history), roots_(history_.vertices.size()), next_(roots_.size()) {
  for (Vertex vertex = 0; vertex < roots_.size(); ++vertex) {
    const History::Time linked = history_.vertices[vertex].linked;
    const Vertex root = roots_[vertex] =
        linked == History::never ? vertex : roots_[history_.links[linked].parent];
    if (root != vertex) next_[vertex] = std::exchange(next_[root], vertex);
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

Slice<History::Vertex> Genealogy::twins(const Node& wanted, Vertex owner) {
  if (indexed_.insert(roots_[owner]).second) {
    for (Vertex each = roots_[owner]; each != 0; each = next_[each])
      twins_[final_form(node(each))].push_back(each);
  }
  return twins_.at(final_form(wanted));
}

History::Vertex Genealogy::locate(const Node& wanted, Vertex owner) {
  const Slice<Vertex> all = twins(wanted, owner);
  if (all.size() == 1) return all[0];
  std::pair earliest{History::never, Vertex()};
  for (const Vertex each : all) {
    History::Time time = meeting(each, owner);
    for (std::size_t i = 0; i < 3 && time <= earliest.first; ++i)
      time = std::max(time, meeting(founder(node(each).operands()[i]), founder(wanted.operands()[i])));
    earliest = std::min(earliest, {time, each});
  }
  return earliest.second;
}

History::Vertex Genealogy::locate(const Ledger::Firing& firing, Slot slot, Vertex owner) {
  const Node& pattern = firing.law->nodes[slot];
  if (pattern.op == no_operator) return owner;
  return locate(pattern.mapped([&](Slot operand) { return firing.slots[operand]; }), owner);
}

History::Vertex Genealogy::locate_specimen(Specimens::Id id) {
  const auto& [owner, parts] = ledger_.specimens[id];
  return locate(parts.mapped([&](Specimens::Id each) { return ledger_.specimens[each].owner; }),
                founder(owner));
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
  if (link.cause == Cause::Firing) return moves_[time] = move_of(link.detail, link.other);
  const Node& shared = history_.congruent[link.detail];
  return moves_[time] = {0, locate(shared, link.one), locate(shared, link.other)};
}

Genealogy::Move Genealogy::move_of(Ledger::FiringId id, Vertex result) {
  const Ledger::Firing firing = ledger_[id];
  if (firing.law == nullptr) return {id, locate_specimen(firing.slots[0]), locate_specimen(firing.slots[1])};
  return {id, locate(firing, Query::root, founder(firing.slots[Query::root])),
          locate(firing, firing.law->result, result)};
}

Genealogy::Move Genealogy::replacement_of(History::Time time) {
  const History::Link& link = history_.links[time];
  for (const Ledger::FiringId id : ledger_.replacements()) {
    const Ledger::Firing firing = ledger_[id];
    const Vertex matched = founder(firing.slots[Query::root]);
    const Vertex result = founder(firing.slots[firing.law->result]);
    if (roots_[matched] == roots_[link.one] && meeting(matched, link.one) <= time &&
        meeting(result, link.other) <= time)
      return move_of(id, result);
  }
  throw std::logic_error("a proof needs a merge that no rule made");
}

}  // namespace rewrite::egraph
