#ifndef REWRITE_RUNTIME_PARALLEL
#define REWRITE_RUNTIME_PARALLEL

#include <atomic>
#include <ctime>
#include <exception>

#include "exact.hpp"
#include "tensor.hpp"

namespace rewrite::runtime {
REWRITE_BEGIN_EXACT

inline thread_local bool in_parallel = false;

inline double microseconds() {
  std::timespec now{};
  std::timespec_get(&now, TIME_UTC);
  return double(now.tv_sec % 1'000'000) * 1e6 + double(now.tv_nsec) / 1e3;
}

// The numbers below `count`, cut into at most 256 runs of at least `grain`.
struct Chunks {
  static constexpr Int most = 256;

  Chunks(Int count, Int grain) : count(count), length(count / most < grain ? grain : count / most + 1) {}
  Int size() const { return count <= 0 ? 0 : (count - 1) / length + 1; }
  Int begin(Int chunk) const { return chunk * length; }
  Int end(Int chunk) const { return count - begin(chunk) < length ? count : begin(chunk) + length; }

  Int count;
  Int length;
};

// If some calls throw, this throws what the lowest of them threw, as a plain loop would.
template <class Body>
void on_threads(Int begin, Int end, const Body& body) {
  std::atomic<Int> failed = end;
  std::exception_ptr failure;
#ifdef _OPENMP
#pragma omp parallel for schedule(dynamic)
#endif
  for (Int i = begin; i < end; ++i) {
    if (i > failed) continue;
    in_parallel = true;
    try {
      body(i);
    } catch (...) {
#ifdef _OPENMP
#pragma omp critical(rewrite_failure)
#endif
      if (i < failed) {
        failed = i;
        failure = std::current_exception();
      }
    }
    in_parallel = false;
  }
  if (failure) std::rethrow_exception(failure);
}

// Calls body(i) for each i below `count`. It starts on this thread, and wakes the others only once the time
// taken so far shows that the rest is worth it.
template <class Body>
void share_out(Int count, const Body& body) {
  constexpr double worthwhile = 100;  // microseconds
  const bool may_share = count > 2 && !in_parallel;
  const double start = may_share ? microseconds() : 0;
  for (Int done = 0, next_look = 1; done < count;) {
    body(done++);
    if (!may_share || done != next_look) continue;
    if ((microseconds() - start) * double(count - done) > worthwhile * double(done))
      return on_threads(done, count, body);
    next_look *= 8;
  }
}

// The sum of part(begin, end) over runs that depend only on `count` and `grain`, so that it is repeatable.
template <class Part>
auto parallel_sum(Int count, Int grain, const Part& part) {
  using T = decltype(part(count, count));
  if (count <= grain) return part(0, count);
  const Chunks chunks(count, grain);
  T parts[Chunks::most];
  share_out(chunks.size(), [&](Int chunk) { parts[chunk] = part(chunks.begin(chunk), chunks.end(chunk)); });
  T total{};
  for (Int chunk = 0; chunk < chunks.size(); ++chunk) {
    if constexpr (std::is_same_v<T, Int>) {
      total = Int(Unsigned(total) + Unsigned(parts[chunk]));
    } else {
      total = total + parts[chunk];
    }
  }
  return total;
}

template <class Element>
auto parallel_build(Int count, Int grain, const Element& element) {
  auto result = Vec<decltype(element(count))>::of_size({count});
  const Chunks chunks(count, grain);
  share_out(chunks.size(), [&](Int chunk) {
    const Pool pool;
    for (Int i = chunks.begin(chunk), end = chunks.end(chunk); i < end; ++i) result.slot(i) = element(i);
  });
  return result;
}

template <class Row>
auto parallel_rows(Int rows, Int columns, const Row& row) {
  using T = typename decltype(row(rows))::value_type;
  auto result = Tensor<T, 2>::of_size({rows, check_size(columns, "")});
  const Chunks chunks(rows, 1);
  share_out(chunks.size(), [&](Int chunk) {
    const Pool pool;
    for (Int i = chunks.begin(chunk), end = chunks.end(chunk); i < end; ++i) {
      const Vec<T> made = row(i);
      require(made.size() == columns, "the elements do not fit the size", "");
      for (Int j = 0; j < columns; ++j) result.slot(i, j) = made[j];
    }
  });
  return result;
}

REWRITE_END_EXACT
}  // namespace rewrite::runtime

#endif
