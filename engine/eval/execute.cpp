// The machine's inner loop.
#include <functional>

#include "eval/machine.hpp"

namespace rewrite::eval {
namespace {

Value element(const Value& vector, std::int64_t index, Position at) {
  const std::int64_t size = std::ssize(vector);
  if (index < 0 || index >= size) trap_out_of_range(index, size, at);
  return vector[index];
}

Value take_component(Value& tuple, std::size_t component) {
  if (tuple.is_shared()) return tuple[component];
  return std::move(tuple.mutable_components()[component]);
}

}  // namespace

// Where this frame goes on with the escape that is under way, or null if the label is not its own.
const Instruction* Machine::land(Frame& frame) {
  for (const Landing& landing : frame.code().landings) {
    if (escape_.label != frame.registers() + landing.label) continue;
    for (std::size_t i = 0; i < landing.variables.size(); ++i) {
      frame.registers()[landing.variables[i]] = std::move(escape_.operands[i]);
    }
    spend_step();
    escape_.label = nullptr;
    return &frame.code().instructions[landing.address];
  }
  return nullptr;
}

Value Machine::execute(Frame& frame) {
  Value* const r = frame.registers();
  const Instruction* const start = frame.code().instructions.data();
  for (const Instruction* next = start;;) {
    const Instruction& i = *next++;
    const auto integers = [&](auto operation) {
      r[i.to].overwrite(Value::of_integer(operation(r[i.a].integer(), r[i.b].integer())));
    };
    const auto floats = [&](auto operation) {
      r[i.to].overwrite(Value::of_float(operation(r[i.a].floating(), r[i.b].floating())));
    };
    const auto go_unless = [&](bool condition) {
      if (!condition) next = start + i.c;
    };
    switch (i.op) {
      case Op::CopyScalar: r[i.to].overwrite(r[i.a]); break;
      case Op::Copy: r[i.to] = r[i.a]; break;
      case Op::Move: r[i.to] = std::move(r[i.a]); break;
      case Op::Drop: r[i.a] = {}; break;
      case Op::AddIntegers: integers(wrapping_add); break;
      case Op::SubtractIntegers: integers(wrapping_subtract); break;
      case Op::MultiplyIntegers: integers(wrapping_multiply); break;
      case Op::AddFloats: floats(std::plus()); break;
      case Op::SubtractFloats: floats(std::minus()); break;
      case Op::MultiplyFloats: floats(std::multiplies()); break;
      case Op::DivideFloats: floats(std::divides()); break;
      case Op::RoundToSingle:
        r[i.to].overwrite(Value::of_float(static_cast<float>(r[i.to].floating())));
        break;
      case Op::Scalar:
        r[i.to].overwrite(apply_scalar(static_cast<Primitive>(i.c), r[i.a], r[i.b], site_of(i.source)));
        break;
      case Op::Element: r[i.to] = element(r[i.b], r[i.a].integer(), locate(i.source.position())); break;
      case Op::Length: r[i.to].overwrite(Value::of_integer(std::ssize(r[i.a]))); break;
      case Op::Get: r[i.to] = r[i.a][i.c]; break;
      case Op::Take: r[i.to] = take_component(r[i.a], i.c); break;
      case Op::Dummy: r[i.to] = Value::dummy(i.source.type()); break;
      case Op::Label: r[i.to].overwrite(Value::of_address(&r[i.to])); break;
      case Op::Repeat: spend_step(); [[fallthrough]];
      case Op::Goto: go_unless(false); break;
      case Op::GotoUnless: go_unless(r[i.a].boolean()); break;
      case Op::GotoUnlessLess: go_unless(r[i.a].integer() < r[i.b].integer()); break;
      case Op::GotoUnlessLessOrEqual: go_unless(r[i.a].integer() <= r[i.b].integer()); break;
      case Op::GotoUnlessEqual: go_unless(r[i.a].integer() == r[i.b].integer()); break;
      case Op::GotoIfEqual: go_unless(r[i.a].integer() != r[i.b].integer()); break;
      case Op::Recall: go_unless(!recall(frame.code().memos[i.a], r[i.to])); break;
      case Op::Remember: remember(frame.code().memos[i.a], r[i.to]); break;
      case Op::Assert:
        if (!r[i.a].boolean()) throw Trap(locate(i.source.position()), "assertion failed");
        break;
      case Op::Return: return std::move(r[i.a]);
      default:
        r[i.to] = operate(i, frame);
        if (escape_.label != nullptr) next = land(frame);
        if (next == nullptr) return {};
    }
  }
}

}  // namespace rewrite::eval
