#include "compare.hpp"

#include <fmt/format.h>

#include "derivatives.hpp"
#include "grammar.hpp"
#include "harness/program.hpp"
#include "promises.hpp"

namespace rewrite::fuzz {
namespace {

using End = reference::Outcome::End;

std::string describe(const Run& run) {
  std::string text = run.output;
  if (run.end != Run::End::Finished)
    text += run.end == Run::End::Trapped ? " [traps] " + run.trap : " [runs too long]";
  return run.costly_calls == 0 ? text : fmt::format("{} [{} costly calls]", text, run.costly_calls);
}

// The programs of a batch, which the job exports in this order.
class Batch {
 public:
  void add(Promises promises) {
    steps.push_back(promises.steps());
    promises_.push_back(std::move(promises));
  }

  std::optional<Fault> judge(const std::string& way, const Runs& runs, bool is_optimised = true) const {
    if (!runs.error.empty()) return Fault{is_optimised ? way + " fails" : "rejected", runs.error};
    for (std::size_t i = 0; i < promises_.size(); ++i) {
      const Run& run = runs.each.at(i);
      const auto breach =
          is_optimised ? promises_[i].broken_when_optimised(run) : promises_[i].broken_at_o0(run);
      if (breach) {
        return Fault{way + " " + breach->kind,
                     fmt::format("expected: {}\nactual:   {}", breach->expected, describe(run))};
      }
    }
    return std::nullopt;
  }

  std::optional<Fault> judge_read_back(Job job, const Setting& setting) const {
    const Result printed = optimise(job, setting.until);
    if (!printed) return Fault{"opt fails", testing::errors_of(printed)};
    job.program = {{"read-back.ks", printed.text}};
    job.optimise = setting.optimise_again;
    return judge("read back", run_interpreted(job, steps));
  }

  // Compiled code has no limit on its steps, so it gets only the programs that are known to end. Those that
  // trap show that a check which the emitter leaves out was not needed: the sanitizers would object.
  std::optional<Fault> judge_compiled(Job job, const Runs& optimised, int& compiled) const {
    const std::vector<std::string> names = std::exchange(job.exports, {});
    Batch ending;
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (promises_[i].end() == End::TooLong || optimised.each[i].end == Run::End::TooLong) continue;
      job.exports.push_back(names[i]);
      ending.add(promises_[i]);
      ++compiled;
    }
    return job.exports.empty() ? std::nullopt : ending.judge("C++", run_compiled(job));
  }

  std::vector<std::int64_t> steps;

 private:
  std::vector<Promises> promises_;
};

}  // namespace

std::string Setting::describe() const {
  std::string text = single_precision ? " --float 32" : "";
  if (parallel) text += " --parallel";
  if (arguments) text += *arguments == Arguments::One ? " --args one" : " --args many";
  if (!until.empty()) text += " --until " + until;
  if (as_for_cpp) text += " (optimised as for C++)";
  if (optimise_again) text += " (optimised again when read back)";
  if (native && !optimise_native) text += " (C++ from -O0)";
  return text;
}

Setting setting_for(std::uint64_t batch) {
  Setting setting{.single_precision = batch % 11 == 10,
                  .parallel = batch % 5 == 1,
                  .as_for_cpp = batch % 5 < 3,
                  .until = batch % 3 == 2 ? (batch % 2 == 0 ? "lower" : "tidy") : "",
                  .optimise_again = batch % 4 == 3,
                  .optimise_native = batch % 13 < 10};
  if (batch % 7 >= 5) setting.arguments = batch % 7 == 5 ? Arguments::One : Arguments::Many;
  return setting;
}

Comparison compare(std::span<const Sample> samples, const Setting& setting) {
  if (setting.differentiates) return compare_derivatives(samples, setting);
  std::string text = shared_declarations();
  for (const Sample& sample : samples) text += sample.text;
  Job job = testing::job_for(text);
  for (const Sample& sample : samples) job.exports.push_back(sample.entry());
  job.single_precision = setting.single_precision;
  job.limits.rewrite_steps = 10'000;  // rules that loop are found sooner

  job.optimise = false;
  // The reference trusts that the programs are well typed.
  if (const Result checked = check(job); !checked)
    return {.fault = Fault{"rejected", testing::errors_of(checked)}};
  Comparison result;
  Batch batch;
  try {
    const reference::Text read(text);
    for (const Sample& sample : samples) {
      Promises promises(read, sample.entry(), setting.single_precision);
      ++(promises.end() == End::Finished  ? result.counts.finished
         : promises.end() == End::TooLong ? result.counts.too_long
                                          : result.counts.trapped);
      batch.add(std::move(promises));
    }
  } catch (const std::exception& error) {
    return {.fault = Fault{"beyond the reference", error.what()}};
  }
  result.fault = batch.judge("-O0", run_interpreted(job, batch.steps), false);
  if (result.fault) return result;

  job.optimise = true;
  job.parallel = setting.parallel;
  job.arguments = setting.arguments;
  const Runs optimised = run_interpreted(job, batch.steps, setting.as_for_cpp);
  result.fault = batch.judge("optimised", optimised);
  if (!result.fault && setting.read_back) result.fault = batch.judge_read_back(job, setting);
  job.optimise = setting.optimise_native;
  if (!result.fault && setting.native)
    result.fault = batch.judge_compiled(job, optimised, result.counts.compiled);
  return result;
}

}  // namespace rewrite::fuzz
