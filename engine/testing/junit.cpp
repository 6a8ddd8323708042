#include "testing/junit.hpp"

#include <fmt/format.h>

#include <map>
#include <pugixml.hpp>
#include <sstream>

#include "support/utf8.hpp"

namespace rewrite {
namespace {

// With a `?` for what XML has no way to write: bytes that are not UTF-8, most controls, U+FFFE and U+FFFF.
std::string writable(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) {
    const std::size_t length = offset_of_character(bytes, 1);
    const char32_t character = length > 0 ? first_character(bytes.substr(0, length)) : 0;
    const bool is_allowed = character >= ' ' ? character != 0xFFFE && character != 0xFFFF
                                             : character == '\n' || character == '\t';
    text += is_allowed ? bytes.substr(0, length) : "?";
    bytes.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return text;
}

void set(pugi::xml_node node, const char* attribute, std::string_view value) {
  node.append_attribute(attribute) = writable(value).c_str();
}

void add_message(pugi::xml_node test, const char* kind, std::string_view message,
                 std::string_view details = {}) {
  const pugi::xml_node node = test.append_child(kind);
  set(node, "message", message);
  if (!details.empty()) node.text() = writable(details).c_str();
}

void set_counts(pugi::xml_node node, const TestReport& report) {
  node.append_attribute("tests") = report.verdicts.size();
  node.append_attribute("failures") = report.count(Verdict::Outcome::Failed);
  node.append_attribute("skipped") = report.count(Verdict::Outcome::NotChecked);
}

void add_case(pugi::xml_node suite, const Verdict& verdict, const Location& location) {
  pugi::xml_node test = suite.append_child("testcase");
  set(test, "name", verdict.title());
  set(test, "classname", location.file);
  set(test, "file", location.file);
  test.append_attribute("line") = location.line;
  set(test, "time", fmt::format("{:.3f}", verdict.seconds));
  if (verdict.failed()) {
    add_message(test, "failure", verdict.summary, verdict.details);
  } else if (verdict.outcome == Verdict::Outcome::NotChecked) {
    add_message(test, "skipped", verdict.summary);
  } else if (!verdict.summary.empty()) {
    test.append_child("system-out").text() = writable(verdict.summary).c_str();
  }
}

std::string text_of(const pugi::xml_document& document) {
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace

std::string to_junit(const TestReport& report, const Sources& sources) {
  std::map<std::string_view, TestReport> by_file;
  for (const Verdict& verdict : report.verdicts)
    by_file[sources.locate(verdict.position).file].verdicts.push_back(verdict);
  pugi::xml_document document;
  pugi::xml_node suites = document.append_child("testsuites");
  set_counts(suites, report);
  for (const auto& [file, part] : by_file) {
    const pugi::xml_node suite = suites.append_child("testsuite");
    set(suite, "name", file);
    set_counts(suite, part);
    for (const Verdict& verdict : part.verdicts) add_case(suite, verdict, sources.locate(verdict.position));
  }
  return text_of(document);
}

std::string errors_to_junit(std::string_view message, std::string_view details) {
  pugi::xml_document document;
  pugi::xml_node suites = document.append_child("testsuites");
  pugi::xml_node suite = suites.append_child("testsuite");
  const pugi::xml_node test = suite.append_child("testcase");
  for (const pugi::xml_node node : {suite, test}) set(node, "name", "rewrite test");
  set(test, "classname", "rewrite test");
  for (const pugi::xml_node node : {suites, suite}) {
    set(node, "tests", "1");
    set(node, "failures", "0");
    set(node, "errors", "1");
  }
  add_message(test, "error", message, details);
  return text_of(document);
}

}  // namespace rewrite
