#include "counterexample/behaviour.hpp"

#include <algorithm>

#include "eval/format.hpp"
#include "print/printer.hpp"

namespace rewrite {

bool is_prefix(Slice<Effect> first, Slice<Effect> second) {
  const auto [mine, theirs] = std::ranges::mismatch(first, second);
  if (mine == first.end()) return true;
  return mine + 1 == first.end() && theirs != second.end() && !mine->callee && !theirs->callee &&
         theirs->text.starts_with(mine->text);
}

Testbed::Testbed(const Program& program, std::int64_t steps, bool may_unfold)
    : may_unfold_(may_unfold),
      interpreter_(program, {.output = [this](std::string_view text) { print(text); },
                             .steps = steps,
                             .effect = [this](const Function& callee,
                                              Slice<Value> operands) { return call(callee, operands); }}) {}

void Testbed::print(std::string_view text) {
  if (text.empty()) return;
  if (current_.effects.empty() || current_.effects.back().callee) current_.effects.emplace_back();
  current_.effects.back().text += text;
}

Value Testbed::call(const Function& function, Slice<Value> operands) {
  if (!may_unfold_ || function.declaration->is_native() || !function.body)
    current_.effects.push_back({function.name, to_string(Value::tuple(operands))});
  if (function.body) return {};
  current_.is_guessed = true;
  current_.message =
      fmt::format("only its effects could be compared: `{}` has no `:means`", function.name.text());
  return Value::dummy(function.result);
}

Behaviour Testbed::run(Term lambda, Slice<Value> inputs) {
  using End = Behaviour::End;
  current_ = {};
  try {
    if (!closures_.contains(lambda)) closures_.emplace(lambda, interpreter_.evaluate(lambda));
    current_.value = interpreter_.apply(closures_.at(lambda), inputs);
    return std::move(current_);
  } catch (const Trap& trap) {
    return {End::Trap, {}, std::move(current_.effects), trap.message, current_.is_guessed};
  } catch (const NoMeaning& error) {
    return {End::NoMeaning, {}, {}, error.what()};
  } catch (const OutOfSteps&) {
    return {End::TooLong};
  } catch (const Error&) {
    return {End::TooLong};  // past --max-call-depth
  } catch (const std::bad_alloc&) {
    return {End::TooLong};
  }
}

std::string describe(Program& program, const Value& value, Type type) {
  constexpr std::size_t shown_at_each_end = 300;
  std::string text = to_expression(program, value, type);
  const std::size_t from = text.find(' ', shown_at_each_end);
  const std::size_t to = text.rfind(' ', text.size() - std::min(text.size(), shown_at_each_end));
  if (from == std::string::npos || to == std::string::npos || from + shown_at_each_end > to) return text;
  return text.substr(0, from) + " ..." + text.substr(to) +
         (type.is(TypeKind::Tensor) ? fmt::format("  ; {} elements", value.size()) : "");
}

std::string describe(Program& program, const Behaviour& behaviour, Type type) {
  if (behaviour.end == Behaviour::End::TooLong) return "does not end";
  std::string text;
  for (const auto& [callee, said] : behaviour.effects) {
    text += text.empty() ? "" : ", ";
    text += callee ? fmt::format("calls {}({})", callee.text(), said)
                   : "prints " + to_string(program.graph.string(Symbol(said)));
  }
  if (behaviour.is_guessed) return text;
  return text + (text.empty() ? "" : " and ") +
         (behaviour.end == Behaviour::End::Value ? "gives " + describe(program, behaviour.value, type)
                                                 : "traps: " + behaviour.message);
}

}  // namespace rewrite
