#include "eval/machine.hpp"

#include <algorithm>
#include <limits>
#include <new>

#include "eval/call_chain.hpp"
#include "eval/format.hpp"
#include "eval/junction.hpp"
#include "eval/stream.hpp"
#include "eval/translator.hpp"
#include "front/program.hpp"
#include "support/stack.hpp"

namespace rewrite::eval {
namespace {

using Tag = Value::Tag;

// The operands of an instruction that takes a list. Each may be taken once, from left to right.
class OperandList {
 public:
  OperandList(const Instruction& instruction, Frame& frame)
      : registers_(frame.registers()), list_(frame.code().operands.data() + instruction.a, instruction.b) {}

  std::size_t size() const { return list_.size(); }
  Value operator()(std::size_t i) const {
    Value& value = registers_[list_[i].from];
    return list_[i].is_last_use ? std::move(value) : value;
  }
  // Takes the first, and leaves the others.
  Value shift() {
    Value first = (*this)(0);
    list_ = list_.subspan(1);
    return first;
  }
  void take_into(SmallVector<Value>& values) const {
    values.clear();
    for (std::size_t i = 0; i < size(); ++i) values.push_back((*this)(i));
  }
  SmallVector<Value> copies() const {
    SmallVector<Value> values;
    for (const Operand& operand : list_) values.push_back(registers_[operand.from]);
    return values;
  }
  // The first `reserved` items are left for the caller.
  Value take_as(Tag tag, std::size_t reserved = 0) const {
    Value result = Value::aggregate(tag, reserved + size());
    const std::span<Value> items = result.mutable_components();
    for (std::size_t i = 0; i < size(); ++i) items[reserved + i] = (*this)(i);
    return result;
  }

 private:
  Value* registers_;
  std::span<const Operand> list_;
};

Value tensor_element(OperandList operands, Position at) {
  SmallVector<std::int64_t> index;
  while (operands.size() > 1) index.push_back(operands.shift().integer());
  const Value tensor = operands.shift();
  return tensor[offset_of(index, tensor.extents(), at)];
}

// Takes the number of items in the value, at any depth, off `room`. It stops, with false, when that runs out.
bool take_room(const Value& value, std::int64_t& room) {
  room -= std::ssize(value);
  return room >= 0 &&
         std::ranges::all_of(value.items(), [&](const Value& item) { return take_room(item, room); });
}

// To the next index in row-major order.
void advance(SmallVector<std::int64_t>& index, Slice<std::int64_t> extents) {
  for (std::size_t axis = index.size(); axis-- > 0;) {
    if (++index[axis] < extents[axis]) return;
    index[axis] = 0;
  }
}

}  // namespace

Machine::Machine(const Program& program, InterpreterOptions options)
    : options_(std::move(options)),
      single_precision_(program.single_precision),
      most_depth_(program.limits.call_depth) {}

Value Machine::run(const std::function<Value()>& work) {
  steps_left_ = options_.steps.value_or(std::numeric_limits<std::int64_t>::max());
  depth_ = 0;
  nearest_call_ = {};
  calls_.clear();
  escape_ = {};
  Value result;
  try {
    on_large_stack([&] { result = work(); });
  } catch (Trap& trap) {
    trap.calls = describe_calls(calls_, trap.position);
    throw;
  } catch (const std::bad_array_new_length&) {
    throw TooLarge(nearest_call_);
  } catch (const std::bad_alloc&) {
    throw Error(nearest_call_, "out of memory");
  }
  return result;
}

Value Machine::call(const Function& function, Slice<Value> operands) {
  const Term body = function.body;
  if (function.declaration != nullptr) nearest_call_ = function.declaration->position;
  if (!body) fail_no_meaning(function, nearest_call_);
  Frame frame(code_of(body));
  frame.pass(operands.size(), [&](std::size_t i) { return operands[i]; });
  return enter(frame);
}

Value Machine::evaluate(Term term) {
  std::unique_ptr<Code>& code = expressions_[term];
  if (!code) code = translate({}, term);
  Frame frame(*code);
  return enter(frame, term.position());
}

Value Machine::enter(Frame& frame, Position at) {
  spend_step();
  if (++depth_ > most_depth_) {
    fail(locate(at), "calls are nested more than {} deep; --max-call-depth raises the limit", most_depth_);
  }
  if (constexpr std::int64_t calls_per_check = 64; depth_ % calls_per_check == 0) check_stack();
  const Position outer = std::exchange(nearest_call_, locate(at));
  Value result = execute(frame);
  frame.clear();
  nearest_call_ = outer;
  --depth_;
  return result;
}

// A trap leaves its calls in the list, for run() to find.
Value Machine::enter_call(Frame& frame, Term call) {
  const bool is_traced = options_.traces_calls && call.position();
  if (is_traced) calls_.push_back(call);
  Value result = enter(frame, call.position());
  if (is_traced) calls_.pop_back();
  return result;
}

// See Note [Tables].
bool Machine::recall(Memo& memo, Value& to) {
  if (!memo.value) {
    memo.steps = steps_left_;
    return false;
  }
  steps_left_ -= options_.steps ? memo.steps : 0;
  if (steps_left_ < 0) throw OutOfSteps();
  to = *memo.value;
  return true;
}

void Machine::remember(Memo& memo, const Value& value) const {
  constexpr std::int64_t most_elements_kept = std::int64_t{1} << 22U;
  if (!std::exchange(memo.has_run, true) || observer() != nullptr || memo.is_too_large) return;
  std::int64_t room = most_elements_kept;
  memo.is_too_large = !take_room(value, room);
  if (memo.is_too_large) return;
  memo.value = value;
  memo.steps -= steps_left_;
}

// The instructions that take a list.
Value Machine::operate(const Instruction& instruction, Frame& frame) {
  const OperandList operands(instruction, frame);
  switch (instruction.op) {
    case Op::TensorElement: return tensor_element(operands, locate(instruction.source.position()));
    case Op::Primitive:
      return observer() != nullptr ? call_observed(instruction, frame) : call_primitive(instruction, frame);
    case Op::Tuple: return operands.take_as(Tag::Tuple);
    case Op::Closure: {
      Value closure = operands.take_as(Tag::Closure, 1);
      closure.mutable_components()[0] = Value::of_address(frame.code().lambdas[instruction.c].get());
      return closure;
    }
    case Op::Call:
      return observer() != nullptr ? call_observed(instruction, frame) : call_function(instruction, frame);
    case Op::Stream: return call_stream(instruction.source, operands.take_as(Tag::Stream));
    default: return call_value(instruction, frame);
  }
}

Value Machine::call_observed(const Instruction& instruction, Frame& frame) {
  const Term call = instruction.source;
  observer()->entered(call);
  Value result;
  if (options_.pulls_inputs && is_junction(call)) {
    result = OperandList(instruction, frame).take_as(Tag::Tuple);
  } else {
    result =
        instruction.op == Op::Call ? call_function(instruction, frame) : call_primitive(instruction, frame);
  }
  observer()->left();
  if (escape_.label != nullptr) return result;
  observer()->returned(call, result);
  return call.type().is_stage() && instruction.op == Op::Call ? with_origin(call, std::move(result)) : result;
}

Value Machine::call_function(const Instruction& instruction, Frame& frame) {
  const Term call = instruction.source;
  const OperandList operands(instruction, frame);
  if (const Function& callee = call.callee(); options_.effect && callee.declaration->effect) {
    Value stand_in = options_.effect(callee, operands.copies());
    if (!callee.body) return stand_in;
  }
  const Code*& code = frame.code().callees[instruction.c];
  if (code == nullptr) {
    const Term body = call.is(Kind::Stage) ? call.callee().stage : call.callee().body;
    if (!body) fail_no_meaning(call.callee(), locate(call.position()));
    code = &code_of(body);
  }
  Frame callee(*code);
  callee.pass(operands.size(), operands);
  Value result = enter_call(callee, call);
  if (call.is(Kind::Stage))
    result.mutable_components()[0] = Value::of_integer(locate(call.position()).offset);
  return result;
}

// Applies a closure, or jumps to a label.
Value Machine::call_value(const Instruction& instruction, Frame& frame) {
  OperandList operands(instruction, frame);
  const Value function = operands.shift();
  if (function.is(Tag::Address)) {
    escape_.label = function.address();
    operands.take_into(escape_.operands);
    return {};
  }
  if (!function.is(Tag::Closure)) throw Trap(locate(instruction.source.position()), "a `$dummy` was called");
  Frame callee(function);
  callee.pass(operands.size(), operands);
  return enter_call(callee, instruction.source);
}

Value Machine::call_stream(Term stream, Value stages) {
  const Position outer = std::exchange(nearest_call_, locate(stream.position()));
  Value result = run_stream(*this, stream, std::move(stages));
  nearest_call_ = outer;
  return result;
}

Value Machine::call_primitive(const Instruction& instruction, Frame& frame) {
  const Term call = instruction.source;
  OperandList list(instruction, frame);
  SmallVector<Value> operands;
  if (instruction.c == 0) {
    list.take_into(operands);
  } else {
    const Value tuple = list.shift();
    std::ranges::copy(tuple.items(), std::back_inserter(operands));
  }
  switch (const Primitive primitive = call.primitive()) {
    case Primitive::Build: return build(operands[0], operands[1], call);
    case Primitive::Print: print(operands); return Value::of_integer(0);
    case Primitive::Tap:
      if (observer() != nullptr) observer()->tapped(call, operands[0].string(), operands[1]);
      return std::move(operands[1]);
    default: return apply_primitive(primitive, {operands.data(), operands.size()}, site_of(call));
  }
}

void Machine::fail_no_meaning(const Function& function, Position at) {
  const Declaration* declaration = function.declaration;
  std::string_view cause = "it has neither `:means` nor `:cpp`";
  if (declaration != nullptr && declaration->cpp) cause = "it has no `:means`; `--native` runs its `:cpp`";
  std::vector<Note> notes;
  if (declaration != nullptr) notes.push_back({declaration->position, "it is declared here"});
  throw NoMeaning(at, fmt::format("cannot interpret a call of `{}`: {}", function.name.text(), cause), notes);
}

Value Machine::build(const Value& size, const Value& element, Term call) {
  const Position outer = std::exchange(nearest_call_, locate(call.position()));
  const SmallVector<std::int64_t> extents = extents_of(size, nearest_call_);
  if (element_count(extents) > steps_left_) throw OutOfSteps();
  Frame frame(element);
  SmallVector<std::int64_t> index(extents.size());
  Value tensor = Value::tensor(extents, [&] {
    frame.pass(index.size(), [&](std::size_t axis) { return Value::of_integer(index[axis]); });
    Value item = enter(frame);
    if (observer() != nullptr) observer()->passed(call, item);
    advance(index, extents);
    return item;
  });
  nearest_call_ = outer;
  return tensor;
}

void Machine::print(Slice<Value> operands) const {
  if (!options_.output) return;
  for (const Value& operand : operands) options_.output(to_string(operand));
}

const Code& Machine::code_of(Term lambda) {
  std::unique_ptr<Code>& code = functions_[lambda];
  if (!code) code = translate(lambda.binders(), lambda.body());
  return *code;
}

std::unique_ptr<Code> Machine::translate(Slice<Term> parameters, Term body) const {
  Translator translator(single_precision_);
  std::unique_ptr<Code> code = translator.translate_function(parameters, body);
  if (!translator.captured().empty()) {
    fail(locate(body.position()), "`{}` has no value here", translator.captured().front().name().text());
  }
  return code;
}

}  // namespace rewrite::eval
