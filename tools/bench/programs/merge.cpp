#include <algorithm>

#include "../kernels/data.hpp"

static void sort(double* v, double* spare, long n) {
  if (n <= 1) return;
  const long half = n / 2;
  sort(v, spare, half);
  sort(v + half, spare, n - half);
  std::merge(v, v + half, v + half, v + n, spare);
  std::copy(spare, spare + n, v);
}

int main() {
  double total = 0;
  for (long round = 0; round < 60; ++round) {
    auto v = floats(100000 + round);
    std::vector<double> spare(v.size());
    sort(v.data(), spare.data(), 100000 + round);
    total += v[round];
  }
  std::printf("%g\n", total);
}
