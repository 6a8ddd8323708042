#include "rule/recursion.hpp"

#include <algorithm>

namespace rewrite {

const Function* Recursion::first_among(Slice<const Function*> called) {
  const auto found =
      std::ranges::find_if(called, [&](const Function* callee) { return leads_back(*callee); });
  return found != called.end() ? *found : nullptr;
}

bool Recursion::leads_back(const Function& callee) {
  if (definition_ == nullptr || &callee == definition_) return &callee == definition_;
  if (callee.declaration->is_library() && !definition_->declaration->is_library()) return false;
  if (const auto known = known_.find(&callee); known != known_.end()) return known->second;

  Set<const Function*> seen{&callee};
  for (std::vector<const Function*> open{&callee}; !open.empty() && !seen.contains(definition_);) {
    const Function* next = open.back();
    open.pop_back();
    for (const Term meaning : {next->body, next->stage}) {
      for (const Function* inner : meaning ? callees(meaning) : std::vector<Function*>()) {
        if (seen.insert(inner).second) open.push_back(inner);
      }
    }
  }
  return known_[&callee] = seen.contains(definition_);
}

}  // namespace rewrite
