#include "api/check.hpp"

#include <algorithm>

#include "api/prove.hpp"
#include "explain/warnings.hpp"

namespace rewrite {

void check_loaded(Session& session) {
  PlanRequest request = session.request(Goal::Print);
  request.modes.fast_math = true;
  std::ranges::copy(warnings_about(rules_of(session.program, request.own_files, request)),
                    std::back_inserter(session.warnings));
  goals_of(session);
  // A `gdef` is derived only where its function is needed.
  std::vector<Function*> written = session.exported();
  std::erase_if(written, [](const Function* function) { return function->declaration->form == nullptr; });
  session.derive(written);
}

Result v1::check(const Job& job) {
  return perform(job, [](Session& session) {
    check_loaded(session);
    return "";
  });
}

}  // namespace rewrite
