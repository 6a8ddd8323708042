#include "compare.hpp"

#include <fmt/core.h>

#include "grammar.hpp"
#include "harness/program.hpp"
#include "runs.hpp"

namespace rewrite::fuzz {
namespace {

constexpr std::int64_t reference_steps = 20'000;
// Work is never multiplied, but lowering makes steps of what was one.
constexpr std::int64_t optimised_steps = 50 * reference_steps;

std::string describe(const Run& run) {
  if (run.end == Run::End::Finished) return run.output;
  return run.output + (run.end == Run::End::Trapped ? " [traps] " + run.trap : " [runs too long]");
}

Fault mismatch(const std::string& kind, const Run& expected, const Run& actual) {
  return {kind, fmt::format("expected: {}\nactual:   {}", describe(expected), describe(actual))};
}

std::optional<Fault> judge(const std::string& way, const std::vector<Run>& reference, const Runs& runs) {
  if (!runs.error.empty()) return Fault{way + " fails", runs.error};
  for (std::size_t i = 0; i < reference.size(); ++i) {
    const Run& run = runs.each.at(i);
    if (reference[i].end == Run::End::Finished && describe(run) != describe(reference[i])) {
      return mismatch(way + " differs", reference[i], run);
    }
  }
  return std::nullopt;
}

std::optional<Fault> judge_read_back(Job job, const Setting& setting, const std::vector<Run>& reference) {
  const Result printed = optimise(job, setting.until);
  if (!printed) return Fault{"opt fails", testing::errors_of(printed)};
  job.program = {{"read-back.ks", printed.text}};
  job.optimise = setting.optimise_again;
  return judge("read back", reference, run_interpreted(job, optimised_steps));
}

// Compiled code has no limit on its steps, so it gets only the programs that are known to end. Those that
// trap show that a check which the emitter leaves out was not needed: the sanitizers would object.
std::optional<Fault> judge_compiled(Job job, const std::vector<Run>& reference,
                                    const std::vector<Run>& optimised) {
  const std::vector<std::string> names = std::exchange(job.exports, {});
  std::vector<Run> expected;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (reference[i].end == Run::End::TooLong || optimised[i].end == Run::End::TooLong) continue;
    job.exports.push_back(names[i]);
    expected.push_back(reference[i]);
  }
  return expected.empty() ? std::nullopt : judge("C++", expected, run_compiled(job));
}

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
  std::string text = shared_declarations();
  for (const Sample& sample : samples) text += sample.text;
  Job job = testing::job_for(text);
  for (const Sample& sample : samples) job.exports.push_back(sample.entry());
  job.single_precision = setting.single_precision;
  job.limits.rewrite_steps = 10'000;  // rules that loop are found sooner

  job.optimise = false;
  const Runs reference = run_interpreted(job, reference_steps);
  if (!reference.error.empty()) return {.fault = Fault{"rejected", reference.error}};
  Comparison result;
  for (const Run& run : reference.each) result.finished += run.end == Run::End::Finished ? 1 : 0;

  job.optimise = true;
  job.parallel = setting.parallel;
  job.arguments = setting.arguments;
  const Runs optimised = run_interpreted(job, optimised_steps, setting.as_for_cpp);
  result.fault = judge("optimised", reference.each, optimised);
  if (!result.fault) result.fault = judge_read_back(job, setting, reference.each);
  job.optimise = setting.optimise_native;
  if (!result.fault && setting.native) result.fault = judge_compiled(job, reference.each, optimised.each);
  return result;
}

}  // namespace rewrite::fuzz
