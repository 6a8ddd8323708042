#include "api/session.hpp"
#include "explain/warnings.hpp"

namespace rewrite::inline v1 {

Result check(const Job& job) {
  return perform(job, [](Session& session) {
    PlanRequest request = session.request(Goal::Print);
    request.modes.fast_math = true;
    session.warnings = warnings_about(rules_of(session.program, request.own_files, request));
    return "";
  });
}

}  // namespace rewrite::inline v1
