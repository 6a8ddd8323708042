#include "support/stack.hpp"

#include <sys/mman.h>
#include <sys/resource.h>
#include <ucontext.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdint>
#include <exception>

#include "support/assign.hpp"
#include "support/error.hpp"

// AddressSanitizer must be told of a change of stack. Without it these are null.
extern "C" {
[[gnu::weak]] void __sanitizer_start_switch_fiber(void** saved, const void* bottom, std::size_t size);
[[gnu::weak]] void __sanitizer_finish_switch_fiber(void* saved, const void** old_bottom,
                                                   std::size_t* old_size);
}

namespace rewrite {
namespace {

constexpr std::size_t largest_size = std::size_t{4} << 30U;
constexpr std::size_t smallest_size = std::size_t{4} << 20U;
constexpr std::size_t shallow_size = std::size_t{4} << 20U;
// At the bottom of a stack lie the one for signals and then a guard, each of this size.
constexpr std::size_t margin = std::size_t{128} << 10U;

// Both are 0 on any other stack.
thread_local std::uintptr_t stack_guard = 0;
thread_local std::uintptr_t stack_floor = 0;  // `check_stack` fails below it

// A thread's stay on a large stack.
struct Visit {
  const std::function<void()>& work;
  std::exception_ptr thrown;
  bool has_begun = false;
};
thread_local Visit* current_visit = nullptr;

void begin_visit() {
  const void* home = nullptr;
  std::size_t home_size = 0;
  if (__sanitizer_finish_switch_fiber != nullptr) __sanitizer_finish_switch_fiber(nullptr, &home, &home_size);
  try {
    current_visit->work();
  } catch (...) {
    current_visit->thrown = std::current_exception();
  }
  if (__sanitizer_start_switch_fiber != nullptr) __sanitizer_start_switch_fiber(nullptr, home, home_size);
}

// This is swapcontext(), which AddressSanitizer would warn of.
[[gnu::noinline]] void pay_visit(char* bottom, std::size_t size) {
  ucontext_t home;
  ucontext_t away;
  getcontext(&away);
  away.uc_stack = {.ss_sp = bottom, .ss_size = size};
  away.uc_link = &home;
  makecontext(&away, begin_visit, 0);
  void* saved = nullptr;
  getcontext(&home);
  if (!std::exchange(current_visit->has_begun, true)) {
    if (__sanitizer_start_switch_fiber != nullptr) __sanitizer_start_switch_fiber(&saved, bottom, size);
    setcontext(&away);
  }
  if (__sanitizer_finish_switch_fiber != nullptr) __sanitizer_finish_switch_fiber(saved, nullptr, nullptr);
}

char* reserve(std::size_t size) {
  void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  return memory != MAP_FAILED ? static_cast<char*>(memory) : nullptr;
}

bool handles_faults = false;
struct sigaction other_faults{};

void on_fault(int signal, siginfo_t* fault, void* /*context*/) {
  constexpr std::string_view message =
      "rewrite: error: out of stack space: the program nests or recurses too deeply\n";
  if (stack_guard != 0 && reinterpret_cast<std::uintptr_t>(fault->si_addr) - stack_guard < margin) {
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, message.data(), message.size());
    _exit(1);
  }
  sigaction(signal, &other_faults, nullptr);  // the fault now happens again
}

}  // namespace

LargeStack::LargeStack(std::size_t sharers) {
  const auto limit = memory_limit();
  size_ =
      limit ? std::clamp(*limit / 8 / sharers / margin * margin, smallest_size, largest_size) : largest_size;
  for (base_ = reserve(size_); base_ == nullptr; base_ = reserve(size_)) {
    size_ = size_ / 4 / margin * margin;
    if (size_ < smallest_size) throw std::bad_alloc();
  }
  mprotect(base_ + margin, margin, PROT_NONE);
  // Only a large program gets this deep, and it would otherwise take a fault every few frames.
  madvise(base_, size_ - shallow_size, MADV_HUGEPAGE);
}

LargeStack::~LargeStack() { munmap(base_, size_); }

void LargeStack::run(const std::function<void()>& work) {
  if (stack_floor != 0) return work();
  Visit visit{work};
  const Assign visiting(current_visit, &visit);
  const Assign guard(stack_guard, reinterpret_cast<std::uintptr_t>(base_) + margin);
  const Assign floor(stack_floor, stack_guard + margin + size_ / 16);
  const stack_t for_signals{.ss_sp = base_, .ss_size = margin};
  stack_t previous{};
  if (handles_faults) sigaltstack(&for_signals, &previous);
  pay_visit(base_ + 2 * margin, size_ - 2 * margin);
  if (handles_faults) sigaltstack(&previous, nullptr);
  if (visit.thrown) std::rethrow_exception(visit.thrown);
}

void on_large_stack(const std::function<void()>& work, std::size_t sharers) {
  if (stack_floor != 0) return work();
  LargeStack(sharers).run(work);
}

std::optional<std::size_t> memory_limit() {
  rlimit space{};
  rlimit data{};
  getrlimit(RLIMIT_AS, &space);
  getrlimit(RLIMIT_DATA, &data);
  const rlim_t least = std::min(space.rlim_cur, data.rlim_cur);
  return least == RLIM_INFINITY ? std::nullopt : std::optional(least);
}

void exit_on_stack_overflow() {
  struct sigaction action{};
  action.sa_sigaction = on_fault;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  sigaction(SIGSEGV, &action, &other_faults);
  handles_faults = true;
}

void check_stack() {
  if (reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) < stack_floor) {
    fail({}, "out of stack space: the program nests or recurses too deeply");
  }
}

}  // namespace rewrite
