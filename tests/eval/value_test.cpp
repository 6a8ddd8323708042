#include "eval/value.hpp"

#include <array>
#include <cmath>

#include "eval/constant.hpp"
#include "eval/format.hpp"
#include "eval/interpreter.hpp"
#include "harness/catch.hpp"
#include "harness/program.hpp"
#include "print/printer.hpp"

namespace rewrite {
namespace {

TEST_CASE("changing a shared vector leaves the other alone") {
  const Value original = Value::vector({Value::of_integer(1), Value::of_integer(2)});
  Value pushed = original;
  Value changed = original;
  pushed.push(Value::of_integer(3));
  changed.set(0, Value::of_integer(9));
  CHECK(to_string(Value::tuple({original, pushed, changed})) == "[1, 2],[1, 2, 3],[9, 2]");
}

TEST_CASE("a view reads its cells where they are, and is copied before it changes") {
  const auto cells = std::make_shared<std::array<float, 3>>(std::array{0.5F, 1.5F, 2.5F});
  const char* const start = reinterpret_cast<const char*>(cells->data());
  Value view = Value::view({3}, Cell::Single, {cells, start});
  CHECK(view.packed_as(Cell::Single).value_or("").data() == start);
  CHECK_FALSE(view.packed_as(Cell::Double));
  CHECK(equal(view, Value::vector({Value::of_float(0.5), Value::of_float(1.5), Value::of_float(2.5)})));

  const bool pushes = GENERATE(false, true);
  pushes ? view.push(Value::of_float(9)) : view.set(1, Value::of_float(9));
  CHECK(to_string(view) == (pushes ? "[0.5, 1.5, 2.5, 9]" : "[0.5, 9, 2.5]"));
  CHECK(*cells == std::array{0.5F, 1.5F, 2.5F});
  CHECK(cells.use_count() == 1);
}

TEST_CASE("a vector that starts empty keeps any kind of element") {
  const Value element =
      GENERATE(Value::of_integer(-7), Value::of_float(-0.0), Value::of_bool(true), Value::of_felt(5),
               Value::of_string(Symbol("a")), Value::some(Value::of_integer(1)), Value::missing(),
               Value::vector({Value::of_bool(false)}), Value());
  Value vector = Value::vector({});
  for (int i = 0; i < 9; ++i) vector.push(element);
  CHECK(vector.size() == 9);
  CHECK(std::ranges::all_of(vector.items(), [&](const Value& item) { return identical(item, element); }));
}

TEST_CASE("eq follows IEEE, and identical compares bits") {
  const Value nan = Value::vector({Value::of_float(std::nan(""))});
  CHECK_FALSE(equal(nan, nan));
  CHECK(identical(nan, nan));
  CHECK(equal(Value::of_float(0.0), Value::of_float(-0.0)));
  CHECK_FALSE(identical(Value::of_float(0.0), Value::of_float(-0.0)));
  CHECK_FALSE(equal(Value::missing(), Value::some(Value::missing())));
  CHECK_FALSE(equal(Value::tensor({0, 2}, Value::missing), Value::tensor({2, 0}, Value::missing)));
}

TEST_CASE("a value is written as an expression that reads back") {
  Program program;
  testing::load(program, "");
  const auto written = [&](const std::string& text) {
    const Term term = program.read_expression("input", text);
    return to_expression(program, Interpreter(program).evaluate(term), term.type());
  };
  const std::string text = GENERATE(
      as<std::string>(), "(tuple 1 2.5 (felt 7))", "(felt -1)", "(tuple -0.0 $nan -$inf 1e+20 true \"a\\n\")",
      "(Vec_init (some (tuple 1 2)) (missing (Tuple Integer Integer)))", "(some (missing Float))",
      "(tuple (tuple))", "(Vec_init (tuple 1 2))", "($dummy (Vec Float))");
  CHECK(written(text) == text);
}

TEST_CASE("a matrix is written as an expression that reads back") {
  Program program;
  testing::load(program, "");
  Interpreter interpreter(program);
  const std::string size = GENERATE("(tuple 2 3)", "(tuple 0 3)");
  const Term term =
      program.read_expression("a", "(build " + size + " (lam ((i : Integer) (j : Integer)) (sub i j)))");
  const Value matrix = interpreter.evaluate(term);
  const Term again = program.read_expression("b", to_expression(program, matrix, term.type()));
  CHECK(identical(interpreter.evaluate(again), matrix));
}

TEST_CASE("constants are computed, and all else is left") {
  Program program;
  testing::load(program, "(edef opaque Integer Integer)");
  const auto constant = [&](const std::string& text) {
    const std::optional<Term> value = evaluate_constant(program, program.read_expression("input", text));
    return value ? to_string(*value) : "nothing";
  };
  CHECK(constant("(lt (add 1 2) 4)") == "true");
  CHECK(constant("(pow (felt 2) 96)") == "(felt -1)");
  CHECK(constant("(range 3)") == "(Vec_init 0 1 2)");
  CHECK(constant("(div 1 0)") == "nothing");
  CHECK(constant("(first (range 0))") == "nothing");
  CHECK(constant("(opaque 1)") == "nothing");
  CHECK(constant("(print 1)") == "nothing");
  CHECK_THROWS_WITH(constant("(loop again ((i 0)) (if (lt i 0) i (again i)))"),
                    Catch::Contains("--max-eval-steps"));
}

}  // namespace
}  // namespace rewrite
