#include "data.hpp"

int main() {
  long count = 0;
  for (long n = 2; n < 1500000; ++n) {
    long d = 2;
    while (d * d <= n && n % d != 0) ++d;
    count += d * d > n ? 1 : 0;
  }
  std::printf("%ld\n", count);
}
