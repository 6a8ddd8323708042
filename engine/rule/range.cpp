#include "rule/range.hpp"

namespace rewrite {

Range range_of(Primitive primitive, Range a, Range b) {
  Range result;
  switch (primitive) {
    case Primitive::Add:
      if (__builtin_add_overflow(a.low, b.low, &result.low) ||
          __builtin_add_overflow(a.high, b.high, &result.high))
        break;
      return result;
    case Primitive::Sub:
      if (__builtin_sub_overflow(a.low, b.high, &result.low) ||
          __builtin_sub_overflow(a.high, b.low, &result.high))
        break;
      return result;
    case Primitive::Mul:
      if (a.low < 0 || b.low < 0 || __builtin_mul_overflow(a.high, b.high, &result.high) ||
          __builtin_mul_overflow(a.low, b.low, &result.low)) {
        break;
      }
      return result;
    case Primitive::Div:
      if (a.low < 0 || b.low <= 0) break;
      return {0, a.high / b.low};
    case Primitive::Mod:
      if (b.low <= 0 || b.high <= 0) break;
      return {a.low >= 0 ? 0 : 1 - b.high, b.high - 1};
    case Primitive::BitAnd:
      if (a.low < 0 && b.low < 0) break;
      return {0, a.low >= 0 ? a.high : b.high};
    case Primitive::Shr:
      if (a.low < 0) break;
      return {0, a.high};
    default: break;
  }
  return {};
}

}  // namespace rewrite
