#include "run.hpp"

namespace rewrite::reference {

void Run::spend(std::int64_t steps) {
  if (steps > options.steps - outcome.steps) throw Stop{Outcome::End::TooLong};
  outcome.steps += steps;
}

void Run::print(const std::string& text) {
  if (is_probing()) return;
  spend(std::ssize(text) / 8);
  outcome.output += text;
}

Datum Run::rounded(double number) const {
  return floating(options.single_precision ? static_cast<float>(number) : number);
}

Datum Run::probe(const Computation& computation) {
  ++probes_;
  const Datum result = computation();
  --probes_;
  return blank(result);
}

void Run::check_assertion(bool holds) const {
  if (!holds && !is_probing()) throw Stop{Outcome::End::FailedAssert};
}

void Run::require(bool holds) const {
  if (!holds && !is_probing()) throw Stop{Outcome::End::OtherTrap};
}

Datum Run::failed(const Datum& blank_result) const {
  require(options.leniency.has_value());
  const bool varies = options.leniency && !options.leniency->first_asserts_only;
  return made_up(blank_result, varies ? options.leniency->variant : 0);
}

Datum Run::element(const Computation& computation) {
  try {
    return computation();
  } catch (const Stop& stop) {
    const int variant = excuse(stop);
    return made_up(probe(computation), variant);
  }
}

int Run::excuse(const Stop& stop) {
  if (!options.leniency || stop.end != Outcome::End::FailedAssert) throw stop;
  if (!output_at_first_assert_) output_at_first_assert_ = outcome.output.size();
  const bool is_later = *output_at_first_assert_ < outcome.output.size();
  return options.leniency->first_asserts_only && is_later ? 0 : options.leniency->variant;
}

}  // namespace rewrite::reference
