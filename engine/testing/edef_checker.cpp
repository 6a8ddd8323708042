#include "testing/edef_checker.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "counterexample/instances.hpp"
#include "eval/format.hpp"
#include "ir/substitute.hpp"
#include "support/text.hpp"
#include "syntax/render.hpp"

namespace rewrite {
namespace {

constexpr std::int64_t steps_per_sample = 100'000;
constexpr std::int64_t edge_samples = 60;

struct Sample {
  std::vector<Value> inputs;
  Value meant;
};

// A handle can only come from the user's own C++.
bool holds_opaque(Type type) {
  return type.is(TypeKind::Opaque) || type.is(TypeKind::LinearMap) ||
         std::ranges::any_of(type.operands(), holds_opaque);
}

// Two sound formulas, such as `hypot` and the root of a sum of squares, may overflow at different inputs.
bool has_extreme_float(const Value& value) {
  if (value.tag() != Value::Tag::Float) return std::ranges::any_of(value.items(), has_extreme_float);
  const double size = std::abs(value.floating());
  return size > 1e15 || (size > 0 && size < 1e-15);
}

// Compares one instance of the edef at a time, and keeps the count.
class EdefComparer {
 public:
  EdefComparer(Program& program, std::uint64_t seed, const NativeRunner& run_native)
      : program_(program), graph_(program.graph), random_(seed), run_native_(run_native) {}

  // Says what is wrong, or gives nothing.
  std::optional<std::pair<std::string, std::string>> compare(Function& function, Catalogue& catalogue,
                                                             std::int64_t count) {
    Palette palette{.single_precision = program_.single_precision};
    palette.add_literals(function.body, true);
    const Term lambda = call_of(function, catalogue, palette);
    const std::vector<Sample> samples = samples_for(lambda, palette, count);
    if (samples.empty()) return std::nullopt;
    const std::optional<Value> results = native_results(lambda, samples);
    if (!results)
      return std::pair("its :cpp crashes, traps, prints or hangs where its :means gives a value",
                       crash(lambda, samples));

    const auto shown = [&](const Value& value) { return describe(program_, value, lambda.body().type()); };
    const Sample* simplest = nullptr;
    for (const Sample& sample : samples) {
      const Value& result = (*results)[&sample - samples.data()];
      if (identical(sample.meant, result)) continue;
      if (is_close(sample.meant, result, program_.single_precision) ||
          std::ranges::any_of(sample.inputs, has_extreme_float)) {
        ++inexact;
      } else if (simplest == nullptr ||
                 inputs_of(lambda, sample).size() < inputs_of(lambda, *simplest).size()) {
        simplest = &sample;
      }
    }
    compared += samples.size();
    if (simplest == nullptr) return std::nullopt;
    return std::pair("its :cpp differs from its :means",
                     fmt::format("{}  :means gives {}\n  :cpp gives   {}\n", inputs_of(lambda, *simplest),
                                 shown(simplest->meant), shown((*results)[simplest - samples.data()])));
  }

  std::size_t compared = 0;
  std::size_t inexact = 0;
  std::string obstacle = "its :means gave a value on no input";

 private:
  // A Lambda over data, with made-up functions for the other operands.
  Term call_of(Function& function, Catalogue& catalogue, const Palette& palette) {
    Terms parameters;
    for (const Term parameter : function.body.binders()) parameters.push_back(graph_.fresh(parameter));
    const Term lambda = graph_.lambda(parameters, graph_.call(function, parameters));
    Choices choices({}, &random_);
    ExpressionGenerator generator(program_, catalogue, choices, palette);
    return observable(program_, generator, {lambda, lambda}).before;
  }

  std::vector<Sample> samples_for(Term lambda, const Palette& palette, std::int64_t count) {
    Testbed testbed(program_, steps_per_sample, true);
    std::vector<Sample> samples;
    for (std::int64_t i = 0; i < (lambda.binders().empty() ? 1 : count); ++i) {
      Choices choices({}, &random_);
      choices.is_early = i < edge_samples;
      ValueGenerator generator(choices, palette);
      if (choices.below_unless_early(3) == 2) generator.make_sizes_agree();
      Sample sample;
      for (const Term parameter : lambda.binders())
        sample.inputs.push_back(generator.value(parameter.type()));
      const Behaviour meant = testbed.run(lambda, sample.inputs);
      if (meant.end == Behaviour::End::NoMeaning) obstacle = meant.message;
      if (meant.end == Behaviour::End::Value) samples.push_back({std::move(sample.inputs), meant.value});
    }
    return samples;
  }

  // The inputs are the elements of a vector, so that no rule folds the call by its `:means`.
  std::optional<Value> native_results(Term lambda, Slice<Sample> samples) {
    Terms arguments;
    for (const Sample& sample : samples) {
      const Value argument = sample.inputs.size() == 1 ? sample.inputs[0] : Value::tuple(sample.inputs);
      arguments.push_back(*to_term(program_, argument, lambda.type()[0]));
    }
    const std::optional<std::string> output =
        run_native_(program_.call("map", {copy(graph_, lambda), program_.call("Vec_init", arguments)}));
    if (!output || !output->starts_with("(Vec_init")) return std::nullopt;
    const Term results = program_.read_expression("the output of :cpp", *output);
    return Interpreter(program_).evaluate(results);
  }

  // The first input that the program does not get past.
  std::string crash(Term lambda, Slice<Sample> samples) {
    const auto counts = std::views::iota(std::size_t{1}, samples.size());
    const auto gets_past = [&](std::size_t count) {
      return native_results(lambda, samples.first(count)).has_value();
    };
    return inputs_of(lambda, samples[std::ranges::partition_point(counts, gets_past) - counts.begin()]);
  }

  std::string inputs_of(Term lambda, const Sample& sample) {
    return describe_inputs(program_, lambda, sample.inputs);
  }

  Program& program_;
  Graph& graph_;
  std::mt19937_64 random_;
  const NativeRunner& run_native_;
};

}  // namespace

Verdict check_edef(Program& program, const Declaration& edef, std::uint64_t seed, std::int64_t inputs,
                   const NativeRunner& run_native) {
  using Outcome = Verdict::Outcome;
  const auto verdict = [&](Outcome outcome, std::string summary, std::string details = {}) {
    return Verdict{Verdict::Subject::Edef, edef.name,         edef.position, outcome,
                   std::move(summary),     std::move(details)};
  };
  if (holds_opaque(edef.argument) || holds_opaque(edef.result))
    return verdict(Outcome::NotChecked, "not checked: it has an opaque type");
  Catalogue catalogue(program);
  EdefComparer comparer(program, seed, run_native);
  const SmallVector<Function*> instances = catalogue.instances(edef);
  if (instances.empty())
    return verdict(Outcome::NotChecked, "not checked: it fits neither Integer nor Float");
  try {
    for (Function* function : instances) {
      if (has_any(function->traits, Traits::Effect))
        return verdict(Outcome::NotChecked, "not checked: it has an effect");
      if (const auto fault = comparer.compare(*function, catalogue, inputs))
        return verdict(Outcome::Failed, fault->first, fault->second);
    }
  } catch (const Error& error) {
    return verdict(Outcome::Failed, "it could not be run", render(error.problems.front(), program.sources));
  }
  if (comparer.compared == 0) return verdict(Outcome::NotChecked, "not checked: " + comparer.obstacle);
  return verdict(Outcome::Tested,
                 "tested on " + counted(comparer.compared, "input") +
                     (comparer.inexact == 0
                          ? ""
                          : fmt::format(" ({} differ in rounding, or at extreme Floats)", comparer.inexact)));
}

}  // namespace rewrite
