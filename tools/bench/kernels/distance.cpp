#include "data.hpp"

int main() {
  const auto a = floats(4000);
  const std::vector<double> b(a.rbegin(), a.rend());
  double total = 0;
  for (long r = 0; r < 60000; ++r) {
    double sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i) sum += __builtin_fabs(a[i] + double(r) / 65536.0 - b[i]);
    total += sum;
  }
  std::printf("%g\n", total);
}
