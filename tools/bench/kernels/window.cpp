#include "data.hpp"

int main() {
  const auto v = integers(3000);
  long total = 0;
  for (long r = 0; r < 400000; ++r) {
    for (long i = r & 63; i < (r & 63) + 2500; ++i) total += v[i] ^ r;
  }
  std::printf("%ld\n", total);
}
