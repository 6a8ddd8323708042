#ifndef REWRITE_RUNTIME_PADDED
#define REWRITE_RUNTIME_PADDED

#include "exact.hpp"
#include "tensor.hpp"

// A `build` whose first and last few elements are computed apart from the many in between.
namespace rewrite::runtime {
REWRITE_BEGIN_EXACT

// The margin and the inside together are within the size, unless the inside is empty.
template <class T, class Ends, class Middle>
void fill_padded(T* row, Int inside, Int size, Int margin, const Ends& ends, const Middle& middle) {
  for (Int i = 0; i < margin && i < size; ++i) row[i] = ends(i);
  for (Int i = 0; i < inside; ++i) row[margin + i] = middle(i);
  for (Int i = margin + (inside > 0 ? inside : 0); i < size; ++i) row[i] = ends(i);
}

template <class Ends, class Middle>
auto padded(Int inside, Int size, Int margin, const Ends& ends, const Middle& middle) {
  auto result = Vec<decltype(ends(size))>::of_size({size});
  if (size > 0) fill_padded(&result.slot(0), inside, size, margin, ends, middle);
  return result;
}

template <class Ends, class Middle, class Pair>
  requires(Pair::arity == 2)
auto padded(const Pair& inside, Int size, Int margin, const Ends& ends, const Middle& middle) {
  auto result = Tensor<decltype(ends(size, size)), 2>::of_size({inside._1, size});
  for (Int i = 0; i < inside._1 && size > 0; ++i) {
    fill_padded(
        &result.slot(i, 0), inside._2, size, margin, [&](Int j) { return ends(i, j); },
        [&](Int j) { return middle(i, j); });
  }
  return result;
}

REWRITE_END_EXACT
}  // namespace rewrite::runtime

#endif
