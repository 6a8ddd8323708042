#pragma once

#include <optional>

#include "egraph/core/class_index.hpp"
#include "egraph/rules/shape.hpp"

namespace rewrite::egraph {

// Decides whether what the patterns of a `:with` have matched is elsewhere than the root, and in scope there.
// Levels do not tell: the variables of two `lam`s side by side are the same nodes.
class Company {
 public:
  Company(const TermGraph& source, Tables& tables, const ClassIndex& index)
      : source_(source), tables_(tables), index_(index) {}

  bool is_kept(const Query& query, Slots slots);
  // To be called when the tables have been updated.
  void forget() { binders_around_.reset(); }

 private:
  using Place = std::pair<ClassId, Level>;

  bool share_binder(ClassId one, ClassId other, Level level);
  void mark(ClassId id, Level level, std::uint32_t binder);

  const TermGraph& source_;
  Tables& tables_;
  const ClassIndex& index_;
  // The binders of each level that a class stands under, as indices of members in rising order.
  std::optional<Map<Place, SmallVector<std::uint32_t, 2>>> binders_around_;
};

}  // namespace rewrite::egraph
