#include "runs.hpp"

#include "api/session.hpp"
#include "eval/interpreter.hpp"
#include "harness/process.hpp"
#include "harness/program.hpp"

namespace rewrite::fuzz {
namespace {

// No generated program prints these.
constexpr char finished_mark = '\x01';
constexpr char trapped_mark = '\x02';

struct CostlyCalls : ValueObserver {
  void returned(Term call, const Value& /*result*/) override {
    if (call.is(Kind::Call) && call.position() && call.callee().name == costly_function) ++count;
  }

  std::int64_t count = 0;
};

Run interpret(const Program& program, const Function& entry, std::int64_t steps) {
  Run run;
  CostlyCalls costly;
  try {
    Interpreter(
        program,
        {.output = [&](std::string_view text) { run.output += text; }, .steps = steps, .observer = &costly})
        .call(entry, {});
  } catch (const Trap& trap) {
    run.end = Run::End::Trapped;
    run.trap = trap.message;
  } catch (const OutOfSteps&) {
    run.end = Run::End::TooLong;
  }
  run.costly_calls = costly.count;
  return run;
}

std::string main_function(const Job& job) {
  std::string text = "#include <cstdio>\n#include \"programs.hpp\"\nint main() {\n";
  for (const std::string& name : job.exports) {
    text += fmt::format(
        "  try {{ ks::{}({}); std::putchar({:d}); }} catch (const ks::Trap&) {{ std::putchar({:d}); }}\n",
        name, job.arguments == Arguments::One ? "{}" : "", finished_mark, trapped_mark);
  }
  return text + "}\n";
}

std::vector<Run> split_runs(const std::string& output) {
  std::vector<Run> runs(1);
  for (const char byte : output) {
    if (byte == trapped_mark) runs.back().end = Run::End::Trapped;
    if (byte == trapped_mark || byte == finished_mark) {
      runs.emplace_back();
    } else {
      runs.back().output += byte;
    }
  }
  runs.pop_back();
  return runs;
}

}  // namespace

Runs run_interpreted(const Job& job, const std::vector<std::int64_t>& steps, bool as_for_cpp) {
  Runs runs;
  const Result result = perform(job, [&](Session& session) {
    session.optimise(session.exported(), as_for_cpp ? Goal::Compile : Goal::Interpret);
    for (const std::string& name : job.exports) {
      runs.each.push_back(
          interpret(session.program, testing::definition(session.program, name), steps.at(runs.each.size())));
    }
    return "";
  });
  return result ? runs : Runs{.error = testing::errors_of(result)};
}

Runs run_compiled(const Job& job) {
  const Result header = emit(job);
  if (!header) return {.error = testing::errors_of(header)};
  const testing::Scratch folder;
  testing::write_text(folder.path / "programs.hpp", header.text);
  testing::write_text(folder.path / "main.cpp", main_function(job));
  const testing::Finished finished = testing::shell(
      "${CXX:-c++} -std=c++20 -Wall -Wextra -Werror -fsanitize=address,undefined "
      "-fno-sanitize-recover=all main.cpp -o main && ulimit -t 20 && ./main",
      folder.path);
  if (finished.status == 0) return {split_runs(finished.output)};
  return {.error = fmt::format("status {}\n{}", finished.status, finished.errors.substr(0, 3000))};
}

}  // namespace rewrite::fuzz
