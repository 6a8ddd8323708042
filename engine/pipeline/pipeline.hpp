#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "egraph/saturate.hpp"
#include "front/program.hpp"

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
  Strategy strategy = Strategy::Rewrite;
  SaturationOptions saturation;
  Modes when;
  std::optional<Set<Symbol>> legal;
  bool schedule = false;
  bool callers_first = false;
  bool exempts_drivers = false;  // `legal` is not for a def that has an effect and gives no Felt
};

struct Pipeline {
  std::string file;
  std::vector<Phase> phases;
  Map<Symbol, long double> costs;
  bool has_constraints = false;  // it has the table [constraints]
  std::optional<std::int64_t> max_degree;

  const Phase* find(std::string_view name) const;
};

// The phases that the engine knows by name. `lower` leaves only the core, and `one-arg` serves `--args one`.
constexpr std::string_view lower_phase = "lower";
constexpr std::string_view one_argument_phase = "one-arg";
// The phase in which the program's own rules run alone.
constexpr std::string_view own_rules_phase = "own-rules";

// Reads a TOML file, or NAME.toml in the rules directory, and adds the rule files that it lists to the
// program, which must then be checked.
Pipeline read_pipeline(Program& program, const std::string& name_or_file,
                       const std::filesystem::path& rules_directory);

// The files in a directory with this extension, in order of name.
std::vector<std::filesystem::path> files_in(const std::filesystem::path& directory,
                                            std::string_view extension);

}  // namespace rewrite
