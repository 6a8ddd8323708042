#ifndef REWRITE_RUNTIME_STACK
#define REWRITE_RUNTIME_STACK

#include <pthread.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstdio>
#include <initializer_list>

#include "base.hpp"

namespace rewrite::runtime {

inline int (*stacked_program)() = nullptr;
inline std::uintptr_t stack_top = 0;
inline std::size_t stack_size = 0;
inline constexpr std::size_t stack_guard = 1 << 20;

inline void on_fault(int number, siginfo_t* fault, void*) {
  if (stack_top - reinterpret_cast<std::uintptr_t>(fault->si_addr) > stack_size + stack_guard) {
    signal(number, SIG_DFL);
    return;
  }
  std::fflush(stdout);
  std::fputs("error: out of stack space: the program recurses too deeply; see --max-call-depth\n", stderr);
  _exit(1);
}

inline void* start_program(void* status) {
  static char room[1 << 16];
  stack_t for_signals{}, previous{};
  for_signals.ss_sp = room;
  for_signals.ss_size = sizeof room;
  sigaltstack(&for_signals, &previous);
  struct sigaction action{};
  action.sa_sigaction = on_fault;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  sigaction(SIGSEGV, &action, nullptr);
  stack_top = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  *static_cast<int*>(status) = stacked_program();
  sigaltstack(&previous, nullptr);
  return nullptr;
}

// Runs the program on a stack of `bytes`, of which only the pages that it touches cost memory.
inline int on_large_stack(int (*program)(), std::size_t bytes) {
  stacked_program = program;
  bool is_limited = false;
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) continue;
    is_limited = true;
    if (bytes > limit.rlim_cur / 4) bytes = limit.rlim_cur / 4;
  }
  int status = 1;
  for (stack_size = bytes; stack_size >= stack_guard; stack_size /= 2) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_size);
    pthread_attr_setguardsize(&attributes, stack_guard);
    if (!is_limited) pthread_setattr_default_np(&attributes);  // for OpenMP's threads
    pthread_t thread;
    const bool started = pthread_create(&thread, &attributes, start_program, &status) == 0;
    pthread_attr_destroy(&attributes);
    if (started) return pthread_join(thread, nullptr) == 0 ? status : 1;
  }
  std::fputs("error: out of memory\n", stderr);
  return status;
}

}  // namespace rewrite::runtime

#endif
