#include "api/awaited_options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace rewrite {

Map<const Rule*, std::string> awaited_options(Session& session) {
  const PlanRequest given = session.request(Goal::Explain);
  PlanRequest request = given;
  request.modes.fast_math = request.modes.parallel = true;
  Map<const Rule*, std::string> awaited;
  for (const Step& step : make_plan(session.program, session.pipeline(), request).steps) {
    for (const Rule* rule : step.rules) {
      std::vector<std::string_view> options;
      if ((rule->fast_math || step.phase.when.fast_math) && !given.enables(*rule))
        options.emplace_back("--fast-math");
      if (step.phase.when.parallel && !session.job.parallel) options.emplace_back("--parallel");
      if (!options.empty()) awaited.try_emplace(rule, fmt::to_string(fmt::join(options, " and ")));
    }
  }
  return awaited;
}

}  // namespace rewrite
