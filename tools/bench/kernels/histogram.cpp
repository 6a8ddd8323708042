#include "data.hpp"

int main() {
  const auto v = integers(50000);
  long total = 0;
  for (long r = 0; r < 6000; ++r) {
    std::vector<long> counts(256);
    for (const long x : v) ++counts[(x + r) & 255];
    total += counts[7];
  }
  std::printf("%ld\n", total);
}
