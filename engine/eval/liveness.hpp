#pragma once

#include <optional>
#include <span>
#include <vector>

#include "ir/term.hpp"

namespace rewrite::eval {

// What a function still has to run at some point: perhaps these terms, and then the rest.
struct Future {
  std::span<const Term> terms;
  const Future* rest = nullptr;
};

// The region `term[index]`, and then `rest` if the region can give a value.
Future region_then(Term term, std::size_t index, const Future* rest);

// Says whether a variable may be read again. It asks the free variables of the terms that are still to run,
// and follows their jumps. Each answer takes bounded work, past which it is a safe "yes".
class Liveness {
 public:
  // A variable, and where it was bound.
  struct Scope {
    Term variable;
    const Future* end = nullptr;   // what runs after its scope
    std::size_t outer_labels = 0;  // a jump to one of these leaves its scope
  };

  Scope scope_of(Term variable, const Future* end) const { return {variable, end, labels_.size()}; }

  // `target` is what a jump to the label runs.
  void enter(Term label, Future target) { labels_.push_back({label, target}); }
  void leave();
  // From here on anything may jump to the label, as it has been used as a value.
  void escape(Term label);

  // With a component, whether that component of the tuple may be read again.
  bool is_live(const Scope& scope, const Future* future, std::optional<std::size_t> component = {}) const;

 private:
  struct Label {
    Term label;
    Future target;
  };
  class Query;

  std::vector<Label> labels_;
  std::vector<std::size_t> escaped_;
};

}  // namespace rewrite::eval
