#pragma once

#include <deque>
#include <vector>

#include "egraph/rules/right_side.hpp"
#include "egraph/terms/specimens.hpp"

namespace rewrite::egraph {

// Both sides of a rule at one shape, as a proof needs them.
struct Law {
  Law(const CompiledRule& compiled, const Shape& shape, const RightSide& side, Slice<const Formula*> guard);

  const CompiledRule* rule;
  // By slot. The operands are slots, of which those that a repeated variable ties are one. A slot that is
  // taken whole has no operator.
  std::vector<Node> nodes;
  std::vector<Slot> leaders;    // by slot: that one
  std::vector<Slot> variables;  // the slots of the left side that are taken whole
  Slot result;
  std::vector<std::pair<Slot, Slot>> substitutions;  // the slot of each result, and that of its specimen
  std::vector<std::pair<Slot, Type>> evaluations;    // the slot of each `$eval`
  bool minds_variables;                              // it looks at the free variables of what it matches
  bool is_plain;                                     // it holds of any terms, wherever they stand
};

// The firings behind the links of an e-graph's History.
class Ledger {
 public:
  using FiringId = std::uint32_t;

  struct Firing {
    const Law* law;        // null for a change of level, which only renames variables
    const ClassId* slots;  // of a change of level, the specimens before and after it
    Specimens::Id specimen(Slot slot) const {
      return law->is_plain ? Specimens::none : slots[law->nodes.size() + slot];
    }
  };

  explicit Ledger(TermGraph& source) : history(source.graph.keep_history()), source_(source) {}

  std::uint32_t add_law(Law law);
  // Of a batch whose right sides have just been added. `formulas` are those of the guard and of each `$eval`.
  void record(std::uint32_t law, Batch& batch, Batch::Rows news, Batch::Rows one_way,
              Slice<const Formula*> formulas, Calculator& calculator, Tables& tables);
  // Of the latest link.
  void record_renaming(Specimens::Id before, Specimens::Id after);

  Firing operator[](FiringId id) const;
  const std::deque<Law>& laws() const { return laws_; }
  // Their classes are merged later, if at all, and the link does not say why. See Note [Traps].
  const std::vector<FiringId>& replacements() const { return replacements_; }

  History& history;
  Specimens specimens;

 private:
  Specimens::Id specimen_of(Term constant, ClassId owner);

  TermGraph& source_;
  std::deque<Law> laws_;
  LargeVector<std::uint32_t> cells_;  // for each firing: its law, its slots, and perhaps their specimens
  std::vector<FiringId> replacements_;
};

}  // namespace rewrite::egraph
