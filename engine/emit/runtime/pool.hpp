#ifndef REWRITE_RUNTIME_POOL
#define REWRITE_RUNTIME_POOL

#include <cstddef>
#include <new>

#include "base.hpp"

namespace rewrite::runtime {

// While one of these lives, the thread keeps the buffers that it frees, and hands them out again, the latest
// first. So a loop that rebuilds its state swaps two buffers, and a recursion reuses those of earlier calls.
class Pool {
 public:
  Pool() { ++state.users; }
  ~Pool() {
    if (--state.users == 0 && state.idle != 0) drain();
    if (state.users == 0) state.taken = 0;
  }
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;

  // Sizes go up by 16 bytes as far as 512, and then by a quarter of a power of two.
  static int grade_for(std::size_t bytes) {
    if (bytes <= 512) return int((bytes + 15) / 16);
    const int shift = 61 - __builtin_clzll(bytes - 1);
    return 4 * shift + 1 + int((bytes - 1) >> shift);
  }

  // Null if there is no memory.
  static void* take(int grade) {
    Idle* buffer = state.lists[grade];
    if (buffer == nullptr) return allocate(bytes_of(grade));
    state.lists[grade] = buffer->next;
    state.idle -= bytes_of(grade);
    return buffer;
  }

  static void give(void* buffer, int grade) {
    if (state.users == 0 || is_sanitized) return ::operator delete(buffer);
    state.lists[grade] = new (buffer) Idle{state.lists[grade]};
    state.idle += bytes_of(grade);
  }

 private:
  struct Idle {
    Idle* next;
  };
  struct State {
    Idle* lists[200];
    std::size_t idle;   // bytes
    std::size_t taken;  // from the system, and not given back
    int users;
  };
  static constinit inline thread_local State state{};
  // AddressSanitizer can only watch memory that is really freed.
#ifdef __SANITIZE_ADDRESS__
  static constexpr bool is_sanitized = true;
#else
  static constexpr bool is_sanitized = false;
#endif

  static std::size_t bytes_of(int grade) {
    return grade <= 32 ? std::size_t(grade) * 16 : std::size_t((grade - 1) % 4 + 5) << ((grade - 1) / 4 - 1);
  }

  // Buffers of other sizes are of no use now, so they may add no more than a quarter to what is in use.
  [[gnu::noinline]] static void* allocate(std::size_t bytes) {
    if (state.users != 0) state.taken += bytes;
    if (state.idle > (1U << 20U) && 5 * state.idle > state.taken) drain();
    return ::operator new(bytes, std::nothrow);
  }

  [[gnu::noinline]] static void drain() {
    for (Idle*& list : state.lists) {
      while (list != nullptr) ::operator delete(std::exchange(list, list->next));
    }
    state.taken -= state.idle < state.taken ? state.idle : state.taken;
    state.idle = 0;
  }
};

}  // namespace rewrite::runtime

#endif
