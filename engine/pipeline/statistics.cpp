#include "pipeline/statistics.hpp"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

namespace rewrite {
namespace {

using Json = nlohmann::json;

// The sum stops for the first limit that any part met.
void accumulate(std::optional<SaturationReport>& sum, const SaturationReport& report) {
  if (!sum) sum.emplace();
  sum->iterations += report.iterations;
  sum->nodes += report.nodes;
  sum->classes += report.classes;
  if (sum->stop == Stop::Saturated) sum->stop = report.stop;
  sum->extraction = std::max(sum->extraction, report.extraction);
}

void add_saturation(Json& object, const std::optional<SaturationReport>& report) {
  if (!report) return;
  object["iterations"] = report->iterations;
  object["nodes"] = report->nodes;
  object["classes"] = report->classes;
  object["stop"] = spelling(report->stop);
  if (report->extraction != Extraction::None) object["extraction"] = spelling(report->extraction);
}

Json describe_system(const ConstraintSystem& system) {
  Json degrees = Json::array();
  for (const auto& constraint : system.constraints) degrees.push_back(constraint.degree);
  return {{"name", system.function->name.text()},
          {"degrees", std::move(degrees)},
          {"degree", system.degree()},
          {"multiplications", system.multiplications},
          {"multiplications_by_constants", system.by_constants}};
}

}  // namespace

void Statistics::fired(const Rule& rule, Term /*before*/, Term /*after*/) {
  if (current_ != nullptr) ++current_->rules[&rule].fired;
}

void Statistics::fired_often(const Rule& rule, std::int64_t count) {
  if (current_ != nullptr) current_->rules[&rule].fired += count;
}

void Statistics::tried(const Rule& rule, std::int64_t matches, double seconds) {
  if (current_ == nullptr) return;
  RuleWork& work = current_->rules[&rule];
  work.matches += matches;
  work.seconds += seconds;
}

void Statistics::entering(const Step& step, const Function* /*function*/) {
  const auto found = std::ranges::find(phases_, step.phase.name, &PhaseWork::name);
  current_ = found != phases_.end() ? &*found : &phases_.emplace_back(PhaseWork{step.phase.name});
  step_ = Stopwatch();
}

void Statistics::left(const Step& /*step*/, const Function* /*function*/, Term /*before*/) {
  current_->seconds += step_.seconds();
  current_ = nullptr;
}

void Statistics::saturated(const SaturationReport& report) {
  accumulate(saturation_, report);
  if (current_ != nullptr) accumulate(current_->saturation, report);
}

std::string Statistics::to_json(const Sources& sources, Slice<ConstraintSystem> systems) const {
  std::map<std::string, std::int64_t> fired;
  Json phases = Json::array();
  for (const PhaseWork& phase : phases_) {
    std::vector<std::pair<const Rule*, RuleWork>> busiest(phase.rules.begin(), phase.rules.end());
    std::ranges::sort(busiest, {}, [](const auto& entry) {
      return std::tuple(-entry.second.matches, -entry.second.fired, entry.first->position);
    });
    Json rules = Json::array();
    for (const auto& [rule, work] : busiest) {
      if (work.fired > 0) fired[std::string(rule->name.text())] += work.fired;
      rules.push_back({{"name", rule->name.text()},
                       {"position", sources.describe(rule->position)},
                       {"matches", work.matches},
                       {"firings", work.fired},
                       {"seconds", work.seconds}});
    }
    phases.push_back({{"name", phase.name}, {"seconds", phase.seconds}, {"rules", std::move(rules)}});
    add_saturation(phases.back(), phase.saturation);
  }
  Json all{{"seconds", whole_.seconds()}, {"fired", fired}, {"phases", std::move(phases)}};
  add_saturation(all, saturation_);
  for (const ConstraintSystem& system : systems) all["constraints"].push_back(describe_system(system));
  return all.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace rewrite
