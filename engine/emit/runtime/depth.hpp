#ifndef REWRITE_RUNTIME_DEPTH
#define REWRITE_RUNTIME_DEPTH

#include <pthread.h>

#include <algorithm>

#include "trap.hpp"

namespace rewrite::runtime {

struct TooDeep : Trap {
  explicit TooDeep(const char* where) : Trap(where, "out of stack space: the program recurses too deeply") {}
};

// The end of this thread's stack, which is kept for throwing. Until it is known, it is everywhere.
struct StackReserve {
  std::uintptr_t start = 0;
  std::size_t size = SIZE_MAX;

  bool holds(const void* frame) const { return reinterpret_cast<std::uintptr_t>(frame) - start < size; }
};
constinit inline thread_local StackReserve stack_reserve;

[[gnu::cold, gnu::noinline]] inline void on_stack_reserve(const char* where) {
  if (stack_reserve.size != SIZE_MAX) throw TooDeep(where);
  void* start = nullptr;
  std::size_t size = 0;
  if (pthread_attr_t attributes; pthread_getattr_np(pthread_self(), &attributes) == 0) {
    pthread_attr_getstack(&attributes, &start, &size);
    pthread_attr_destroy(&attributes);
  }
  const std::size_t usable = std::min(size, std::size_t(1) << 30);  // `ulimit -s` may be unlimited
  stack_reserve = {reinterpret_cast<std::uintptr_t>(start) + (size - usable),
                   std::min(usable / 2, std::size_t(1) << 18)};
}

// For a recursion on a stack that is not ours, whose overflow would take its host down.
inline void check_depth(const char* where) {
  if (stack_reserve.holds(__builtin_frame_address(0))) on_stack_reserve(where);
}

}  // namespace rewrite::runtime

#endif
