#ifndef REWRITE_RUNTIME_BOUNDS
#define REWRITE_RUNTIME_BOUNDS

#include "trap.hpp"

namespace rewrite::runtime {

[[noreturn, gnu::cold, gnu::noinline]] inline void trap(const char* where, const char* format, Int a, Int b) {
  char message[128];
  std::snprintf(message, sizeof message, format, static_cast<long long>(a), static_cast<long long>(b));
  trap(where, message);
}

// Writes the next of the values in place of each {} of the message.
[[noreturn, gnu::cold, gnu::noinline]] void trap_with(const char* where, const char* message,
                                                      auto... values) {
  char text[1024];
  std::size_t end = 0;
  const auto put = [&](const char* format, auto... parts) {
    if (end < sizeof text) end += std::size_t(std::snprintf(text + end, sizeof text - end, format, parts...));
  };
  const auto fill = [&](const auto& value) {
    while (*message != '\0' && (message[0] != '{' || message[1] != '}')) put("%c", *message++);
    if (*message == '\0') return;
    message += 2;
    const char* separator = "";
    const auto number = [&](long long n) { put("%s%lld", std::exchange(separator, " x "), n); };
    if constexpr (requires { value.arity; }) {
      value.each(number);
    } else {
      number(value);
    }
  };
  (fill(values), ...);
  put("%s", message);
  trap(where, text);
}

bool require_sizes(bool condition, const char* message, const char* where, auto... sizes) {
  if (!condition) trap_with(where, message, sizes...);
  return true;
}

inline Int check_size(Int size, const char* where) {
  if (size < 0) trap(where, "the size %lld is negative", size, 0);
  return size;
}

inline bool check_index(Int index, Int size, const char* where) {
  if (index < 0 || index >= size) trap(where, "index %lld is out of range for size %lld", index, size);
  return true;
}

// The same, for a size that is not negative.
inline void check_element(Int index, Int size, const char* where) {
  if (Unsigned(index) >= Unsigned(size)) trap(where, "index %lld is out of range for size %lld", index, size);
}

// first, first + stride, and so on: one for each turn of a loop.
struct Indices {
  // How many of the first `turns` come before one that is out of range.
  Unsigned in_range(Unsigned turns) const {
    if (first < 0 || first >= size) return 0;
    if (stride == 0) return turns;
    const Unsigned steps =
        stride > 0 ? Unsigned(size - 1 - first) / Unsigned(stride) : Unsigned(first) / -Unsigned(stride);
    return steps < turns ? steps + 1 : turns;
  }
  void check(Unsigned turn) const {
    check_index(Int(Unsigned(first) + turn * Unsigned(stride)), size, where);
  }

  Int first;
  Int stride;
  Int size;
  const char* where;
};

// Traps as a loop from `begin` up to `end` would, that checked each of these in each turn.
[[gnu::always_inline]] inline void check_indices(Int begin, Int end, auto... indices) {
  if (begin >= end) return;
  const Unsigned turns = Unsigned(end) - Unsigned(begin);
  Unsigned safe = turns;
  ((safe = indices.in_range(safe)), ...);
  if (safe < turns) (indices.check(safe), ...);
}

}  // namespace rewrite::runtime

#endif
