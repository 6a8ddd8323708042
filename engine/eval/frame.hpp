#pragma once

#include <vector>

#include "eval/code.hpp"

namespace rewrite::eval {

// The registers of a function that is being called. One frame serves any number of calls in a row, as
// `build` and streams make them.
class Frame {
 public:
  explicit Frame(const Code& code) : code_(&code) {
    if (code.spare_frames.empty()) {
      registers_ = code.blank_frame;
    } else {
      registers_ = std::move(code.spare_frames.back());
      code.spare_frames.pop_back();
    }
  }
  explicit Frame(const Value& closure) : Frame(*static_cast<const Code*>(closure[0].address())) {
    for (std::size_t i = 0; i < code_->captures.size(); ++i) registers_[code_->captures[i]] = closure[i + 1];
  }
  Frame(const Frame&) = delete;
  Frame& operator=(const Frame&) = delete;
  ~Frame() {
    clear();
    for (const Register capture : code_->captures) registers_[capture] = {};
    code_->spare_frames.push_back(std::move(registers_));
  }

  const Code& code() const { return *code_; }
  Value* registers() { return registers_.data(); }

  // Sets the parameters to `operand(0)` and so on. Either side may be spelled as one tuple.
  template <class Operands>
  void pass(std::size_t count, Operands operand) {
    const std::vector<Register>& parameters = code_->parameters;
    if (count == parameters.size()) {
      for (std::size_t i = 0; i < count; ++i) registers_[parameters[i]] = operand(i);
    } else if (count == 1) {
      const Value tuple = operand(0);
      for (std::size_t i = 0; i < parameters.size(); ++i) registers_[parameters[i]] = tuple[i];
    } else {
      Value tuple = Value::aggregate(Value::Tag::Tuple, count);
      for (std::size_t i = 0; i < count; ++i) tuple.mutable_components()[i] = operand(i);
      registers_[parameters[0]] = std::move(tuple);
    }
  }
  // It moves from the operands.
  void pass(std::span<Value> operands) {
    pass(operands.size(), [&](std::size_t i) { return std::move(operands[i]); });
  }

  // Releases what a call has left behind.
  void clear() {
    for (const Register boxed : code_->boxed) registers_[boxed] = {};
  }

 private:
  const Code* code_;
  std::vector<Value> registers_;
};

}  // namespace rewrite::eval
