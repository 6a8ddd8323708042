#include "testing/test_report.hpp"

#include <algorithm>
#include <map>

#include "support/error.hpp"

namespace rewrite {
namespace {

std::string title(const Verdict& verdict) {
  return fmt::format("{} \"{}\"", verdict.subject == Verdict::Subject::Test ? "test" : "rule",
                     verdict.name.text());
}

// XML has no way to write a control character.
std::string escaped_for_xml(std::string_view text) {
  std::string escaped;
  for (const char byte : text) {
    if (byte == '&' || byte == '<' || byte == '>' || byte == '"') {
      escaped += fmt::format("&#{};", int{byte});
    } else {
      escaped += byte >= 0 && byte < ' ' && byte != '\n' && byte != '\t' ? '?' : byte;
    }
  }
  return escaped;
}

std::string test_case(const Verdict& verdict, const Location& location) {
  const std::string summary = escaped_for_xml(verdict.summary);
  const std::string content =
      verdict.failed()
          ? fmt::format("<failure message=\"{}\">{}</failure>", summary, escaped_for_xml(verdict.details))
      : verdict.outcome == Verdict::Outcome::NotChecked ? fmt::format("<skipped message=\"{}\"/>", summary)
      : summary.empty()                                 ? ""
                                                        : fmt::format("<system-out>{}</system-out>", summary);
  return fmt::format(
      "    <testcase name=\"{0}\" classname=\"{1}\" file=\"{1}\" line=\"{2}\" "
      "time=\"{3:.3f}\">{4}</testcase>\n",
      escaped_for_xml(title(verdict)), escaped_for_xml(location.file), location.line, verdict.seconds,
      content);
}

}  // namespace

std::size_t TestReport::count(Verdict::Outcome outcome) const {
  return static_cast<std::size_t>(std::ranges::count(verdicts, outcome, &Verdict::outcome));
}

std::string to_text(const TestReport& report, const Sources& sources) {
  std::string text;
  for (const Verdict& verdict : report.verdicts) {
    if (verdict.subject == Verdict::Subject::Rule && !verdict.failed())
      text += fmt::format("{}: {}\n", title(verdict), verdict.summary);
  }
  for (const Rule* rule : report.unfired)
    text += fmt::format("{}: no test fires \"{}\"\n", sources.describe(rule->position), rule->name.text());
  for (const Verdict& verdict : report.verdicts) {
    if (!verdict.failed()) continue;
    text += fmt::format("{}: error: {} failed: {}\n{}", sources.describe(verdict.position), title(verdict),
                        verdict.summary, verdict.details);
  }
  for (const std::string& remark : report.remarks) text += remark + "\n";
  const std::size_t proved = report.count(Verdict::Outcome::Proved);
  const std::size_t tested = report.count(Verdict::Outcome::Tested);
  const std::size_t unchecked = report.count(Verdict::Outcome::NotChecked);
  const std::size_t idle = report.count(Verdict::Outcome::NeverApplies);
  if (proved + tested + unchecked + idle > 0) {
    text += fmt::format("rules: {} proved, {} tested, {} not checked{}\n", proved, tested, unchecked,
                        idle > 0 ? fmt::format(", {} never applied", idle) : "");
  }
  const std::size_t failed = report.count(Verdict::Outcome::Failed);
  return text + fmt::format("{} passed, {} failed\n", report.verdicts.size() - failed, failed);
}

std::string to_junit(const TestReport& report, const Sources& sources) {
  std::map<std::string_view, TestReport> by_file;
  for (const Verdict& verdict : report.verdicts)
    by_file[sources.locate(verdict.position).file].verdicts.push_back(verdict);
  const auto counts = [](const TestReport& part) {
    return fmt::format(R"(tests="{}" failures="{}" skipped="{}")", part.verdicts.size(),
                       part.count(Verdict::Outcome::Failed), part.count(Verdict::Outcome::NotChecked));
  };
  std::string xml =
      fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {}>\n", counts(report));
  for (const auto& [file, part] : by_file) {
    xml += fmt::format("  <testsuite name=\"{}\" {}>\n", escaped_for_xml(file), counts(part));
    for (const Verdict& verdict : part.verdicts) xml += test_case(verdict, sources.locate(verdict.position));
    xml += "  </testsuite>\n";
  }
  return xml + "</testsuites>\n";
}

}  // namespace rewrite
