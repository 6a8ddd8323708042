#include <malloc.h>

#include <csignal>

#include "command.hpp"
#include "support/stack.hpp"

int main(int argc, char** argv) {
  using namespace rewrite::command;  // NOLINT(google-build-using-namespace)

  // The heap would otherwise grow by a system call every few pages.
  mallopt(M_TOP_PAD, 16 << 20);
  // Each phase frees its tables and the next makes the same again, so the pages are worth keeping.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 256 << 20);
  // A heap for each thread would reserve 64 MB or more of a scarce address space.
  if (rewrite::memory_limit()) mallopt(M_ARENA_MAX, 1);
  rewrite::exit_on_stack_overflow();
  // A write past `ulimit -f` then fails as one to a full disk does.
  std::signal(SIGXFSZ, SIG_IGN);

  std::vector<std::unique_ptr<Command>> commands;
  for (const auto make :
       {check_command, opt_command, emit_command, run_command, test_command, saturate_command, prove_command,
        why_command, graph_command, tap_command, rules_command, fmt_command, lsp_command}) {
    commands.push_back(make());
  }
  return dispatch(commands, argc, argv);
}
