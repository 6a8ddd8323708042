#include "api/session.hpp"

namespace rewrite::inline v1 {

Result check(const Job& job) {
  return perform(job, [](Session& /*loaded*/) { return ""; });
}

}  // namespace rewrite::inline v1
