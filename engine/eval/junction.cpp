#include "eval/junction.hpp"

namespace rewrite::eval {
namespace {

Source zipped(Source first, Source second) {
  return [first = std::move(first), second = std::move(second)]() -> std::optional<Value> {
    const std::optional<Value> left = first();
    const std::optional<Value> right = left ? second() : std::nullopt;
    if (!right) return std::nullopt;
    return Value::tuple({*left, *right});
  };
}

Source chained(Source first, Source second) {
  return [first = std::move(first), second = std::move(second)]() mutable {
    std::optional<Value> element = first ? first() : std::nullopt;
    if (element) return element;
    first = nullptr;
    return second();
  };
}

Source nested(Machine& machine, Term call, Source outer, const Value& function) {
  return [&machine, call, outer = std::move(outer), function,
          inner = Source()]() mutable -> std::optional<Value> {
    for (;;) {
      if (std::optional<Value> element = inner ? inner() : std::nullopt) return element;
      std::optional<Value> operand = outer();
      if (!operand) return std::nullopt;
      Frame frame(function);
      frame.pass({&*operand, 1});
      machine.observer()->entered(call);
      inner = start(machine, machine.enter(frame, call.position()));
      machine.observer()->left();
    }
  };
}

}  // namespace

bool is_junction(Term call) {
  if (!call.is(Kind::Call) || !call.type().is(TypeKind::Producer) || call.operands().size() != 2)
    return false;
  const Function& callee = call.callee();
  return callee.declaration->is_library() &&
         (callee.name == "$zipped" || callee.name == "$chained" || callee.name == "$nested");
}

Source start_junction(Machine& machine, Term call, const Value& first, const Value& second) {
  const Symbol name = call.callee().name;
  if (name == "$nested") return nested(machine, call, start(machine, first), second);
  return (name == "$zipped" ? zipped : chained)(start(machine, first), start(machine, second));
}

}  // namespace rewrite::eval
