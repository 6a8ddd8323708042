#include "api/session.hpp"

namespace rewrite::inline v1 {

Result optimise(const Job& job, const std::string& until) {
  return perform(job, [&](Session& session) {
    const std::vector<Function*> roots = session.exported();
    session.optimise(roots, Goal::Print, until);
    return session.print(roots);
  });
}

}  // namespace rewrite::inline v1
