#include "counterexample/behaviour.hpp"

#include "eval/format.hpp"
#include "print/printer.hpp"

namespace rewrite {

Testbed::Testbed(const Program& program, std::int64_t steps)
    : interpreter_(program, {.output = [this](std::string_view text) { printed_ += text; }, .steps = steps}) {
}

Behaviour Testbed::run(Term lambda, Slice<Value> inputs) {
  using End = Behaviour::End;
  printed_.clear();
  try {
    if (!closures_.contains(lambda)) closures_.emplace(lambda, interpreter_.evaluate(lambda));
    const Value value = interpreter_.apply(closures_.at(lambda), inputs);
    return {End::Value, value, printed_};
  } catch (const Trap& trap) {
    return {End::Trap, {}, printed_, trap.message};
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

std::string describe(Program& program, const Behaviour& behaviour, Type type) {
  if (behaviour.end == Behaviour::End::TooLong) return "does not end";
  const std::string printed =
      behaviour.printed.empty()
          ? ""
          : fmt::format("prints {} and ", to_string(program.graph.string(Symbol(behaviour.printed))));
  return printed + (behaviour.end == Behaviour::End::Value
                        ? "gives " + to_expression(program, behaviour.value, type)
                        : "traps: " + behaviour.message);
}

}  // namespace rewrite
