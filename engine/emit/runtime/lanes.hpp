#ifndef REWRITE_RUNTIME_LANES
#define REWRITE_RUNTIME_LANES

#include "base.hpp"

namespace rewrite::runtime {

// Gives its operands back. Storing them as one vector leads the compiler to compute them as one.
template <class T>
auto side_by_side(T a, T b, T c, T d) {
  typedef T Vector __attribute__((vector_size(4 * sizeof(T))));  // an alias would drop the attribute
  const volatile Vector stored = {a, b, c, d};
  const Vector lanes = stored;
  return tuple<T, T, T, T>(lanes[0], lanes[1], lanes[2], lanes[3]);
}

}  // namespace rewrite::runtime

#endif
