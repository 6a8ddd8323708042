#include <cmath>

#include "../kernels/data.hpp"

static std::vector<double> matrix(long rows, long columns) {
  auto data = floats(rows * columns);
  for (double& x : data) x -= 0.5;
  return data;
}

int main() {
  const long batch = 256;
  const long width = 160;
  const auto weights = matrix(width, width);
  auto x = matrix(batch, width);
  auto next = x;
  for (int depth = 0; depth < 150; ++depth) {
    for (long i = 0; i < batch; ++i) {
      for (long j = 0; j < width; ++j) {
        double y = 0;
        for (long k = 0; k < width; ++k) y += x[i * width + k] * weights[j * width + k];
        next[i * width + j] = y / (1.0 + std::abs(y));
      }
    }
    x.swap(next);
  }
  double total = 0;
  for (const double y : x) total += y;
  std::printf("%g\n", total);
}
