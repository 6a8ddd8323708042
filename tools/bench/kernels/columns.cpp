#include "data.hpp"

int main() {
  const long n = 150;
  std::vector<double> m(n * n);
  for (long i = 0; i < n * n; ++i) m[i] = double(noise(i)) / 76700.0;
  auto v = floats(n);
  auto next = v;
  for (long step = 0; step < 15000; ++step) {
    for (long j = 0; j < n; ++j) {
      double sum = 0;
      for (long i = 0; i < n; ++i) sum += v[i] * m[i * n + j];
      next[j] = sum;
    }
    v.swap(next);
  }
  double total = 0;
  for (const double x : v) total += x;
  std::printf("%g\n", total);
}
