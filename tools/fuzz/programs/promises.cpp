#include "promises.hpp"

#include <fmt/format.h>

namespace rewrite::fuzz {
namespace {

using reference::Outcome;
using End = Outcome::End;

constexpr int variant_count = 3;
// Lowering makes several steps of what was one, but never more than a fixed number.
constexpr std::int64_t steps_per_step = 4;
constexpr std::int64_t spare_steps = 200;

bool agree_so_far(const std::string& first, const std::string& second) {
  return first.starts_with(second) || second.starts_with(first);
}

std::string describe(const Outcome& outcome) {
  return outcome.output + (outcome.end == End::Finished       ? ""
                           : outcome.end == End::FailedAssert ? " [an assert fails]"
                           : outcome.end == End::OtherTrap    ? " [traps]"
                                                              : " [runs too long]");
}

// Null if the outcome allows the run. A trap may come early, but never late.
const char* objection(const Outcome& bound, const Run& run) {
  if (!agree_so_far(bound.output, run.output)) return "differs";
  if (bound.end == End::OtherTrap || bound.end == End::TooLong) return nullptr;
  if (run.end == Run::End::TooLong) return "multiplies the steps";
  const bool goes_further = run.output.size() > bound.output.size();
  if (bound.end == End::FailedAssert && run.end == Run::End::Finished) return "loses an assert";
  if (bound.end == End::FailedAssert) return goes_further ? "has an effect after a failed assert" : nullptr;
  return goes_further || (run.end == Run::End::Finished && run.output != bound.output) ? "differs" : nullptr;
}

}  // namespace

Promises::Promises(const reference::Text& text, const std::string& entry, bool single_precision) {
  const auto run = [&](std::optional<reference::Leniency> leniency) {
    return text.run(entry,
                    {.single_precision = single_precision, .leniency = leniency, .counted = costly_function});
  };
  strict_ = run({});
  if (strict_.end == End::Finished || strict_.end == End::TooLong) {
    bounds_ = {strict_};
    return;
  }
  for (int variant = 0; variant < variant_count; ++variant) bounds_.push_back(run({{variant}}));
  // An element that is read is not skipped, so its assert too fails ahead of the effects that follow.
  if (strict_.end == End::FailedAssert && !agree_so_far(bounds_[0].output, run({{1, true}}).output))
    bounds_.push_back(strict_);
}

// A trap may come after pure work that the reference never got to.
std::int64_t Promises::steps() const {
  return steps_per_step * (strict_.end == End::Finished ? strict_.steps : reference::Options().steps) +
         spare_steps;
}

std::optional<Promises::Breach> Promises::broken_at_o0(const Run& run) const {
  const Run::End wanted = strict_.end == End::Finished ? Run::End::Finished : Run::End::Trapped;
  if (strict_.end == End::TooLong || (run.end == wanted && run.output == strict_.output)) return std::nullopt;
  return Breach{"differs", describe(strict_)};
}

std::optional<Promises::Breach> Promises::broken_when_optimised(const Run& run) const {
  if (strict_.end == End::Finished && run.end == Run::End::Trapped)
    return Breach{"adds a trap", describe(strict_)};
  for (const Outcome& bound : bounds_) {
    const char* kind = objection(bound, run);
    if (kind == nullptr) continue;
    const bool is_lenient = strict_.end != End::Finished && bound.end == End::Finished;
    if (is_lenient && agree_so_far(strict_.output, run.output))
      return Breach{"loses a trap on which the output depends", describe(strict_)};
    return Breach{kind, describe(bound)};
  }
  if (strict_.end == End::Finished && run.costly_calls > strict_.counted_calls)
    return Breach{"multiplies the work",
                  fmt::format("{} [{} costly calls]", strict_.output, strict_.counted_calls)};
  return std::nullopt;
}

}  // namespace rewrite::fuzz
