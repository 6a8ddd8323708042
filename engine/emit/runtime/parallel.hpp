#ifndef REWRITE_RUNTIME_PARALLEL
#define REWRITE_RUNTIME_PARALLEL

#include <atomic>
#include <exception>

#include "base.hpp"

namespace rewrite::runtime {

// Calls body(i) for each i below `count`, on OpenMP's threads. If some throw, this throws what the lowest
// of them threw, as a plain loop would.
template <class Body>
void parallel_for(Int count, const Body& body) {
  const Int chunk = count / 256 + 1;
  std::atomic<Int> failed = count;
  std::exception_ptr failure;
#ifdef _OPENMP
#pragma omp parallel for schedule(dynamic)
#endif
  for (Int begin = 0; begin < count; begin += chunk) {
    if (begin > failed) continue;
    try {
      const Int end = count - begin < chunk ? count : begin + chunk;
      for (Int i = begin; i < end; ++i) body(i);
    } catch (...) {
#ifdef _OPENMP
#pragma omp critical(rewrite_failure)
#endif
      if (begin < failed) {
        failed = begin;
        failure = std::current_exception();
      }
    }
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace rewrite::runtime

#endif
