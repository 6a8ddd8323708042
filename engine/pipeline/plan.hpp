#pragma once

#include <functional>
#include <string>
#include <vector>

#include "pipeline/pipeline.hpp"

namespace rewrite {

// A phase as it is about to run, with its rules in order of precedence.
struct Step {
  Phase phase;
  std::vector<const Rule*> rules;
  bool is_lowered = false;  // it is `lower`, or comes later

  // Until `lower`, the meaning of an edef is left as it is written.
  bool rewrites(const Function& function) const {
    return function.body && (function.is_def() || (is_lowered && !function.declaration->is_native()));
  }
};

struct Plan {
  std::vector<Step> steps;
  Set<Symbol> kept;  // the functions that the program's own rules name
};

// What the result of a plan is for.
enum class Goal : std::uint8_t {
  Print,      // stops before `lower`
  Interpret,  // runs every phase but those for C++ alone
  Explain,    // runs those too
  Compile,    // likewise, and must end in the core
};

struct PlanRequest {
  Goal goal = Goal::Print;
  bool optimise = true;
  std::string until;  // the last phase, if not the goal's
  Modes modes;
  bool converts_arguments = false;  // the form that modes.many_args chooses was asked for by name
  std::vector<const SourceFile*> own_files;
  std::vector<std::string> disabled;
  std::vector<std::string> enabled;  // `:fast-math` rules, or files of them, that run without that mode
  // Lends its phases to a pipeline that has none to lower or to convert arguments.
  std::function<const Pipeline&()> default_pipeline;

  // Whether it lets the rule change rounding.
  bool enables(const Rule& rule) const;
};

// The rules of the files and their imports, without those that are disabled or need a mode that is off.
std::vector<const Rule*> rules_of(const Program& program, Slice<const SourceFile*> files,
                                  const PlanRequest& request);

// An unknown phase or rule in the request is an Error.
Plan make_plan(const Program& program, const Pipeline& pipeline, const PlanRequest& request);

}  // namespace rewrite
