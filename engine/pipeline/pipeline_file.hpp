#pragma once

#include "pipeline/pipeline.hpp"

namespace rewrite {

// A string of a TOML file, at its opening quote if it has one.
struct WrittenName {
  std::string text;
  Position position;
};

struct WrittenCost {
  WrittenName name;
  long double cost;
};

// The names in `legal` wait until the program has been checked, since they may mention its types.
struct WrittenPhase {
  Phase phase;
  std::optional<WrittenName> before;
  std::optional<WrittenName> after;
  std::optional<std::vector<WrittenName>> legal;
};

// What one TOML file says.
struct PipelineFile {
  std::string name;
  std::optional<WrittenName> extends;
  std::vector<WrittenPhase> phases;
  std::vector<WrittenCost> costs;
  bool has_constraints = false;
  std::optional<std::int64_t> max_degree;
};

// Also adds the rule files that it lists to the program.
PipelineFile read_pipeline_file(Program& program, const std::filesystem::path& path,
                                const std::filesystem::path& rules_directory);

}  // namespace rewrite
