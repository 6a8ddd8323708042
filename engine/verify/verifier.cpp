#include "verify/verifier.hpp"

#include <algorithm>
#include <ranges>

#include "counterexample/firing_gate.hpp"
#include "counterexample/search.hpp"
#include "pipeline/optimiser.hpp"
#include "print/printer.hpp"
#include "verify/well_formed.hpp"

namespace rewrite {
namespace {

constexpr int input_count = 100;
constexpr int edge_input_count = 15;
constexpr std::int64_t steps_per_input = 20'000;
constexpr std::int64_t steps_without_inputs = 5'000'000;
constexpr std::int64_t inputs_per_suspect = 1000;
constexpr std::size_t largest_blamed_term = 60;

// In either spelling of its parameters.
bool takes_nothing(Term lambda) { return lambda.type()[0] == Type::tuple({}); }

// Runs versions of one function on the same inputs.
class Trial {
 public:
  Trial(Program& program, Catalogue& catalogue, Term before, bool fast_math)
      : program_(program),
        catalogue_(catalogue),
        before_(before),
        palette_{.single_precision = program.single_precision, .tame = fast_math},
        comparer_(program, palette_,
                  {.steps = takes_nothing(before) ? steps_without_inputs : steps_per_input,
                   .keeps_traps = false,
                   .may_unfold = true}) {
    palette_.add_literals(before);
  }

  // What is wrong with it, and on further lines the evidence; or "".
  std::string fault_in(Term after) {
    if (!fits(after.type()[1], before_.type()[1]) || after.type()[0] != before_.type()[0])
      return "it changes the type";
    if (const std::string flaw = flaw_in(after); !flaw.empty()) return flaw;
    const std::optional<Change> change = with_data_alone(after);
    if (!change) return "";
    std::mt19937_64 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): every run must be the same
    for (int i = 0; i < (takes_nothing(change->before) ? 1 : input_count); ++i) {
      Choices choices({}, &random);
      choices.is_early = i < edge_input_count;
      const Comparison comparison = comparer_.compare(*change, choices);
      if (comparison.is_wrong()) return evidence(*change, choices.taken());
      has_run = has_run || comparison.outcome == Comparison::Outcome::Agree;
      for (const Behaviour* each : {&comparison.before, &comparison.after}) {
        if (each->end == Behaviour::End::NoMeaning ||
            (each->is_guessed && each->end == Behaviour::End::Value))
          obstacle = each->message;
      }
    }
    return "";
  }

  bool has_run = false;
  std::string obstacle = "on every input tried, it traps or takes too long";

 private:
  std::optional<Change> with_data_alone(Term after) {
    std::mt19937_64 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
    Choices choices({}, &random);
    ExpressionGenerator generator(program_, catalogue_, choices, palette_);
    try {
      return observable(program_, generator, {before_, after});
    } catch (const Error& error) {
      obstacle = error.what();
      return std::nullopt;
    }
  }

  std::string evidence(const Change& change, Tape inputs) {
    const Comparison found = comparer_.compare_shrunk(change, inputs);
    const Type type = change.before.body().type();
    return fmt::format("{}\n{}  before, it {}\n  after, it {}", spelling(found.outcome),
                       describe_inputs(program_, change.before, found.inputs),
                       describe(program_, found.before, type), describe(program_, found.after, type));
  }

  Program& program_;
  Catalogue& catalogue_;
  Term before_;
  Palette palette_;
  Comparer comparer_;
};

}  // namespace

void Verifier::entering(const Step& /*step*/, const Function* function) {
  if (function != nullptr) return;
  bodies_.clear();
  for (const Function* each : program_.definitions()) bodies_.push_back(each->body);
}

void Verifier::left(const Step& step, const Function* function, Term before) {
  if (function != nullptr) return verify(step, *function, before);
  for (std::size_t i = 0; i < bodies_.size(); ++i) verify(step, *program_.definitions()[i], bodies_[i]);
}

void Verifier::verify(const Step& step, const Function& function, Term before) {
  if (function.body == before) return;
  Trial trial(program_, catalogue_, before, fast_math_);
  const Test test = [&](Term after) { return trial.fault_in(after); };
  if (!test(function.body).empty()) blame(step, function, before, test);
  if (trial.has_run || function.declaration->is_library() || !seen_.insert(&function).second) return;
  warnings_.push_back(
      {function.declaration->position,
       fmt::format("--verify could check only the types of `{}`: {}", function.name.text(), trial.obstacle),
       {},
       true});
}

void Verifier::blame(const Step& step, const Function& function, Term before, const Test& test) {
  Observers none;
  Optimiser optimiser(program_, {{step}, kept_()}, none);
  const auto fault_after = [&](FiringGate& gate) {
    return test(optimiser.apply(optimiser.plan().steps[0], before, &function, &gate));
  };
  const auto is_sound = [&](std::size_t firings) {
    FiringGate gate(firings);
    return fault_after(gate).empty();
  };
  const Position position = function.declaration->position;
  FiringGate all;
  if (fault_after(all).empty() || !is_sound(0))
    fail(position, "--verify: the phase `{}` breaks `{}`: {}", step.phase.name, function.name.text(),
         test(function.body));

  const auto counts = std::views::iota(std::size_t{1}, all.passed.size());
  FiringGate gate(1 +
                  static_cast<std::size_t>(std::ranges::partition_point(counts, is_sound) - counts.begin()));
  const std::string fault = fault_after(gate);
  FiringGate::Passed culprit = gate.passed.back();
  // In an e-graph, the last firing may only have made a wrong term the cheapest.
  Set<const Rule*> cleared;
  for (const FiringGate::Passed& each : gate.passed) {
    if (step.phase.strategy != Phase::Strategy::Saturate || !cleared.insert(each.rule).second) continue;
    if (!Search(program_, catalogue_, *each.rule, 1).on_made_up_terms(inputs_per_suspect)) continue;
    culprit = each;
    break;
  }
  std::vector<Note> notes{{culprit.rule->position, "the rule is here"}};
  if (culprit.before && culprit.after) {
    notes.push_back({culprit.before.position(),
                     fmt::format("it rewrote {} to {}", to_string(culprit.before, largest_blamed_term),
                                 to_string(culprit.after, largest_blamed_term))});
  }
  throw Error(position,
              fmt::format("--verify: the rule \"{}\" breaks `{}` in the phase `{}`: {}",
                          culprit.rule->name.text(), function.name.text(), step.phase.name, fault),
              std::move(notes));
}

}  // namespace rewrite
