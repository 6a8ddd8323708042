#include "support/stack.hpp"

#include <pthread.h>
#include <sys/mman.h>

#include <cstdint>
#include <exception>

#include "support/error.hpp"

namespace rewrite {
namespace {

constexpr std::size_t largest_size = std::size_t{4} << 30U;
constexpr std::size_t smallest_size = std::size_t{16} << 20U;
constexpr std::size_t guard_size = std::size_t{64} << 10U;
constexpr std::size_t shallow_size = std::size_t{4} << 20U;

// `check_stack` fails below this address. It is 0 on any other stack.
thread_local std::uintptr_t stack_floor = 0;

class Stack {
 public:
  Stack() {
    // Under `ulimit -v` the address space itself is scarce.
    while (!reserve()) {
      size_ /= 4;
      if (size_ < smallest_size) fail({}, "not enough memory for the stack");
    }
    mprotect(base_, guard_size, PROT_NONE);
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
    stack_floor = reinterpret_cast<std::uintptr_t>(stack.base_) + stack.size_ / 16;
    try {
      (*stack.work_)();
    } catch (...) {
      stack.thrown_ = std::current_exception();
    }
    return nullptr;
  }

  void* base_ = nullptr;
  std::size_t size_ = largest_size;
  const std::function<void()>* work_ = nullptr;
  std::exception_ptr thrown_;
};

}  // namespace

void on_large_stack(const std::function<void()>& work) {
  if (stack_floor != 0) {
    work();
  } else {
    Stack().run(work);
  }
}

void check_stack() {
  if (reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) < stack_floor) {
    fail({}, "out of stack space: the program nests or recurses too deeply");
  }
}

}  // namespace rewrite
