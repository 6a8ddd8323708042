#include "egraph/terms/specimens.hpp"

#include "support/stack.hpp"

namespace rewrite::egraph {

Specimens::Id Specimens::behind(Tables::Column column, ClassId id, Tables& tables) {
  if (id == no_class) return none;
  if (const auto known = known_.find({column, id}); known != known_.end()) return known->second;
  check_stack();
  // A class may have learnt from itself, round a cycle. The inner use then gets its first term.
  known_[{column, id}] = add(id, {});
  const Node node =
      tables.origin(column, id).mapped([&](ClassId operand) { return behind(column, operand, tables); });
  return known_[{column, id}] = add(id, node);
}

}  // namespace rewrite::egraph
