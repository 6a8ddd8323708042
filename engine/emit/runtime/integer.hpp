#ifndef REWRITE_RUNTIME_INTEGER
#define REWRITE_RUNTIME_INTEGER

#include "trap.hpp"

// Integer arithmetic wraps. Plain operators are used where the operands are known to be in range.
namespace rewrite::runtime {

inline Int add(Int a, Int b) { return Int(Unsigned(a) + Unsigned(b)); }
inline Int sub(Int a, Int b) { return Int(Unsigned(a) - Unsigned(b)); }
inline Int mul(Int a, Int b) { return Int(Unsigned(a) * Unsigned(b)); }
inline Int neg(Int a) { return sub(0, a); }
inline Int abs(Int a) { return a < 0 ? neg(a) : a; }
inline Int shl(Int a, Int count) { return Int(Unsigned(a) << (count & 63)); }
inline Int shr(Int a, Int count) { return a >> (count & 63); }

inline Int div(Int a, Int b, const char* where) {
  require(b != 0, "division by zero", where);
  return b == -1 ? neg(a) : a / b;
}

inline Int mod(Int a, Int b, const char* where) {
  require(b != 0, "division by zero", where);
  return b == -1 ? 0 : a % b;
}

// For a >= 0 and b > 0, which spares the correction for the sign.
inline Int udiv(Int a, Int b) { return Int(Unsigned(a) / Unsigned(b)); }
inline Int umod(Int a, Int b) { return Int(Unsigned(a) % Unsigned(b)); }

[[noreturn, gnu::cold, gnu::noinline]] inline void trap_unfit(double x, const char* where) {
  char message[128];
  std::snprintf(message, sizeof message, "the value %g does not fit in an Integer",
                x == x ? x : __builtin_nan(""));
  trap(where, message);
}

inline Int to_integer(double x, const char* where) {
  if (!(x >= -0x1p63 && x < 0x1p63)) trap_unfit(x, where);
  return Int(x);
}

}  // namespace rewrite::runtime

#endif
