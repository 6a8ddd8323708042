#include "inspect/tap_page.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "inspect/flow_view.hpp"
#include "inspect/phase_view.hpp"
#include "inspect/tap_script.hpp"
#include "inspect/tap_style.hpp"
#include "support/text.hpp"
#include "syntax/render.hpp"

namespace rewrite {
namespace {

std::string_view run_name(Side side) { return side == Side::Written ? "as written" : "when optimised"; }
Side opposite(Side side) { return side == Side::Written ? Side::Optimised : Side::Written; }

class PageWriter {
 public:
  explicit PageWriter(const TapReport& report) : report_(report) {}

  std::string write() {
    std::vector<std::string_view> names;
    names.reserve(report_.files.size());
    for (const SourceFile* file : report_.files) names.push_back(file->name);
    html_.add(R"(<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{0}</title><style>{1}</style></head>
<body><header><h1>{0}</h1><p class="note">Choose a line to find its boxes, or a box to find its lines.
Keys: Tab, the arrows, Enter, Escape.</p></header>
)",
              escaped(fmt::format("rewrite tap: {}", fmt::join(names, ", "))), tap_style);
    write_verdict();
    html_.add("<main>");
    write_as_written();
    write_optimised();
    html_.add(R"(<section id="phases"><h2>Phases</h2>)");
    write_phases(html_, report_.history, report_.sources);
    html_.add("</section></main><script>{}</script></body></html>\n", tap_script);
    return std::move(html_.text);
  }

 private:
  const Recording& run(Side side) const {
    return side == Side::Written ? report_.written : report_.optimised;
  }

  void write_verdict() {
    html_.add("<div id=\"verdict\">\n");
    for (const Side side : {Side::Written, Side::Optimised}) {
      if (run(side).trap) write_trap(side);
      if (run(side).is_cut_short) {
        html_.add(R"(<p class="doubt">The run {} was cut short; --max-run-steps lets it go further.{}</p>)",
                  run_name(side), link_to_stop(side));
      }
    }
    if (outputs_differ(report_.written, report_.optimised)) {
      html_.add(R"(<p class="alarm">The outputs differ. <a href="#at=w-output">Go to them</a></p>)");
    } else if (report_.written.has_finished() && report_.optimised.has_finished()) {
      html_.add(R"(<p class="agreed">Both runs print {}.</p>)",
                report_.written.output.size > 0 ? "the same" : "nothing");
    }
    html_.add("</div>\n");
  }

  std::string link_to_stop(Side side) const {
    return run(side).stopped_in ? fmt::format(R"( <a href="#at={}">Go to its box</a>)", stopped_box_id(side))
                                : "";
  }

  void write_trap(Side side) {
    const Problem& trap = *run(side).trap;
    const bool is_alone = run(opposite(side)).has_finished();
    html_.add(R"(<div class="alarm"><p>The program traps {}{}.)", is_alone ? "only " : "", run_name(side));
    if (is_alone && side == Side::Written)
      html_.add(" The optimiser may skip work that the output does not need, with its trap.");
    if (const std::string line = source_line_id(report_, trap.position); !line.empty())
      html_.add(R"( <a href="#at={}">Go to its line</a>)", line);
    html_.add("{}</p><pre>{}</pre></div>\n", link_to_stop(side), escaped(render(trap, report_.sources)));
  }

  void write_as_written() {
    html_.add(R"(<section id="written"><h2>As written</h2>)");
    for (const SourceFile* file : report_.files) {
      if (report_.files.size() > 1) html_.add("<h3>{}</h3>", escaped(file->name));
      write_listing(*file);
    }
    write_run(Side::Written);
  }

  void write_optimised() {
    const std::vector<PhaseHistory::Snapshot>& phases = report_.history.snapshots;
    html_.add(R"(<section id="optimised"><h2>Optimised <small>{}</small></h2>)",
              phases.size() > 1 ? "up to the phase " + escaped(phases.back().phase) : "by no phase");
    write_listing(*report_.listing);
    write_run(Side::Optimised);
  }

  void write_listing(const SourceFile& file) {
    std::map<std::string, std::string> traps;  // by the id of their line
    for (const Side side : {Side::Written, Side::Optimised}) {
      if (const std::optional<Problem>& trap = run(side).trap)
        traps[source_line_id(report_, trap->position)] +=
            fmt::format("{}: {}\n", run_name(side), trap->message);
    }
    const std::vector<std::string_view> lines = lines_in(file.text);
    html_.add(R"(<pre class="listing">)");
    for (std::size_t i = 0; i < std::min(lines.size(), most_lines); ++i) {
      const std::string id = line_id(report_, file, i + 1);
      const auto trap = traps.find(id);
      html_.line("span", fmt::format(R"( id="{}"{})", id, trap != traps.end() ? R"( class="trapped")" : ""),
                 lines[i]);
      if (trap != traps.end()) html_.add("<strong>{}</strong>", escaped(trap->second));
    }
    html_.end_listing(lines.size());
  }

  void write_run(Side side) {
    write_flows(html_, report_, side);
    write_output(side);
    html_.add("</section>\n");
  }

  // Marks the first line that the other run does not print.
  void write_output(Side side) {
    const std::string_view text = run(side).output.start;
    const std::string& other = run(opposite(side)).output.start;
    const bool differs = outputs_differ(report_.written, report_.optimised);
    const auto same = static_cast<std::size_t>(std::ranges::mismatch(text, other).in1 - text.begin());
    const std::size_t begin =
        differs && same < text.size() ? text.substr(0, same).rfind('\n') + 1 : text.size();
    const std::size_t end = std::min(text.find('\n', begin), text.size());
    html_.add("<h3>output</h3><pre id=\"{}-output\" class=\"output{}\" tabindex=\"0\">\n{}",
              side == Side::Written ? 'w' : 'o', differs ? " differs" : "", escaped(text.substr(0, begin)));
    if (begin < text.size()) html_.add("<mark>{}</mark>", escaped(text.substr(begin, end - begin)));
    html_.add("{}</pre>\n", escaped(text.substr(end)));
    if (const std::size_t size = run(side).output.size; text.size() < size)
      html_.note(fmt::format("{} more bytes are not shown{}.", size - text.size(),
                             differs && same == text.size() ? "; the difference is there" : ""));
  }

  const TapReport& report_;
  Html html_;
};

}  // namespace

std::string tap_page(const TapReport& report) { return PageWriter(report).write(); }

}  // namespace rewrite
