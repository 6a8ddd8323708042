#include "inspect/flow_view.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "inspect/caption.hpp"
#include "support/text.hpp"
#include "support/utf8.hpp"

namespace rewrite {
namespace {

constexpr std::size_t most_flows = 200;
constexpr std::size_t most_builders_listed = 12;
constexpr std::size_t longest_name = 80;

bool is_tap(Term term) { return term.primitive() == Primitive::Tap; }

// The type of the values in a term's box.
Type shown_type(Term term) { return term.type().is_stage() ? term.type().operands().back() : term.type(); }

bool passes_elements(Term term) { return term.type().is_stage() && !term.type().is(TypeKind::Consumer); }

std::string_view tensor_noun(Type type) {
  return type.is(TypeKind::Tensor) && type.rank() != 1 ? "tensor" : "vector";
}

// A def builds vectors only through terms of its own, and `set` keeps the one that it is given.
bool builds_vector(Term term) {
  const Type result = shown_type(term);
  if (is_tap(term) || term.primitive() == Primitive::Set || passes_elements(term) || !result.holds_tensor())
    return false;
  const Function& callee = term.callee();
  if (!callee.stage) return callee.declaration->is_library();
  const Declaration& declared = *callee.declaration;
  const Type stage = stage_type(declared, declared.argument, declared.result);
  if (!stage.is(TypeKind::Consumer)) return true;
  // A search is declared to give its element's type, and hands on one that was built before.
  const Type found = declared.result.is(TypeKind::Optional) ? declared.result.element() : declared.result;
  return found != stage[0];
}

std::string count_text(Term term, const Tally& tally, const Series& series) {
  if (is_update(term.primitive())) return counted(static_cast<std::size_t>(series.count), "update");
  std::string values = counted(static_cast<std::size_t>(series.elements), "value");
  if (passes_elements(term))
    return tally.starts > 1 ? fmt::format("{} in {} runs", values, tally.starts) : values;
  if (!shown_type(term).is(TypeKind::Tensor)) return values;
  if (series.count > 1)
    return fmt::format("{} in {} {}s", values, series.count, tensor_noun(shown_type(term)));
  return series.extents.size() > 1 ? fmt::format("{} values", fmt::join(series.extents, " × ")) : values;
}

std::string values_text(const Series& series) {
  return escaped(fmt::format("{}{}", fmt::join(series.first, ", "),
                             series.count > std::ssize(series.first) ? ", ..." : ""));
}

class FlowWriter {
 public:
  FlowWriter(const TapReport& report, Side side)
      : report_(report), side_(side), run_(side == Side::Written ? report.written : report.optimised) {
    for (const Flow& flow : report.written.flows) note_taps(flow);
  }

  void write(Html& page) {
    // Taps were asked for by name, so they are shown however many flows there are.
    const auto must_show = [&](Term term) { return is_tap(term) || term == run_.stopped_in; };
    std::size_t shown = 0;
    for (const Flow& flow : run_.flows) {
      if (shown >= most_flows && !flow.any_of(must_show)) continue;
      ++shown;
      write_flow(flow);
    }
    if (shown < run_.flows.size())
      html_.note(fmt::format("{} more flows are not shown.", run_.flows.size() - shown));
    if (side_ == Side::Written) write_unreached_taps();
    if (side_ == Side::Written && html_.text.empty())
      html_.note("Nothing here has a box. Write (tap \"label\" e) to see the values of any expression.");
    write_builders(page);
    page.add("<div class=\"flows\">\n{}</div>\n", html_.text);
  }

 private:
  struct Tapped {
    Term input;
    const Series* series;
  };

  void note_taps(const Flow& flow) {
    Term input;
    for (const Term term : flow.terms) {
      const std::vector<Series>& series = report_.written.tallies.at(term).series;
      if (!is_tap(term)) input = term;
      if (is_tap(term) && input && series.size() == 1)
        tapped_.insert({input.position(), {input, series.data()}});
    }
    for (const Flow& each : flow.inputs) note_taps(each);
  }

  // Where the listing beside this run has the term.
  std::pair<const SourceFile*, Position> place_of(Term term) const {
    const auto found = side_ == Side::Optimised ? report_.offsets.find(term) : report_.offsets.end();
    if (found == report_.offsets.end()) return {&report_.sources.file_of(term.position()), term.position()};
    return {report_.listing, {report_.listing->start.offset + static_cast<std::uint32_t>(found->second)}};
  }

  Caption caption_of(Term term, Term previous = {}) const {
    const auto [file, position] = place_of(term);
    if (!position) return {term.is(Kind::Variable) ? "" : std::string(term.callee().name.text())};
    // The arrow from the box before stands for the last operand, if that is its vector.
    const bool ends_in_previous =
        previous && term.is(Kind::Call) && term.operands().back().type() == previous.type();
    return caption_at(*file, position, ends_in_previous ? place_of(previous).second : Position());
  }

  // Empty for a variable that no listing shows.
  std::string name_of_variable(Term variable) const {
    if (!variable) return {};
    const std::string name = caption_of(variable).head;
    return place_of(variable).first == report_.listing || variable.name() == name ? name : "";
  }

  void write_flow(const Flow& flow) {
    const Term last = flow.terms.back();
    std::string heading =
        fmt::format("in <code>{}</code>", escaped(abridged(flow.within->name.text(), longest_name)));
    if (flow.within->declaration->is_polymorphic())
      heading += " at " + escaped(abridged(to_string(flow.within->argument), longest_name));
    if (const std::string name = name_of_variable(flow.variable); !name.empty())
      heading += fmt::format(", as <code>{}</code>", escaped(name));
    const bool is_stream = last.type().is_stage();
    const bool builds = builds_vector(last);
    if (is_stream && builds) {
      heading += fmt::format(": one loop that builds a {}", tensor_noun(shown_type(last)));
    } else if (is_stream) {
      heading +=
          passes_elements(last) ? ": fused into the loop that reads it" : ": fused, one element at a time";
    }
    html_.add("<div class=\"flow{}\"><h3>{}</h3>\n", is_stream && !builds ? " fused" : "", heading);
    write_chain(flow);
    html_.add("</div>\n");
  }

  void write_chain(const Flow& flow) {
    for (const Flow& input : flow.inputs) {
      html_.add("<div class=\"input\"><h4>operand {} of <code>{}</code></h4>\n", input.operand + 1,
                escaped(caption_of(flow.terms[0]).head));
      write_chain(input);
      html_.add("</div>\n");
    }
    html_.add("<ol>\n");
    for (std::size_t i = 0; i < flow.terms.size(); ++i)
      write_box(flow, flow.terms[i], i > 0 ? flow.terms[i - 1] : Term());
    html_.add("</ol>\n");
  }

  void write_box(const Flow& flow, Term term, Term previous) {
    const Tally& tally = run_.tallies.at(term);
    const bool is_stop = term == run_.stopped_in;
    const std::string id =
        is_stop ? stopped_box_id(side_) : fmt::format("{}{}", side_ == Side::Written ? 'w' : 'o', ++boxes_);
    const Caption caption = caption_of(term, previous);
    const bool builds = builds_vector(term);
    if (builds && tally.has_run) {
      const std::string name = term == flow.terms.back() ? name_of_variable(flow.variable) : "";
      builders_.push_back(fmt::format("<a href=\"#at={}\">{}</a>{}", id,
                                      escaped(name.empty() ? caption.head : name),
                                      term.position() ? " (from " + line_name(term.position()) + ")" : ""));
    }

    html_.add(R"(<li id="{}" class="box{}{}{}" data-lines="{}"><b>{}</b>)", id, is_tap(term) ? " tap" : "",
              builds ? " vector" : "", is_stop && run_.trap ? " trapped" : "", lines_of(term),
              escaped(caption.head));
    if (!is_tap(term) || tally.series.empty())
      html_.add(R"(<code title="{0}">{0}</code>)", escaped(caption.operands));
    if (side_ == Side::Optimised && std::ranges::none_of(flow.terms, is_tap))
      write_labels_of_erased_taps(term, tally);
    write_values(term, tally);
    if (tally.unfinished) write_stop(*tally.unfinished, is_stop);
    html_.add("<footer>");
    if (builds) html_.add("<em>builds a {}</em> ", tensor_noun(shown_type(term)));
    if (const std::string line = source_line_id(report_, term.position()); !line.empty())
      html_.add(R"(<a href="#at={}" tabindex="-1">{}{}</a>)", line, side_ == Side::Optimised ? "from " : "",
                line_name(term.position()));
    html_.add("</footer></li>\n");
  }

  std::string line_name(Position position) const {
    const Location location = report_.sources.locate(position);
    const bool is_only_file = report_.files.size() == 1 && report_.files[0]->name == location.file;
    return is_only_file ? fmt::format("line {}", location.line)
                        : fmt::format("{}:{}", escaped(location.file), location.line);
  }

  std::string lines_of(Term term) const {
    std::string lines = source_line_id(report_, term.position());
    if (const auto [file, position] = place_of(term); file == report_.listing) {
      const auto next = std::ranges::upper_bound(file->line_starts, position.offset - file->start.offset);
      lines += ' ' + line_id(report_, *file, static_cast<std::size_t>(next - file->line_starts.begin()));
    }
    return lines;
  }

  void write_label(Symbol label) {
    html_.add(R"(<div class="label">{}</div>)", escaped(abridged(label.text(), longest_name)));
  }

  // Rules move and merge stages, so a box gets a tap's label only if it also starts with the tap's values.
  void write_labels_of_erased_taps(Term term, const Tally& tally) {
    if (tally.series.empty()) return;
    const Series& own = tally.series[0];
    Set<Symbol> labels;
    for (auto [next, end] = tapped_.equal_range(term.position()); next != end; ++next) {
      const auto [input, series] = next->second;
      const bool is_same_work = !term.is(Kind::Stage) || term.callee().name == input.callee().name;
      const bool starts_alike =
          std::ranges::mismatch(own.first_elements, series->first_elements).in1 == own.first_elements.end();
      if (is_same_work && starts_alike && own.elements <= series->elements &&
          labels.insert(series->label).second)
        write_label(series->label);
    }
  }

  void write_values(Term term, const Tally& tally) {
    for (const Series& series : tally.series) {
      if (is_tap(term)) write_label(series.label);
      html_.add(R"(<div class="count">{}</div><div class="values">{}</div>)", count_text(term, tally, series),
                values_text(series));
    }
    if (tally.has_more_labels) html_.add("<div>and more labels</div>");
    if (tally.series.empty() && !tally.unfinished) {
      html_.add(R"(<div class="count none">{}</div>)", !tally.has_run          ? "never ran"
                                                       : passes_elements(term) ? "no values"
                                                                               : "no result");
    }
  }

  void write_stop(const Series& made, bool is_innermost) {
    html_.add(R"(<div class="stop">{}{}</div>)",
              !is_innermost ? "unfinished"
              : run_.trap   ? "trapped in here"
                            : "cut short in here",
              made.count > 0 ? " after " + counted(static_cast<std::size_t>(made.count), "value") : "");
    if (made.count > 0) html_.add(R"(<div class="values">{}</div>)", values_text(made));
  }

  void write_unreached_taps() {
    Set<std::uint32_t> reached;
    for (const auto& [term, tally] : run_.tallies) {
      if (is_tap(term)) reached.insert(term.position().offset);
    }
    for (const Position tap : report_.taps) {
      if (reached.contains(tap.offset)) continue;
      html_.add(
          R"(<p class="note">The tap of {}, <code>{}</code>, never ran: it is not called, or is only differentiated, )"
          "and a derivative has no taps.</p>\n",
          line_name(tap), escaped(caption_at(report_.sources.file_of(tap), tap).operands));
    }
  }

  void write_builders(Html& page) {
    if (side_ == Side::Written) return;
    const auto count = static_cast<std::size_t>(std::ranges::count_if(
        run_.tallies, [](const auto& each) { return each.second.has_run && builds_vector(each.first); }));
    builders_.resize(std::min(builders_.size(), most_builders_listed));
    if (count > builders_.size()) builders_.push_back(fmt::format("{} more", count - builders_.size()));
    page.add("<p class=\"built\">{}{}.</p>\n",
             count == 0 ? "This run builds no vector" : "Vectors still built: ", fmt::join(builders_, ", "));
  }

  const TapReport& report_;
  Side side_;
  const Recording& run_;
  std::multimap<Position, Tapped> tapped_;  // by the position of the term that the tap follows
  Html html_;
  std::size_t boxes_ = 0;
  std::vector<std::string> builders_;  // links to the boxes that built a vector
};

}  // namespace

std::string line_id(const TapReport& report, const SourceFile& file, std::size_t line) {
  if (line > most_lines) return {};
  if (&file == report.listing) return fmt::format("opt-{}", line);
  const auto found = std::ranges::find(report.files, &file);
  return found == report.files.end() ? "" : fmt::format("file{}-{}", found - report.files.begin() + 1, line);
}

std::string source_line_id(const TapReport& report, Position position) {
  return line_id(report, report.sources.file_of(position),
                 static_cast<std::size_t>(report.sources.locate(position).line));
}

std::string stopped_box_id(Side side) { return side == Side::Written ? "w-stop" : "o-stop"; }

void write_flows(Html& html, const TapReport& report, Side side) { FlowWriter(report, side).write(html); }

}  // namespace rewrite
