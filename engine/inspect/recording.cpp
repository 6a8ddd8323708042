#include "inspect/recording.hpp"

#include <algorithm>

#include "eval/format.hpp"
#include "eval/interpreter.hpp"
#include "pipeline/call_sites.hpp"
#include "print/printer.hpp"
#include "support/utf8.hpp"

namespace rewrite {
namespace {

constexpr std::size_t values_kept = 6;
constexpr std::size_t longest_value = 40;
constexpr std::size_t longest_output = 20'000;
constexpr std::size_t nodes_shown = 16;

// A call that makes or consumes a whole vector, or a tap.
bool is_worth_watching(Term term) {
  if (!term.is(Kind::Call) || !term.position()) return false;
  if (term.primitive() != Primitive::None)
    return term.primitive() == Primitive::Tap || term.primitive() == Primitive::Build;
  const auto is_tensor = [](Term each) { return each.type().is(TypeKind::Tensor); };
  return is_tensor(term) || std::ranges::any_of(term.operands(), is_tensor);
}

Probe probe_for(Term term) {
  const bool is_tap = term.is(Kind::Call) && term.primitive() == Primitive::Tap;
  const bool is_named = term.is(Kind::Call) || term.is(Kind::Stage);
  Probe probe{std::string(is_named ? term.callee().name.text() : "stream"), "", term.position(), is_tap};
  // The last operand of a call in a flow is the probe before it.
  for (const Term operand : term.operands()) {
    if (is_tap || (operand == term.operands().back() && is_worth_watching(operand))) continue;
    // A box has little room, and a function's body says more than its parameters.
    const Term shown = operand.is(Kind::Lambda) ? operand.body() : operand;
    probe.code += (probe.code.empty() ? "" : ", ") + to_string(shown, nodes_shown);
  }
  return probe;
}

void keep(Probe& probe, Slice<Value> values) {
  probe.count += std::ssize(values);
  for (const Value& value : values.first(std::min(values.size(), values_kept - probe.first.size()))) {
    probe.first.push_back(abridged(to_string(value), longest_value));
  }
}

void keep_elements(Probe& probe, const Value& value) {
  keep(probe, value.is(Value::Tag::Tensor) ? Slice<Value>(value.items()) : Slice<Value>(&value, 1));
}

class Recorder : public ValueObserver {
 public:
  void find_flows(Term term, const Function& within) {
    if (term.is(Kind::Stream)) {
      add_flow(within, true, term.operands());
      streams_[term] = flows.size() - 1;
    } else if (is_worth_watching(term) && !calls_.contains(term)) {
      std::vector<Term> chain{term};
      while (!chain.back().operands().empty() && is_worth_watching(chain.back().operands().back())) {
        chain.push_back(chain.back().operands().back());
      }
      std::ranges::reverse(chain);
      add_flow(within, false, chain);
      for (std::size_t i = 0; i < chain.size(); ++i) calls_[chain[i]] = {flows.size() - 1, i};
    }
    for (const Term operand : term.operands()) find_flows(operand, within);
  }

  void tapped(Term tap, Symbol label, const Value& value) override {
    if (Probe* probe = find(tap)) {
      if (probe->code.empty()) probe->code = label.text();
      keep_elements(*probe, value);
    }
  }

  void returned(Term call, const Value& result) override {
    if (Probe* probe = find(call)) keep_elements(*probe, result);
  }

  void passed(Term stream, std::size_t stage, const Value& value) override {
    const auto found = streams_.find(stream);
    if (found == streams_.end()) return;
    Probe& probe = flows[found->second].probes[stage];
    if (stream[stage].type().is(TypeKind::Consumer)) {
      keep_elements(probe, value);
    } else {
      keep(probe, {&value, 1});
    }
  }

  std::vector<Flow> flows;

 private:
  void add_flow(const Function& within, bool is_fused, Slice<Term> terms) {
    flows.push_back({std::string(within.name.text()), is_fused});
    for (const Term term : terms) flows.back().probes.push_back(probe_for(term));
  }

  Probe* find(Term call) {
    const auto found = calls_.find(call);
    return found == calls_.end() ? nullptr : &flows[found->second.first].probes[found->second.second];
  }

  Map<Term, std::size_t> streams_;
  Map<Term, std::pair<std::size_t, std::size_t>> calls_;  // the flow, and the probe in it
};

}  // namespace

Recording record(Program& program, Term entry, bool prints_result, std::int64_t most_steps) {
  Recorder recorder;
  const auto is_users = [](const Function& function) { return !function.declaration->is_library(); };
  for (const CallSite& site : reachable(sites_in(entry), is_users)) {
    if (is_users(*site.function) && site.function->body)
      recorder.find_flows(site.function->body, *site.function);
  }

  Recording recording;
  const auto output = [&](std::string_view text) {
    if (recording.output.size() <= 4 * longest_output) recording.output += text;
  };
  try {
    Interpreter interpreter(program, {.output = output, .steps = most_steps, .observer = &recorder});
    const Value result = interpreter.evaluate(entry);
    if (prints_result) output(to_expression(program, result, entry.type()));
  } catch (const Trap& trap) {
    recording.trap = {trap.position, trap.message};
  } catch (const OutOfSteps&) {
    recording.is_cut_short = true;
  }
  recording.output = abridged(recording.output, longest_output);
  recording.flows = std::move(recorder.flows);
  return recording;
}

}  // namespace rewrite
