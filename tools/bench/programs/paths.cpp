#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
  const long n = 700;
  std::vector d(n, std::vector<double>(n));
  for (long i = 0; i < n; ++i) {
    for (long j = 0; j < n; ++j) d[i][j] = static_cast<double>((i * 31 + j) * (i + j * 17) % 1009);
  }
  for (long k = 0; k < n; ++k) {
    for (long i = 0; i < n; ++i) {
      const double to_k = d[i][k];
      for (long j = 0; j < n; ++j) d[i][j] = std::min(d[i][j], to_k + d[k][j]);
    }
  }
  double total = 0;
  for (const auto& row : d) {
    double part = 0;
    for (const double x : row) part += x;
    total += part;
  }
  std::printf("%g\n", total);
}
