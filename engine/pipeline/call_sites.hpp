#pragma once

#include <functional>
#include <vector>

#include "ir/function.hpp"

namespace rewrite {

// A use of a function, at the nearest position that is known.
struct CallSite {
  Function* function = nullptr;
  Position position;
};

// Each function that the sites reach through bodies and stages, with its first use, callers first.
// It looks inside only the functions that `enters` accepts.
std::vector<CallSite> reachable(const std::vector<CallSite>& roots,
                                const std::function<bool(const Function&)>& enters);

// The functions themselves, at their declarations.
std::vector<CallSite> sites_of(Slice<Function*> functions);
// The first use of each function or stage in a term. Those without a position get `outside`.
std::vector<CallSite> sites_in(Term term, Position outside = {});

// The program's own defs that the roots reach through one call in all, which stands under no `lam`.
std::vector<const Function*> called_once(Slice<Function*> roots);

}  // namespace rewrite
