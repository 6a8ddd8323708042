#include "support/stack.hpp"

#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdint>
#include <exception>

#include "support/error.hpp"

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

class Stack {
 public:
  explicit Stack(std::size_t wanted)
      : size_(std::clamp(wanted / margin * margin, smallest_size, largest_size)) {
    while (!reserve()) {
      size_ = size_ / 4 / margin * margin;
      if (size_ < smallest_size) throw std::bad_alloc();
    }
    mprotect(static_cast<char*>(base_) + margin, margin, PROT_NONE);
    // Only a large program gets this deep, and it would otherwise take a fault every few frames.
    madvise(base_, size_ - shallow_size, MADV_HUGEPAGE);
  }
  Stack(const Stack&) = delete;
  Stack& operator=(const Stack&) = delete;
  ~Stack() { munmap(base_, size_); }

  void run(const std::function<void()>& work) {
    work_ = &work;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstack(&attributes, base_, size_);
    pthread_t thread{};
    const int status = pthread_create(&thread, &attributes, enter, this);
    pthread_attr_destroy(&attributes);
    if (status != 0) fail({}, "cannot start a thread");
    pthread_join(thread, nullptr);
    if (thrown_) std::rethrow_exception(thrown_);
  }

 private:
  bool reserve() {
    base_ = mmap(nullptr, size_, PROT_READ | PROT_WRITE,
                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    return base_ != MAP_FAILED;
  }

  static void* enter(void* self) {
    auto& stack = *static_cast<Stack*>(self);
    stack_guard = reinterpret_cast<std::uintptr_t>(stack.base_) + margin;
    stack_floor = stack_guard + margin + stack.size_ / 16;
    const stack_t for_signals{.ss_sp = stack.base_, .ss_size = margin};
    stack_t previous{};
    sigaltstack(&for_signals, &previous);
    try {
      (*stack.work_)();
    } catch (...) {
      stack.thrown_ = std::current_exception();
    }
    sigaltstack(&previous, nullptr);
    return nullptr;
  }

  void* base_ = nullptr;
  std::size_t size_;
  const std::function<void()>* work_ = nullptr;
  std::exception_ptr thrown_;
};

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

void on_large_stack(const std::function<void()>& work, std::size_t sharers) {
  if (stack_floor != 0) return work();
  const auto limit = memory_limit();
  Stack(limit ? *limit / 8 / sharers : largest_size).run(work);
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
}

void check_stack() {
  if (reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) < stack_floor) {
    fail({}, "out of stack space: the program nests or recurses too deeply");
  }
}

}  // namespace rewrite
