#include "eval/interpreter.hpp"

#include "eval/format.hpp"
#include "harness/catch.hpp"
#include "harness/program.hpp"

namespace rewrite {
namespace {

// Notes what it is shown, and where each tapped vector is in memory.
struct Recorder : ValueObserver {
  void tapped(Term /*tap*/, Symbol label, const Value& value) override {
    log += fmt::format("{}={} ", label.text(), to_string(value));
    addresses.push_back(value.packed_as(Cell::Integer).value_or("").data());
    shared.push_back(value.is_shared());
  }
  void passed(Term stage, const Value& value) override {
    if (stage.position()) log += fmt::format("{}:{} ", stage.callee().name.text(), to_string(value));
  }

  std::string log;
  std::vector<const void*> addresses;
  std::vector<bool> shared;
};

Recorder record(const std::string& text) {
  Program program;
  testing::load(program, "");
  Recorder recorder;
  Interpreter(program, {.observer = &recorder}).evaluate(program.read_expression("input", text));
  return recorder;
}

TEST_CASE("a vector at its last use has no other reference") {
  const std::string body =
      GENERATE(as<std::string>(), "(tap \"\" v)", "(let (w v) (if (gt (size v) 1) (tap \"\" w) v))",
               "(let (p (tuple v 1)) (tuple (tap \"\" (get$1$2 p)) (get$2$2 p)))",
               "((lam ((w : Vec Integer) (n : Integer)) (tap \"\" w)) v (size v))",
               "(fold (lam ((w : Vec Integer) (i : Integer)) (tap \"\" w)) v (range 2))",
               "(fold (lam (p : Tuple (Vec Integer) Integer) (tap \"\" (get$1$2 p))) v (range 2))",
               "(loop a ((i 0) (w v)) (if (eq i 2) w (loop b ((j 0)) (if (lt j (size w)) (b (add j 1)) (a "
               "(add i 1) (tap \"\" w))))))",
               "($join (k (n : Integer) (tap \"\" v)) (k (size v)))");
  CAPTURE(body);
  const Recorder recorder = record("(let (v (range 3)) " + body + ")");
  REQUIRE_FALSE(recorder.shared.empty());
  CHECK_THAT(recorder.shared, !Catch::VectorContains(true));
}

TEST_CASE("set works in place only on a dead vector") {
  const Recorder dead = record(R"((let (v (tap "" (range 3))) (tap "" (set 0 (index 1 v) v))))");
  CHECK(dead.addresses[0] == dead.addresses[1]);
  const Recorder live = record(R"((let (v (tap "" (range 3))) (tuple v (tap "" (set 0 9 v)))))");
  CHECK(live.addresses[0] != live.addresses[1]);
}

TEST_CASE("a stream takes each element through all of its stages") {
  CHECK(record("(stream (range 1000000000000) (drop 1) (take 2) (sum))").log ==
        "range:0 range:1 drop:1 take:1 range:2 drop:2 take:2 sum:3 ");
}

TEST_CASE("a run stops when its steps are spent, and the next starts afresh") {
  Program program;
  testing::load(program, "(def total Integer (n : Integer) (sum (range n)))");
  Interpreter interpreter(program, {.steps = 1000});
  const Function& total = testing::definition(program, "total");
  CHECK_THROWS_AS(interpreter.call(total, {Value::of_integer(1'000'000)}), OutOfSteps);
  CHECK(interpreter.call(total, {Value::of_integer(10)}).integer() == 45);
  CHECK_THROWS_AS(interpreter.evaluate(program.read_expression("input", "(constVec 1000000000000 0)")),
                  OutOfSteps);
}

TEST_CASE("a function takes its operands one by one or as a tuple") {
  Program program;
  testing::load(program, R"(
    (def many Integer ((a : Integer) (b : Integer)) (sub a b))
    (def one Integer (p : Tuple Integer Integer) (sub p)))");
  Interpreter interpreter(program);
  const Function& function = testing::definition(program, GENERATE("many", "one"));
  const std::vector operands{Value::of_integer(5), Value::of_integer(3)};
  CHECK(interpreter.call(function, operands).integer() == 2);
  CHECK(interpreter.call(function, {Value::tuple(operands)}).integer() == 2);
}

TEST_CASE("a call of a function without a meaning names it") {
  Program program;
  testing::load(program, "(edef opaque Integer (Integer Integer))");
  const Term call = program.read_expression("input", "(opaque 1 2)");
  CHECK_THROWS_WITH(Interpreter(program).evaluate(call), Catch::Contains("`opaque`"));
}

}  // namespace
}  // namespace rewrite
