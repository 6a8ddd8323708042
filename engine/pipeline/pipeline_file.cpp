#include "pipeline/pipeline_file.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cmath>

#include "pipeline/files.hpp"
#include "support/utf8.hpp"
#include "syntax/reader.hpp"

namespace rewrite {

namespace fs = std::filesystem;

namespace {

using Words = std::vector<std::string_view>;

class PipelineReader {
 public:
  PipelineReader(Program& program, const fs::path& path, fs::path rules_directory)
      : program_(program),
        file_(read_file(path, {}, program.limits, program.sources)),
        beside_(path.parent_path()),
        rules_directory_(std::move(rules_directory)) {}

  PipelineFile read() {
    const toml::table document = parse();
    check_keys(document, {"extends", "phase", "cost", "constraints"});
    if (document.empty())
      fail(file_.start, "the pipeline is empty; each phase is a table, written [[phase]]");
    pipeline_.name = file_.name;
    pipeline_.extends = name_at(document, "extends");
    if (const toml::node* costs = document.get("cost")) read_costs(*costs);
    if (const auto* table = get<toml::table>(document, "constraints", "a table, written [constraints]"))
      read_constraints(*table);
    if (const toml::node* phases = document.get("phase")) read_phases(*phases);
    if (problems_.empty()) return std::move(pipeline_);
    std::ranges::stable_sort(problems_, {}, &Problem::position);
    throw Error(std::move(problems_));
  }

 private:
  toml::table parse() const {
    require_utf8(file_);
    try {
      return toml::parse(file_.text);
    } catch (const toml::parse_error& error) {
      const Position position = position_of(error.source());
      const std::string_view line = program_.sources.locate(position).line_text;
      const auto has = [&](std::string_view text) { return line.find(text) != std::string_view::npos; };
      if (std::ranges::any_of(Words{"\u2018", "\u2019", "\u201C", "\u201D"}, has)) {
        fail(position, "this line has a curly quote; use a straight \"");
      }
      if (has("\u00A0")) fail(position, "this line has a no-break space; use an ordinary space");
      fail(position, "invalid TOML: {}", error.description());
    }
  }

  Position position_of(const toml::source_region& region) const {
    const std::size_t line = std::clamp<std::size_t>(region.begin.line, 1, file_.line_starts.size());
    const std::size_t start = file_.line_starts[line - 1];
    const std::size_t column = std::max<std::size_t>(region.begin.column, 1);
    const std::size_t offset =
        start + offset_of_character(std::string_view(file_.text).substr(start), column - 1);
    return {file_.start.offset + static_cast<std::uint32_t>(offset)};
  }

  template <class Located>
  void report(const Located& where, std::string message) {
    problems_.push_back({position_of(where.source()), std::move(message)});
  }

  void report_late_extends(const toml::key& key) {
    report(key, "`extends` must stand at the top of the file, before any table");
  }

  void check_keys(const toml::table& table, const Words& known) {
    for (const auto& [key, value] : table) {
      if (std::ranges::find(known, key.str()) != known.end()) continue;
      if (key == "extends") {
        report_late_extends(key);
        continue;
      }
      report(key, fmt::format("unknown key `{}`{}", key.str(), suggest_or_list(key.str(), known)));
    }
  }

  // The value of a key, if it is there and of the right type.
  template <class T>
  auto get(const toml::table& table, std::string_view key, std::string_view expected)
      -> decltype(table.get_as<T>(key)) {
    const toml::node* node = table.get(key);
    if (node != nullptr && !node->is<T>()) report(*node, fmt::format("`{}` must be {}", key, expected));
    return table.get_as<T>(key);
  }

  std::optional<WrittenName> name_at(const toml::table& table, std::string_view key) {
    const auto* value = get<std::string>(table, key, "a string");
    if (value == nullptr) return std::nullopt;
    return WrittenName{value->get(), position_of(value->source())};
  }

  // A list of strings, or a string that stands for a list of one.
  std::vector<const toml::value<std::string>*> strings(const toml::table& table, std::string_view key) {
    std::vector<const toml::value<std::string>*> result;
    const auto add = [&](const toml::node& node) {
      if (node.is_string()) return result.push_back(node.as_string());
      report(node, fmt::format("`{}` must be a list of strings", key));
    };
    if (const auto* list = table.get_as<toml::array>(key)) {
      std::ranges::for_each(*list, add);
    } else if (const toml::node* node = table.get(key)) {
      add(*node);
    }
    return result;
  }

  void read_costs(const toml::node& node) {
    if (!node.is_table()) return report(node, "`cost` must be a table, written [cost]");
    for (const auto& [name, value] : *node.as_table()) {
      if (name == "extends" && value.is_string()) {
        report_late_extends(name);
        continue;
      }
      const long double cost = value.is_integer()  ? static_cast<long double>(value.as_integer()->get())
                               : value.is_number() ? value.value_or(-1.0)
                                                   : -1.0;
      if (cost < 0 || !std::isfinite(cost))
        report(value, "a cost must be a finite number that is not negative");
      pipeline_.costs.push_back({{std::string(name.str()), position_of(name.source())}, cost});
    }
    std::ranges::sort(pipeline_.costs, {}, [](const WrittenCost& each) { return each.name.position; });
  }

  void read_constraints(const toml::table& table) {
    check_keys(table, {"max_degree"});
    pipeline_.has_constraints = true;
    const auto* degree = get<std::int64_t>(table, "max_degree", "an integer");
    if (degree == nullptr) return;
    if (degree->get() < 0) report(*degree, "`max_degree` must not be negative");
    pipeline_.max_degree = degree->get();
  }

  void read_phases(const toml::node& node) {
    if (!node.is_array_of_tables()) return report(node, "each phase must be a table, written [[phase]]");
    for (const toml::node& table : *node.as_array())
      pipeline_.phases.push_back(read_phase(*table.as_table()));
  }

  WrittenPhase read_phase(const toml::table& table) {
    check_keys(table, {"name", "before", "after", "rules", "except", "strategy", "limits", "legal", "when",
                       "schedule", "callers_first"});
    WrittenPhase written{.phase = {.name = read_name(table), .position = position_of(table.source())},
                         .before = name_at(table, "before"),
                         .after = name_at(table, "after")};
    if (written.before && written.after)
      problems_.push_back({written.after->position, "a phase takes `before` or `after`, not both"});
    if (table.contains("legal")) written.legal.emplace();
    for (const auto* name : strings(table, "legal"))
      written.legal->push_back({name->get(), position_of(name->source())});
    Phase& phase = written.phase;
    for (const auto* file : strings(table, "rules")) read_rule_file(*file, phase);
    for (const auto* rule : strings(table, "except")) phase.excepted.push_back(rule->get());
    for (const auto* mode : strings(table, "when")) read_mode(*mode, phase.when);
    if (const auto* schedule = get<bool>(table, "schedule", "true or false"))
      phase.schedule = schedule->get();
    if (const auto* callers_first = get<bool>(table, "callers_first", "true or false"))
      phase.callers_first = callers_first->get();
    if (const auto* strategy = get<std::string>(table, "strategy", "a string"))
      read_strategy(*strategy, phase);
    if (const auto* limits = get<toml::table>(table, "limits", "a table"))
      read_limits(*limits, phase.saturation);
    return written;
  }

  std::string read_name(const toml::table& phase) {
    if (!phase.contains("name")) report(phase, "this phase has no `name`");
    const auto* name = get<std::string>(phase, "name", "a string");
    if (name == nullptr) return "";
    if (name->get().empty()) report(*name, "the `name` of a phase must not be empty");
    if (!phase_names_.insert(name->get()).second || name->get() == own_rules_phase) {
      report(*name, fmt::format("there is already a phase named `{}`", name->get()));
    }
    return name->get();
  }

  void read_strategy(const toml::value<std::string>& word, Phase& phase) {
    if (word == "saturate") {
      phase.strategy = Phase::Strategy::Saturate;
    } else if (word != "rewrite") {
      report(word,
             fmt::format("unknown strategy `{}`{}", *word, suggest_or_list(*word, {"rewrite", "saturate"})));
    }
  }

  void read_mode(const toml::value<std::string>& word, Modes& modes) {
    if (word == "many-args") {
      modes.many_args = true;
    } else if (word == "parallel") {
      modes.parallel = true;
    } else if (word == "fast-math") {
      modes.fast_math = true;
    } else if (word == "native") {
      modes.native = true;
    } else {
      report(word, fmt::format("unknown mode `{}`{}", *word,
                               suggest_or_list(*word, {"many-args", "parallel", "fast-math", "native"})));
    }
  }

  void read_limits(const toml::table& limits, SaturationOptions& options) {
    check_keys(limits, {"iterations", "nodes", "backoff"});
    for (const auto& [key, limit] :
         {std::pair("iterations", &options.iterations), {"nodes", &options.nodes}}) {
      const auto* value = get<std::int64_t>(limits, key, "an integer");
      if (value == nullptr) continue;
      if (value->get() < 0) report(*value, fmt::format("`{}` must not be negative", key));
      *limit = value->get();
    }
    if (const auto* backoff = get<bool>(limits, "backoff", "true or false")) options.backoff = backoff->get();
  }

  void read_rule_file(const toml::value<std::string>& name, Phase& phase) {
    for (const fs::path& path : {beside_ / *name, rules_directory_ / *name}) {
      if (is_file(path)) return phase.files.push_back(&program_.add_file(path, Origin::RuleFile));
    }
    note_missing(beside_ / *name, program_.sources);
    std::vector<std::string> known;
    for (const fs::path& directory : {beside_ / ".", rules_directory_}) {
      for (const fs::path& path : files_in(directory, ".rules")) known.push_back(path.filename());
    }
    report(name, fmt::format("there is no rule file {} beside this file or in {}{}", *name,
                             rules_directory_.string(), suggest(*name, {known.begin(), known.end()})));
  }

  Program& program_;
  const SourceFile& file_;
  fs::path beside_;
  fs::path rules_directory_;
  PipelineFile pipeline_;
  Set<std::string> phase_names_;
  std::vector<Problem> problems_;
};

}  // namespace

PipelineFile read_pipeline_file(Program& program, const fs::path& path, const fs::path& rules_directory) {
  return PipelineReader(program, path, rules_directory).read();
}

}  // namespace rewrite
