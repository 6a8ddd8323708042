#ifndef REWRITE_RUNTIME_TRAP
#define REWRITE_RUNTIME_TRAP

#include <cstdio>
#include <exception>

#include "base.hpp"

namespace rewrite::cpp {

// A failed `assert`, an index out of range, a division by zero and the like.
class Trap : public std::exception {
 public:
  Trap(const char* position, const char* message) : position_(position) {
    const char* separator = *position != '\0' ? ": " : "";
    if (std::snprintf(text_, sizeof text_, "%s%serror: %s", position, separator, message) < 0)
      text_[0] = '\0';
  }
  // "file:line:column"
  const char* position() const noexcept { return position_; }
  // "file:line:column: error: message"
  const char* what() const noexcept override { return text_; }

 private:
  const char* position_;
  char text_[4608];
};

}  // namespace rewrite::cpp

namespace rewrite::runtime {

// It is no fault of the program's, so one from --main gives it another exit status.
struct OutOfMemory : Trap {
  explicit OutOfMemory(const char* where) : Trap(where, "out of memory") {}
};

[[noreturn, gnu::cold, gnu::noinline]] inline void trap(const char* where, const char* message) {
  throw Trap(where, message);
}

inline bool require(bool condition, const char* message, const char* where) {
  if (!condition) trap(where, message);
  return true;
}

}  // namespace rewrite::runtime

#endif
