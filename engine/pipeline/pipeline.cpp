#include "pipeline/pipeline.hpp"

#include <algorithm>

#include "pipeline/extension.hpp"
#include "pipeline/files.hpp"
#include "pipeline/operation_names.hpp"

namespace rewrite {

namespace fs = std::filesystem;

namespace {

std::string suggest_pipeline(const std::string& name, const fs::path& rules_directory) {
  std::vector<std::string> known;
  for (const fs::path& file : files_in(rules_directory, ".toml")) known.push_back(file.stem());
  return suggest_or_list(name, {known.begin(), known.end()});
}

fs::path find_pipeline(const std::string& name_or_file, const fs::path& rules_directory) {
  if (!is_pipeline_name(name_or_file)) return name_or_file;
  if (fs::path shipped = rules_directory / (name_or_file + ".toml"); is_file(shipped)) return shipped;
  if (is_file(name_or_file)) return name_or_file;
  fail({}, "there is no pipeline `{}` in {}{}", name_or_file, rules_directory.string(),
       suggest_pipeline(name_or_file, rules_directory));
}

// A name is a shipped pipeline's first of all, so that a user's own default.toml can extend `default`.
fs::path find_extended(const WrittenName& extends, const fs::path& beside, const fs::path& rules_directory,
                       Sources& sources) {
  const bool is_name = is_pipeline_name(extends.text);
  const std::string file = is_name ? extends.text + ".toml" : extends.text;
  const fs::path own = beside / file;
  for (const fs::path& path :
       {is_name ? rules_directory / file : own, is_name ? own : rules_directory / file}) {
    if (is_file(path)) return path;
  }
  note_missing(own, sources);
  fail(extends.position, "there is no pipeline `{}` beside this file or in {}{}", extends.text,
       rules_directory.string(), is_name ? suggest_pipeline(extends.text, rules_directory) : "");
}

// The file, then the one that it extends, and so on.
std::vector<PipelineFile> read_chain(Program& program, fs::path path, const fs::path& rules_directory) {
  std::vector<PipelineFile> chain;
  Map<std::string, std::size_t> indices;
  for (;;) {
    std::error_code ignored;
    const auto [entry, is_new] = indices.try_emplace(fs::weakly_canonical(path, ignored), chain.size());
    if (!is_new) {
      std::string circle;
      for (const PipelineFile& each : std::span(chain).subspan(entry->second)) circle += each.name + " -> ";
      fail(chain.back().extends->position, "`extends` leads round in a circle: {}{}", circle,
           chain[entry->second].name);
    }
    chain.push_back(read_pipeline_file(program, path, rules_directory));
    if (!chain.back().extends) return chain;
    path = find_extended(*chain.back().extends, path.parent_path(), rules_directory, program.sources);
  }
}

// Only a warning, since a rule file may be edited or emptied under a pipeline.
void check_excepted(const Program& program, const Phase& phase, std::vector<Problem>& warnings) {
  if (phase.excepted.empty()) return;
  std::vector<std::string_view> names;
  names.reserve(program.rules.size());
  for (const Rule& rule : program.rules) names.push_back(rule.name.text());
  for (const std::string& name : phase.excepted) {
    if (std::ranges::find(names, name) != names.end()) continue;
    warnings.push_back({phase.position,
                        fmt::format("`except`: there is no rule named `{}`{}", name, suggest(name, names)),
                        {},
                        true});
  }
}

}  // namespace

const Phase* Pipeline::find(std::string_view name) const {
  const auto found = std::ranges::find(phases, name, &Phase::name);
  return found == phases.end() ? nullptr : &*found;
}

Pipeline read_pipeline(Program& program, const std::string& name_or_file, const fs::path& rules_directory,
                       std::vector<Problem>& warnings) {
  std::vector<PipelineFile> chain =
      read_chain(program, find_pipeline(name_or_file, rules_directory), rules_directory);
  Pipeline pipeline{.file = chain.front().name};
  std::ranges::reverse(chain);
  std::vector<WrittenPhase> phases;
  std::vector<WrittenCost> costs;
  for (const PipelineFile& file : chain) {
    phases = place_phases(std::move(phases), file);
    costs.insert(costs.end(), file.costs.begin(), file.costs.end());
    pipeline.has_constraints = pipeline.has_constraints || file.has_constraints;
    if (file.max_degree) pipeline.max_degree = file.max_degree;
  }

  program.check();
  OperationNames names(program, warnings);
  for (WrittenPhase& written : phases) {
    Phase& phase = pipeline.phases.emplace_back(std::move(written.phase));
    if (written.legal) phase.legal = names.legal(*written.legal);
    check_excepted(program, phase, warnings);
    phase.exempts_drivers = pipeline.has_constraints;
  }
  pipeline.costs = names.costs(costs);
  for (Phase& phase : pipeline.phases) phase.saturation.costs = pipeline.costs;
  return pipeline;
}

}  // namespace rewrite
