#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "front/program.hpp"
#include "pipeline/constraints.hpp"
#include "pipeline/derive_phase.hpp"
#include "pipeline/optimiser.hpp"
#include "rewrite/rewrite.hpp"

namespace rewrite {

// A job at work: its program, and the steps that the commands have in common.
class Session {
 public:
  explicit Session(const Job& given);

  // Reads and checks the library, the job's rule files and its program.
  void load();
  // The same from a session that has loaded the same job; see Program::load_like().
  void load_like(const Session& original);
  const Pipeline& pipeline() { return pipeline_named(job.pipeline); }
  PlanRequest request(Goal goal, const std::string& until = {});
  Plan plan(Goal goal, const std::string& until = {});
  // The options with the job's limits in place of their own.
  SaturationOptions limited(SaturationOptions options) const;

  // The files of the job's program, with their imports.
  std::vector<const SourceFile*> program_files() const;
  // The defs that the job exports, or else all of them.
  std::vector<Function*> exported() const;
  // The expression with its derivatives worked out, and those of all that it calls.
  Term derived(Term expression);
  // The phase `derive` alone, which optimise() also runs.
  void derive(const std::vector<Function*>& roots);
  // Runs the plan for `goal` over the roots.
  Optimiser& optimise(const std::vector<Function*>& roots, Goal goal, const std::string& until = {});
  // A new optimiser() for that plan, which has not run yet.
  Optimiser& start_optimiser(Goal goal, const std::string& until);
  // Of the last optimise(), from the moment that it starts.
  Optimiser& optimiser() { return *optimiser_; }
  std::string print(const std::vector<Function*>& roots);

  const Job& job;
  Program program;
  Observers observers;
  // Reported with the result, whether or not the work ends in an Error.
  std::vector<Problem> warnings;
  // Among the roots of the last optimise(), if the pipeline or the job asks about them.
  std::vector<ConstraintSystem> constraint_systems;
  // For a command that fails with no error of its own to report.
  Status status = Status::Success;

 private:
  // Null while nothing asks for a derivative.
  DerivePhase* deriving();
  void measure(const std::vector<Function*>& roots);
  const Pipeline& pipeline_named(const std::string& name_or_file);

  std::filesystem::path rules_directory_;
  std::vector<const SourceFile*> own_files_;
  std::map<std::string, Pipeline> pipelines_;
  std::unique_ptr<Optimiser> optimiser_;
  std::unique_ptr<DerivePhase> deriving_;
};

// Whether it is text or a regular file, which unlike a pipe can be read at any time and more than once.
bool is_stored(const Source& source);
// Whether its program, rules and pipeline all are.
bool has_stored_inputs(const Job& job);

// The defs among the functions that a term calls.
std::vector<Function*> defs_called_by(Term term);

// Loads the job and gives it to `work` on the large stack. What `work` returns or throws becomes the Result.
Result perform(const Job& job, const std::function<std::string(Session&)>& work);

}  // namespace rewrite
