#pragma once

#include <vector>

#include "egraph/terms/tables.hpp"

namespace rewrite::egraph {

// Particular terms of classes, noted for proofs. A rule fires on classes, but its guard holds by virtue of
// one member, and a substitution copies one member. Which that is changes as the e-graph grows.
class Specimens {
 public:
  using Id = std::uint32_t;
  static constexpr Id none = 0;

  struct Specimen {
    ClassId owner = no_class;
    // Its operands are specimens. With no operator it is what the rule has in the slot `node.first`, or
    // without a slot the first term that the class had.
    Node node;
  };

  Id add(ClassId owner, const Node& node) {
    all_.push_back({owner, node});
    return static_cast<Id>(all_.size() - 1);
  }
  Id in_slot(ClassId owner, std::uint32_t slot) { return add(owner, {.first = slot}); }
  // The term from which a table has what it knows of the class.
  Id behind(Tables::Column column, ClassId id, Tables& tables);
  // To be called when the tables have been updated.
  void forget() { known_.clear(); }

  const Specimen& operator[](Id id) const { return all_[id]; }

 private:
  LargeVector<Specimen> all_{Specimen()};
  Map<std::pair<Tables::Column, ClassId>, Id> known_;
};

}  // namespace rewrite::egraph
