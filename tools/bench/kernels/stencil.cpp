#include "data.hpp"

int main() {
  auto v = floats(2000);
  auto next = v;
  for (long step = 0; step < 300000; ++step) {
    for (std::size_t i = 1; i + 1 < v.size(); ++i) next[i] = 0.25 * (v[i - 1] + v[i + 1] + 2.0 * v[i]);
    v.swap(next);
  }
  double total = 0;
  for (const double x : v) total += x;
  std::printf("%g\n", total);
}
