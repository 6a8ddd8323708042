#include "eval/interpreter.hpp"

#include "eval/machine.hpp"

namespace rewrite {

Interpreter::Interpreter(const Program& program, InterpreterOptions options)
    : machine_(std::make_unique<eval::Machine>(program, std::move(options))) {}

Interpreter::~Interpreter() = default;

Value Interpreter::call(const Function& function, Slice<Value> operands) {
  return machine_->run([&] { return machine_->call(function, operands); });
}

Value Interpreter::apply(const Value& function, Slice<Value> operands) {
  return machine_->run([&] {
    eval::Frame frame(function);
    frame.pass(operands.size(), [&](std::size_t i) { return operands[i]; });
    return machine_->enter(frame);
  });
}

Value Interpreter::evaluate(Term term) {
  return machine_->run([&] { return machine_->evaluate(term); });
}

}  // namespace rewrite
