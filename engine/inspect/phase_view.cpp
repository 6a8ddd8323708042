#include "inspect/phase_view.hpp"

#include <algorithm>
#include <filesystem>

#include "pipeline/pipeline.hpp"
#include "support/text.hpp"
#include "support/utf8.hpp"
#include "syntax/reader.hpp"
#include "testing/diff.hpp"

namespace rewrite {
namespace {

constexpr std::size_t longest_rule = 2'000;

// A line that has only moved into or out of a list has not changed.
std::vector<std::string_view> without_nesting(std::vector<std::string_view> lines) {
  for (std::string_view& line : lines) {
    line.remove_prefix(std::min(line.size(), line.find_first_not_of(' ')));
    line = line.substr(0, line.find_last_not_of(')') + 1);
  }
  return lines;
}

void write_changes(Html& html, std::string_view from, std::string_view to) {
  const std::vector<std::string_view> before = lines_in(from);
  const std::vector<std::string_view> after = lines_in(to);
  // A comparison takes quadratic time where most lines differ.
  const bool is_compared = std::max(before.size(), after.size()) <= most_lines;
  html.add("<div><pre class=\"listing\" tabindex=\"0\">");
  if (is_compared) {
    for (const auto [kind, line] : line_edits(without_nesting(before), without_nesting(after))) {
      if (kind == LineEdit::Kind::Removed) {
        html.line("del", "", before[line]);
      } else {
        html.line(kind == LineEdit::Kind::Added ? "ins" : "span", "", after[line]);
      }
    }
  } else {
    for (const std::string_view line : std::span(after).first(std::min(after.size(), most_lines)))
      html.line("span", "", line);
  }
  html.end_listing(after.size());
  if (!is_compared && from != to) html.note("The program is too long for its changes to be marked.");
  html.add("</div>");
}

void write_rule(Html& html, const Rule& rule, std::int64_t count, std::string_view id,
                const Sources& sources) {
  const Location location = sources.locate(rule.position);
  const SourceFile& file = sources.file_of(rule.position);
  const std::string_view text =
      std::string_view(file.text).substr(rule.position.offset - file.start.offset,
                                         end_of_form(file, rule.position).offset - rule.position.offset);
  const std::string name =
      rule.origin == Origin::Library ? std::filesystem::path(file.name).filename().string() : file.name;
  html.add(
      R"(<details id="{}"><summary><b>{}</b> <span class="where">{}:{}</span> <span class="times">{}×</span></summary>)"
      "<pre>; {}\n{}</pre></details>\n",
      id, escaped(rule.name.text()), escaped(name), location.line, count,
      escaped(sources.describe(rule.position)), escaped(abridged(text, longest_rule)));
}

void write_causes(Html& html, const PhaseHistory& history, std::size_t index, const Sources& sources) {
  const PhaseHistory::Snapshot& snapshot = history.snapshots[index];
  std::vector<std::pair<const Rule*, std::int64_t>> firings;
  if (const auto found = history.firings.find(snapshot.phase); found != history.firings.end())
    firings.assign(found->second.begin(), found->second.end());
  std::ranges::sort(
      firings, {}, [](const auto& each) { return std::pair(each.first->name.text(), each.first->position); });
  for (std::size_t number = 0; const auto& [rule, count] : firings)
    write_rule(html, *rule, count, fmt::format("rule{}-{}", index, ++number), sources);

  if (firings.empty()) html.note("No rule fired.");
  if (snapshot.program == history.snapshots[index - 1].program) return html.note("The program is unchanged.");
  if (snapshot.phase == derive_phase) html.note("This phase also writes the derivatives, without rules.");
  if (snapshot.saturates) html.note("These fired in an e-graph, of which only the cheapest program is kept.");
  if (snapshot.schedules)
    html.note("This phase also shares equal work and hoists invariant work, without rules.");
}

}  // namespace

void write_phases(Html& html, const PhaseHistory& history, const Sources& sources) {
  const std::vector<PhaseHistory::Snapshot>& snapshots = history.snapshots;
  html.add(R"(<div role="tablist" aria-label="Phases">)");
  for (std::size_t i = 0; i < snapshots.size(); ++i) {
    const bool is_idle = i > 0 && snapshots[i].program == snapshots[i - 1].program;
    html.add(R"(<button role="tab" id="tab{0}" aria-controls="phase{0}"{1}>{2}</button>)", i,
             is_idle ? R"( class="idle" title="changes nothing")" : "", escaped(snapshots[i].phase));
  }
  html.add("</div>\n");
  for (std::size_t i = 0; i < snapshots.size(); ++i) {
    html.add(R"(<div class="phase" role="tabpanel" id="phase{0}" aria-labelledby="tab{0}">)", i);
    write_changes(html, snapshots[i > 0 ? i - 1 : 0].program, snapshots[i].program);
    html.add("<div class=\"rules\">");
    if (i > 0) write_causes(html, history, i, sources);
    html.add("</div></div>\n");
  }
}

}  // namespace rewrite
