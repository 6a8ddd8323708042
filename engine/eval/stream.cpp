#include <array>
#include <deque>

#include "eval/machine.hpp"

namespace rewrite::eval {
namespace {

// Labels for the steps to jump to; only their addresses matter. A step always jumps to the stream that called
// it, so all streams can use the same ones.
enum Exit : std::uint8_t { Yield, Skip, Done, Last };
const std::array<char, 4> exits{};

Value label(Exit exit) { return Value::of_address(&exits[exit]); }

struct RunningStage {
  // It takes the state out of the stage, so that a step has the only reference to it.
  RunningStage(Value stage, std::optional<std::size_t> written_as)
      : position{static_cast<std::uint32_t>(stage[0].integer())},
        state(std::move(stage.mutable_items()[1])),
        step(stage[2]),
        final_step(stage.items().back()),
        operand(written_as) {}

  Position position;
  Value state;
  Frame step;
  Value final_step;
  std::optional<std::size_t> operand;  // of the Stream, if this stage is the last that the operand stands for
  bool has_ended = false;
};

// The consumer pulls each element through the stages before it.
class RunningStream {
 public:
  RunningStream(Machine& machine, Term term, Value operands) : machine_(machine), term_(term) {
    for (std::size_t i = 0; Value & operand : operands.mutable_items()) add(std::move(operand), i++);
  }

  Value consume() {
    RunningStage& consumer = stages_.back();
    while (std::optional<Value> element = pull(stages_.size() - 2)) {
      Value result =
          call(consumer, consumer.step, label(Skip), std::move(*element), std::move(consumer.state));
      if (!jumped_to(Skip)) return passing(consumer, std::move(result));
      consumer.state = jump_operand(0);
    }
    Frame finish(consumer.final_step);
    return passing(consumer, call(consumer, finish, std::move(consumer.state)));
  }

 private:
  void add(Value stage, std::optional<std::size_t> operand) {
    if (stage.is(Value::Tag::Stage)) {
      stages_.emplace_back(std::move(stage), operand);
      return;
    }
    for (Value& inner : stage.mutable_items()) add(std::move(inner), std::nullopt);
    stages_.back().operand = operand;
  }

  std::optional<Value> pull(std::size_t index) {
    RunningStage& stage = stages_[index];
    while (!stage.has_ended) {
      if (index == 0) {
        call(stage, stage.step, label(Yield), label(Skip), label(Done), std::move(stage.state));
      } else if (std::optional<Value> input = pull(index - 1)) {
        call(stage, stage.step, label(Yield), label(Skip), label(Done), std::move(*input),
             std::move(stage.state));
      } else {
        Frame finish(stage.final_step);
        call(stage, finish, label(Last), label(Done), std::move(stage.state));
      }
      if (std::optional<Value> element = follow_jump(stage)) return passing(stage, std::move(*element));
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
    return machine_.enter(frame, stage.position);
  }

  // Ends the jump, if it is to that exit.
  bool jumped_to(Exit exit) {
    if (machine_.escape().label != &exits[exit]) return false;
    machine_.escape().label = nullptr;
    return true;
  }
  Value jump_operand(std::size_t index) { return std::move(machine_.escape().operands[index]); }

  Value passing(const RunningStage& stage, Value value) const {
    if (machine_.observer() != nullptr && stage.operand)
      machine_.observer()->passed(term_, *stage.operand, value);
    return value;
  }

  Machine& machine_;
  Term term_;
  std::deque<RunningStage> stages_;
};

}  // namespace

Value run_stream(Machine& machine, Term term, Value operands) {
  if (!term.body().type().is(TypeKind::Consumer)) return operands;
  RunningStream stream(machine, term, std::move(operands));
  return stream.consume();
}

}  // namespace rewrite::eval
