#include "derivatives.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "grammar.hpp"
#include "harness/program.hpp"
#include "reference/reference.hpp"
#include "runs.hpp"

namespace rewrite::fuzz {
namespace {

// The interpreter's steps for each of the reference's. A second derivative takes a constant times its
// function.
constexpr std::int64_t gradient_steps_per_step = 300;

// Less the bits that `show` writes after each.
std::vector<double> numbers_in(const std::string& output) {
  std::vector<double> numbers;
  std::istringstream words(output);
  for (std::string word; words >> word && word != "of";)
    numbers.push_back(std::strtod(word.c_str(), nullptr));
  return numbers;
}

bool are_close(const std::string& first, const std::string& second) {
  return std::ranges::equal(numbers_in(first), numbers_in(second), [](double a, double b) {
    return std::abs(a - b) <= 1e-4 * (std::abs(a) + std::abs(b)) + 1e-6;
  });
}

using Agreement = bool (*)(const std::string&, const std::string&);

std::optional<Fault> judge(
    const std::string& way, const Runs& runs, const std::vector<std::string>& expected,
    Agreement agree = [](const std::string& a, const std::string& b) { return a == b; }) {
  if (!runs.error.empty()) return Fault{way + " fails", runs.error};
  for (std::size_t i = 0; i < expected.size(); ++i) {
    const Run& run = runs.each.at(i);
    if (run.end == Run::End::TooLong) return Fault{way + " multiplies the steps", ""};
    if (run.end == Run::End::Trapped) return Fault{way + " adds a trap", run.trap};
    if (!agree(run.output, expected[i]))
      return Fault{way + " differs", fmt::format("expected: {}\nactual:   {}", expected[i], run.output)};
  }
  return std::nullopt;
}

}  // namespace

Comparison compare_derivatives(std::span<const Sample> samples, const Setting& setting) {
  std::string text = shared_declarations();
  for (const Sample& sample : samples) text += sample.text;
  Job job = testing::job_for(derivative_declarations() + text);
  job.optimise = false;
  if (const Result checked = check(job); !checked)
    return {.fault = Fault{"rejected", testing::errors_of(checked)}};

  Comparison result;
  std::vector<std::string> expected;
  std::vector<std::int64_t> steps;
  try {
    const reference::Text read(text);
    for (const Sample& sample : samples) {
      const reference::Outcome outcome = read.run(sample.entry());
      const bool is_tame = outcome.end == reference::Outcome::End::Finished && !outcome.is_wild;
      ++(is_tame ? result.counts.finished : result.counts.too_long);
      if (!is_tame) continue;
      job.exports.push_back(sample.entry());
      expected.push_back(outcome.output);
      steps.push_back(gradient_steps_per_step * outcome.steps);
    }
  } catch (const std::exception& error) {
    return {.fault = Fault{"beyond the reference", error.what()}};
  }
  if (expected.empty()) return result;

  const Runs plain = run_interpreted(job, steps);
  result.fault = judge("-O0", plain, expected, are_close);
  if (result.fault) return result;
  std::ranges::transform(plain.each, expected.begin(), &Run::output);
  job.optimise = true;
  job.arguments = setting.arguments;
  result.fault = judge("optimised", run_interpreted(job, steps, setting.as_for_cpp), expected);
  if (result.fault) return result;
  if (setting.read_back) {
    Job again = job;
    again.optimise = false;
    again.program = {{"read-back.ks", optimise(job, setting.until).text}};
    result.fault = judge("read back", run_interpreted(again, steps), expected);
    if (result.fault) return result;
  }
  job.optimise = setting.optimise_native;
  if (setting.native) result.fault = judge("C++", run_compiled(job), expected);
  result.counts.compiled = setting.native ? result.counts.finished : 0;
  return result;
}

}  // namespace rewrite::fuzz
