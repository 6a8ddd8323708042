#include <algorithm>

#include "api/awaited_options.hpp"
#include "support/utf8.hpp"

namespace rewrite {
namespace {

Map<const Rule*, std::string> phases_by_rule(Session& session) {
  Map<const Rule*, std::string> phases;
  for (const Step& step : session.plan(Goal::Explain).steps) {
    for (const Rule* rule : step.rules) phases[rule] += (phases.contains(rule) ? ", " : "") + step.phase.name;
  }
  for (const auto& [rule, options] : awaited_options(session))
    phases.try_emplace(rule, fmt::format("(needs {})", options));
  return phases;
}

std::string table_of_rules(Session& session) {
  const Map<const Rule*, std::string> phases = phases_by_rule(session);
  std::vector<std::array<std::string, 4>> rows{{"RULE", "KIND", "SOURCE", "PHASES"}};
  for (const Rule& rule : session.program.rules) {
    const Location location = session.program.sources.locate(rule.position);
    const std::filesystem::path file = location.file;
    const auto found = phases.find(&rule);
    rows.push_back({std::string(rule.name.text()), std::string(rule.keyword()),
                    fmt::format("{}:{}", (rule.origin == Origin::Library ? file.filename() : file).string(),
                                location.line),
                    found != phases.end() ? found->second : "(none)"});
  }
  std::array<std::size_t, 3> widths{};
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < widths.size(); ++i) widths[i] = std::max(widths[i], count_characters(row[i]));
  }
  std::string text;
  for (const auto& [name, kind, source, in_phases] : rows) {
    text += fmt::format("{:{}}  {:{}}  {:{}}  {}\n", name, widths[0], kind, widths[1], source, widths[2],
                        in_phases);
  }
  return text;
}

}  // namespace

Result v1::list_rules(const Job& job) { return perform(job, table_of_rules); }

}  // namespace rewrite
