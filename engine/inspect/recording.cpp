#include "inspect/recording.hpp"

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <ranges>

#include "eval/format.hpp"
#include "eval/interpreter.hpp"
#include "inspect/value_text.hpp"
#include "ir/results.hpp"

namespace rewrite {
namespace {

constexpr std::size_t most_labels = 20;  // of one tap
constexpr std::size_t tensors_shown = 3;
constexpr std::size_t longest_output = 20'000;

// The `build` or the stage that makes the elements of a call's vector one by one, or null.
Term maker_of(Term call) {
  if (!call.is(Kind::Call) || !call.type().is(TypeKind::Tensor)) return {};
  if (call.primitive() == Primitive::Build) return call;
  const Function& callee = call.callee();
  if (!callee.body || (callee.is_def() && !callee.declaration->is_library())) return {};
  const Term result = after_steps(callee.body.body());
  if (result.primitive() == Primitive::Build) return result;
  if (!result.is(Kind::Stream) || !callee.stage || stage_type(callee).is(TypeKind::Consumer)) return {};
  return result[result.operands().size() - 2];
}

class Recorder : public ValueObserver {
 public:
  Recorder(Recording& recording, bool single_precision)
      : recording_(recording), single_precision_(single_precision) {
    for (const Flow& flow : recording.flows) watch(flow);
  }

  void entered(Term term) override {
    ++depth_;
    Tally* tally = find(term);
    if (tally == nullptr) return;
    tally->has_run = true;
    at_work_.push_back({term, maker_of(term), depth_});
  }

  void left() override {
    if (!at_work_.empty() && at_work_.back().depth == depth_) at_work_.pop_back();
    --depth_;
  }

  void tapped(Term tap, Symbol label, const Value& value) override {
    if (Tally* tally = find(tap)) keep_whole(*tally, value, label);
  }

  void passed(Term stage, const Value& value) override {
    // Any deeper, and it is another call of the same library function.
    if (!at_work_.empty() && at_work_.back().maker == stage && depth_ <= at_work_.back().depth + 1) {
      Work& work = at_work_.back();
      if (++work.made <= std::int64_t{values_shown}) work.first.push_back(value);
    }
    Tally* tally = stage.type().is_stage() ? find(stage) : nullptr;
    if (tally == nullptr) return;
    if (stage.type().is(TypeKind::Consumer)) return keep_whole(*tally, value);
    if (tally->series.empty()) tally->series.emplace_back();
    keep(tally->series[0], value, false);
  }

  void returned(Term call, const Value& result) override {
    Tally* tally = find(call);
    if (tally == nullptr || call.primitive() == Primitive::Tap) return;
    if (call.type().is_stage()) {
      ++tally->starts;
    } else {
      keep_whole(*tally, result);
    }
  }

  // Notes what was at work when the run stopped.
  void interrupt() {
    if (!at_work_.empty()) recording_.stopped_in = at_work_.back().term;
    for (const Work& work : std::views::reverse(at_work_)) {
      std::optional<Series>& unfinished = find(work.term)->unfinished;
      if (unfinished) continue;
      unfinished = Series{.count = work.made};
      for (const Value& value : work.first) unfinished->first.push_back(brief_text(value, single_precision_));
    }
  }

 private:
  struct Work {
    Term term;
    Term maker;
    std::size_t depth = 0;
    std::int64_t made = 0;
    std::vector<Value> first;
  };

  void watch(const Flow& flow) {
    for (const Term term : flow.terms) recording_.tallies[term];
    for (const Flow& input : flow.inputs) watch(input);
  }

  Tally* find(Term term) {
    const auto found = recording_.tallies.find(term);
    return found == recording_.tallies.end() ? nullptr : &found->second;
  }

  void keep_whole(Tally& tally, const Value& value, Symbol label = {}) const {
    auto series = std::ranges::find(tally.series, label, &Series::label);
    if (series == tally.series.end()) {
      tally.has_more_labels = tally.series.size() == most_labels;
      if (tally.has_more_labels) return;
      series = tally.series.insert(series, {label});
    }
    keep(*series, value, value.is(Value::Tag::Tensor));
  }

  void keep(Series& series, const Value& value, bool has_elements) const {
    if (has_elements && series.count == 0)
      series.extents.assign(value.extents().begin(), value.extents().end());
    if (series.first.size() < (has_elements ? tensors_shown : values_shown))
      series.first.push_back(brief_text(value, single_precision_));
    const std::size_t elements = has_elements ? value.size() : 1;
    for (std::size_t i = 0; i < elements && series.first_elements.size() < values_shown; ++i)
      series.first_elements.push_back(brief_text(has_elements ? value[i] : value, single_precision_));
    ++series.count;
    series.elements += static_cast<std::int64_t>(elements);
  }

  Recording& recording_;
  bool single_precision_;
  std::size_t depth_ = 0;
  std::vector<Work> at_work_;  // the terms of the flows that have been entered and not left
};

void append_output(Output& output, std::string_view text) {
  output.start += text.substr(0, longest_output - output.start.size());
  output.size += text.size();
  for (const char byte : text) boost::hash_combine(output.hash, byte);
}

}  // namespace

Recording record(Program& program, Term entry, std::vector<Flow> flows, const RecordOptions& options) {
  Recording recording{std::move(flows)};
  Recorder recorder(recording, program.single_precision);
  const auto output = [&](std::string_view text) { append_output(recording.output, text); };
  Interpreter interpreter(program, {.output = output,
                                    .steps = options.most_steps,
                                    .observer = &recorder,
                                    .pulls_inputs = true,
                                    .traces_calls = options.traces_calls});
  try {
    const Value result = interpreter.apply(interpreter.evaluate(entry), options.arguments);
    if (options.prints_result) output(to_expression(program, result, entry.body().type()));
  } catch (const TooLarge&) {
    throw;
  } catch (const Trap& trap) {
    recording.trap = {trap.position, trap.message, trap.calls};
  } catch (const OutOfSteps&) {
    recording.is_cut_short = true;
  }
  recorder.interrupt();
  return recording;
}

bool outputs_differ(const Recording& first, const Recording& second) {
  const auto might_catch_up = [](const Recording& run, const Recording& other) {
    return run.is_cut_short && run.output.size < other.output.size &&
           other.output.start.starts_with(run.output.start);
  };
  if (might_catch_up(first, second) || might_catch_up(second, first)) return false;
  return first.output.size != second.output.size || first.output.hash != second.output.hash;
}

}  // namespace rewrite
