#pragma once

#include "ir/function.hpp"
#include "support/containers.hpp"

namespace rewrite {

// A rule never fires inside a definition that its right side calls, which would then call itself for ever.
class Recursion {
 public:
  // The definition that is being rewritten may be null.
  explicit Recursion(const Function* definition) : definition_(definition) {}

  // The first of the functions whose call would reach that definition, or null.
  const Function* first_among(Slice<const Function*> called);

 private:
  bool leads_back(const Function& callee);

  const Function* definition_;
  Map<const Function*, bool> known_;
};

}  // namespace rewrite
