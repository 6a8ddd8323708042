#include "eval/stream.hpp"

#include <array>
#include <deque>

#include "eval/junction.hpp"

namespace rewrite::eval {
namespace {

// Labels for the steps to jump to; only their addresses matter. A step always jumps to the stream that called
// it, so all streams can use the same ones.
enum Exit : std::uint8_t { Yield, Skip, Done, Last };
const std::array<char, 4> exits{};

Value label(Exit exit) { return Value::of_address(&exits[exit]); }

struct RunningStage {
  // It takes the state out of the stage, so that a step has the only reference to it.
  explicit RunningStage(Value stage)
      : position{static_cast<std::uint32_t>(stage[0].integer())},
        state(std::move(stage.mutable_components()[1])),
        step(stage[2]),
        final_step(stage[stage.size() - 1]) {}

  Position position;
  Value state;
  Frame step;
  Value final_step;
  SmallVector<Term> origins;  // the terms whose last stage this is, innermost first
  bool has_ended = false;
};

// The consumer pulls each element through the stages before it.
class RunningStream {
 public:
  RunningStream(Machine& machine, Value stages) : machine_(machine) { add(std::move(stages)); }

  std::optional<Value> next() { return pull(stages_.size()); }

  Value consume() {
    RunningStage& consumer = stages_.back();
    while (std::optional<Value> element = pull(stages_.size() - 1)) {
      Value result =
          call(consumer, consumer.step, label(Skip), std::move(*element), std::move(consumer.state));
      if (!jumped_to(Skip)) return passing(consumer.origins, std::move(result));
      consumer.state = jump_operand(0);
    }
    Frame finish(consumer.final_step);
    return passing(consumer.origins, call(consumer, finish, std::move(consumer.state)));
  }

 private:
  void add(Value part) {
    if (part.is(Value::Tag::Stage)) {
      stages_.emplace_back(std::move(part));
    } else if (part.is(Value::Tag::Tuple)) {
      add(Term(static_cast<const Term::Node*>(part[0].address())), std::move(part.mutable_components()[1]));
    } else {
      for (Value& inner : part.mutable_components()) add(std::move(inner));
    }
  }

  void add(Term origin, Value part) {
    if (part.is(Value::Tag::Tuple) && !part[0].is(Value::Tag::Address)) {
      junction_ = start_junction(machine_, origin, part[0], part[1]);
    } else {
      add(std::move(part));
    }
    (stages_.empty() ? junction_origins_ : stages_.back().origins).push_back(origin);
  }

  // The next element to leave the first `count` stages.
  std::optional<Value> pull(std::size_t count) {
    if (count == 0) {
      std::optional<Value> element = junction_();
      return element ? passing(junction_origins_, std::move(*element)) : element;
    }
    RunningStage& stage = stages_[count - 1];
    while (!stage.has_ended) {
      if (count == 1 && !junction_) {
        call(stage, stage.step, label(Yield), label(Skip), label(Done), std::move(stage.state));
      } else if (std::optional<Value> input = pull(count - 1)) {
        call(stage, stage.step, label(Yield), label(Skip), label(Done), std::move(*input),
             std::move(stage.state));
      } else {
        Frame finish(stage.final_step);
        call(stage, finish, label(Last), label(Done), std::move(stage.state));
      }
      if (std::optional<Value> element = follow_jump(stage))
        return passing(stage.origins, std::move(*element));
    }
    return std::nullopt;
  }

  // Gives the element, if the step yielded one.
  std::optional<Value> follow_jump(RunningStage& stage) {
    if (jumped_to(Yield)) {
      stage.has_ended = jump_operand(1).boolean();
      stage.state = jump_operand(2);
      return jump_operand(0);
    }
    if (jumped_to(Skip)) {
      stage.state = jump_operand(0);
      return std::nullopt;
    }
    stage.has_ended = true;
    if (jumped_to(Last)) return jump_operand(0);
    jumped_to(Done);
    return std::nullopt;
  }

  template <class... Operands>
  Value call(const RunningStage& stage, Frame& frame, Operands... operands) {
    std::array<Value, sizeof...(Operands)> list{std::move(operands)...};
    frame.pass(list);
    if (stage.origins.empty()) return machine_.enter(frame, stage.position);
    machine_.observer()->entered(stage.origins.front());
    Value result = machine_.enter(frame, stage.position);
    machine_.observer()->left();
    return result;
  }

  // Ends the jump, if it is to that exit.
  bool jumped_to(Exit exit) {
    if (machine_.escape().label != &exits[exit]) return false;
    machine_.escape().label = nullptr;
    return true;
  }
  Value jump_operand(std::size_t index) { return std::move(machine_.escape().operands[index]); }

  Value passing(Slice<Term> origins, Value value) const {
    for (const Term origin : origins) machine_.observer()->passed(origin, value);
    return value;
  }

  Machine& machine_;
  Source junction_;  // stands before the stages, in place of a producer
  SmallVector<Term> junction_origins_;
  std::deque<RunningStage> stages_;
};

}  // namespace

Value run_stream(Machine& machine, Term term, Value operands) {
  if (!term.body().type().is(TypeKind::Consumer)) return operands;
  return RunningStream(machine, std::move(operands)).consume();
}

Source start(Machine& machine, Value producer) {
  return [stream = std::make_shared<RunningStream>(machine, std::move(producer))] { return stream->next(); };
}

Value with_origin(Term term, Value stages) {
  Value pair = Value::aggregate(Value::Tag::Tuple, 2);
  pair.mutable_components()[0] = Value::of_address(&term.node());
  pair.mutable_components()[1] = std::move(stages);
  return pair;
}

}  // namespace rewrite::eval
