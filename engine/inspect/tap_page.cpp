#include "inspect/tap_page.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "inspect/tap_assets.hpp"
#include "support/text.hpp"
#include "support/utf8.hpp"

namespace rewrite {
namespace {

constexpr std::size_t most_lines = 5'000;
constexpr std::size_t longest_line = 2'000;
constexpr std::size_t most_flows = 200;

std::string escaped(std::string_view text) {
  std::string result;
  for (const char byte : text) {
    switch (byte) {
      case '&': result += "&amp;"; break;
      case '<': result += "&lt;"; break;
      case '>': result += "&gt;"; break;
      case '"': result += "&quot;"; break;
      default: result += byte;
    }
  }
  return result;
}

std::string line_id(const SourceFile& file, std::size_t line) {
  return fmt::format("L{}-{}", file.start.offset, line);
}

class PageWriter {
 public:
  PageWriter(const TapReport& report, const Sources& sources) : report_(report), sources_(sources) {}

  std::string write() {
    std::vector<std::string_view> names;
    names.reserve(report_.files.size());
    for (const SourceFile* file : report_.files) names.push_back(file->name);
    const std::string title = escaped(fmt::format("rewrite tap: {}", fmt::join(names, ", ")));
    add(R"(<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{0}</title><style>{1}</style></head>
<body><h1>{0}</h1><main>)",
        title, tap_style);
    write_as_written();
    write_optimised();
    write_phases();
    add("</main><script>{}</script></body></html>", tap_script);
    return std::move(page_);
  }

 private:
  template <class... Arguments>
  void add(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    page_ += fmt::format(format, std::forward<Arguments>(arguments)...) + '\n';
  }

  // `attributes` is handed each line and its number.
  void write_code(std::string_view text,
                  const std::function<std::string(std::string_view, std::size_t)>& attributes = {}) {
    const std::vector<std::string_view> lines = lines_in(text);
    page_ += "<pre>";
    for (std::size_t i = 0; i < std::min(lines.size(), most_lines); ++i) {
      page_ += fmt::format("<span{}>{}\n</span>", attributes ? attributes(lines[i], i + 1) : "",
                           escaped(abridged(lines[i], longest_line)));
    }
    if (lines.size() > most_lines)
      page_ += fmt::format("<span>... and {} more lines</span>", lines.size() - most_lines);
    add("</pre>");
  }

  void write_as_written() {
    add(R"(<section id="written"><h2>As written</h2>)");
    for (const SourceFile* file : report_.files) {
      if (report_.files.size() > 1) add("<h3>{}</h3>", escaped(file->name));
      write_code(file->text, [&](std::string_view /*text*/, std::size_t line) {
        return fmt::format(R"( id="{}")", line_id(*file, line));
      });
    }
    write_recording(report_.written);
    add("</section>");
  }

  void write_optimised() {
    add(R"(<section id="optimised"><h2>Optimised</h2>)");
    write_code(report_.phases.back().program);
    write_recording(report_.optimised);
    add("</section>");
  }

  void write_recording(const Recording& recording) {
    // Taps were asked for by name, so they are shown however many flows there are.
    std::size_t shown = 0;
    for (const Flow& flow : recording.flows) {
      if (shown >= most_flows && std::ranges::none_of(flow.probes, &Probe::is_tap)) continue;
      ++shown;
      add(R"(<h3>in {}: {}</h3><ol class="flow{}">)", escaped(flow.function),
          flow.is_fused ? "fused, one element at a time" : "one whole value at a time",
          flow.is_fused ? " fused" : "");
      for (const Probe& probe : flow.probes) write_probe(probe);
      add("</ol>");
    }
    if (shown < recording.flows.size())
      add(R"(<p class="note">{} more flows are not shown.</p>)", recording.flows.size() - shown);
    add(R"(<h3>output</h3><pre class="output">)"
        "\n{}</pre>",
        escaped(recording.output));
    if (recording.trap) {
      add(R"(<p class="trap">Trapped at {}: {}</p>)", escaped(sources_.describe(recording.trap->position)),
          escaped(recording.trap->message));
    }
    if (recording.is_cut_short)
      add(R"(<p class="note">This run was cut short; --max-run-steps lets it go further.</p>)");
  }

  void write_probe(const Probe& probe) {
    const bool has_more = probe.count > std::ssize(probe.first);
    add(R"(<li class="probe{0}" tabindex="0" data-line="{1}"><b>{2}</b><code title="{3}">{3}</code>)"
        R"(<div class="count">{4}</div><div class="values">{5}{6}</div></li>)",
        probe.is_tap ? " tap" : "",
        line_id(sources_.file_of(probe.position), sources_.locate(probe.position).line), escaped(probe.name),
        escaped(probe.code), counted(static_cast<std::size_t>(probe.count), "value"),
        escaped(fmt::to_string(fmt::join(probe.first, ", "))), has_more ? ", ..." : "");
  }

  void write_phases() {
    add(R"(<section id="phases"><h2>Phases</h2><nav>)");
    for (const PhaseHistory::Snapshot& snapshot : report_.phases)
      add("<button>{}</button>", escaped(snapshot.phase));
    add("</nav>");
    for (std::size_t i = 0; i < report_.phases.size(); ++i)
      write_phase(report_.phases[i], report_.phases[i > 0 ? i - 1 : 0]);
    add("</section>");
  }

  void write_phase(const PhaseHistory::Snapshot& snapshot, const PhaseHistory::Snapshot& previous) {
    const std::vector<std::string_view> lines_before = lines_in(previous.program);
    const std::set<std::string_view> before(lines_before.begin(), lines_before.end());
    add(R"(<div class="phase">)");
    write_code(snapshot.program, [&](std::string_view line, std::size_t /*number*/) {
      return before.contains(line) ? "" : R"( class="changed")";
    });
    if (snapshot.firings.empty()) return add(R"(<p class="note">No rule fired.</p></div>)");
    add("<table><tr><th>rule</th><th>fired</th></tr>");
    for (const auto& [rule, count] : snapshot.firings)
      add("<tr><td>{}</td><td>{}</td></tr>", escaped(rule), count);
    add("</table></div>");
  }

  const TapReport& report_;
  const Sources& sources_;
  std::string page_;
};

}  // namespace

std::string tap_page(const TapReport& report, const Sources& sources) {
  return PageWriter(report, sources).write();
}

}  // namespace rewrite
