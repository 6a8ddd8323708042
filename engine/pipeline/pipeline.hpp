#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "egraph/saturate.hpp"
#include "front/program.hpp"
#include "pipeline/legal_set.hpp"

namespace rewrite {

// What a phase may be made to depend on with `when`.
struct Modes {
  bool many_args = false;
  bool parallel = false;
  bool fast_math = false;
  bool native = false;

  bool includes(const Modes& other) const {
    return many_args >= other.many_args && parallel >= other.parallel && fast_math >= other.fast_math &&
           native >= other.native;
  }
};

struct Phase {
  enum class Strategy : std::uint8_t { Rewrite, Saturate };

  std::string name;
  Position position;
  std::vector<const SourceFile*> files;
  std::vector<std::string> excepted;  // the names of rules in those that do not run
  Strategy strategy = Strategy::Rewrite;
  SaturationOptions saturation;
  Modes when;
  std::optional<LegalSet> legal;
  bool schedule = false;
  bool callers_first = false;
  bool exempts_drivers = false;  // `legal` is not for a def that has an effect and gives no Felt
};

struct Pipeline {
  std::string file;
  std::vector<Phase> phases;
  CostTable costs;
  bool has_constraints = false;  // it has the table [constraints]
  std::optional<std::int64_t> max_degree;

  const Phase* find(std::string_view name) const;
};

// The phases that the engine knows by name. `lower` leaves only the core, and `one-arg` serves `--args one`.
constexpr std::string_view lower_phase = "lower";
constexpr std::string_view one_argument_phase = "one-arg";
// The phase that comes before all others, and replaces `grad` and the like.
constexpr std::string_view derive_phase = "derive";
// The phase in which the program's own rules run alone.
constexpr std::string_view own_rules_phase = "own-rules";

// Reads a TOML file, or NAME.toml in the rules directory, and those that it extends. It adds the rule files
// that they list to the program, and checks that.
Pipeline read_pipeline(Program& program, const std::string& name_or_file,
                       const std::filesystem::path& rules_directory, std::vector<Problem>& warnings);

}  // namespace rewrite
