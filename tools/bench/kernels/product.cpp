#include "data.hpp"

int main() {
  const long n = 400;
  auto m = floats(n * n);
  for (double& x : m) x *= 0.005;
  auto power = m;
  for (long step = 0; step < 40; ++step) {
    std::vector<double> next(n * n);
    for (long i = 0; i < n; ++i) {
      for (long k = 0; k < n; ++k) {
        const double factor = power[i * n + k];
        for (long j = 0; j < n; ++j) next[i * n + j] += factor * m[k * n + j];
      }
    }
    power.swap(next);
  }
  double total = 0;
  for (const double x : power) total += x;
  std::printf("%g\n", total);
}
