// The libFuzzer target: any bytes are a well-typed program, or get errors that have positions.

#include <csignal>
#include <cstdlib>

#include "front/program.hpp"
#include "library.hpp"
#include "support/stack.hpp"
#include "syntax/render.hpp"

namespace rewrite {
namespace {

void require_positions(const Error& error, const Sources& sources) {
  for (const Problem& problem : error.problems) {
    const std::string rendered = render(problem, sources);
    if (problem.position) continue;
    fmt::print(stderr, "an error without a position:\n{}", rendered);
    std::abort();
  }
}

void read_and_check(std::string_view text) {
  Program program;
  try {
    program.add_text("library.rules", fuzz::library_for(text), Origin::Library);
    program.add_text("input.ks", std::string(text), Origin::Program);
    program.check();
    for (const RuleTest& test : program.tests) {
      program.elaborate_test(test, *test.input);
      if (test.expected != nullptr) program.elaborate_test(test, *test.expected);
    }
  } catch (const Error& error) {
    require_positions(error, program.sources);
  }
}

void mask_alarm(int how) {
  sigset_t alarm;
  sigemptyset(&alarm);
  sigaddset(&alarm, SIGALRM);
  pthread_sigmask(how, &alarm, nullptr);
}

}  // namespace
}  // namespace rewrite

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::string_view text(data, size);
  if (text.find("import") != std::string_view::npos) return -1;  // it would open files at random
  rewrite::read_and_check(text);
  return 0;
}

extern "C" int __real_main(int argc, char** argv);

// Moves libFuzzer to the large stack. Its alarm finds a hang only if it rings on that thread.
extern "C" int __wrap_main(int argc, char** argv) {
  int status = 0;
  rewrite::mask_alarm(SIG_BLOCK);
  rewrite::on_large_stack([&] {
    rewrite::mask_alarm(SIG_UNBLOCK);
    status = __real_main(argc, argv);
  });
  return status;
}
