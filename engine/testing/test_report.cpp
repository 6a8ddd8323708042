#include "testing/test_report.hpp"

#include <algorithm>

#include "support/error.hpp"

namespace rewrite {

std::size_t TestReport::count(Verdict::Outcome outcome) const {
  return static_cast<std::size_t>(std::ranges::count(verdicts, outcome, &Verdict::outcome));
}

std::string to_text(const TestReport& report, const Sources& sources) {
  std::string text;
  for (const Verdict& verdict : report.verdicts) {
    if (verdict.subject >= Verdict::Subject::Rule && !verdict.failed())
      text += fmt::format("{}: {}\n", verdict.title(), verdict.summary);
  }
  for (const Rule* rule : report.unfired)
    text += fmt::format("{}: no test fires \"{}\"\n", sources.describe(rule->position), rule->name.text());
  for (const Verdict& verdict : report.verdicts) {
    if (!verdict.failed()) continue;
    text += fmt::format("{}: error: {} failed: {}\n{}", sources.describe(verdict.position), verdict.title(),
                        verdict.summary, verdict.details);
  }
  for (const std::string& remark : report.remarks) text += remark + "\n";
  const auto rules_with = [&](Verdict::Outcome outcome) {
    return std::ranges::count_if(report.verdicts, [&](const Verdict& verdict) {
      const bool is_rule =
          verdict.subject == Verdict::Subject::Rule || verdict.subject == Verdict::Subject::Infer;
      return is_rule && verdict.outcome == outcome;
    });
  };
  const auto proved = rules_with(Verdict::Outcome::Proved);
  const auto tested = rules_with(Verdict::Outcome::Tested);
  const auto unchecked = rules_with(Verdict::Outcome::NotChecked);
  const auto idle = rules_with(Verdict::Outcome::NeverApplies);
  if (proved + tested + unchecked + idle > 0) {
    text += fmt::format("rules: {} proved, {} tested, {} not checked{}\n", proved, tested, unchecked,
                        idle > 0 ? fmt::format(", {} never applied", idle) : "");
  }
  const std::size_t failed = report.count(Verdict::Outcome::Failed);
  return text + fmt::format("{} passed, {} failed\n", report.verdicts.size() - failed, failed);
}

}  // namespace rewrite
