#include <algorithm>
#include <array>

#include "../kernels/data.hpp"

using Point = std::array<double, 4>;

static std::size_t nearest(const Point& p, const std::vector<Point>& centres) {
  std::size_t best = 0;
  double least = 0;
  for (std::size_t c = 0; c < centres.size(); ++c) {
    double distance = 0;
    for (int k = 0; k < 4; ++k) distance += (p[k] - centres[c][k]) * (p[k] - centres[c][k]);
    if (c == 0 || distance < least) {
      best = c;
      least = distance;
    }
  }
  return best;
}

int main() {
  const auto data = floats(80000);
  std::vector<Point> points(20000);
  for (std::size_t i = 0; i < data.size(); ++i) points[i / 4][i % 4] = data[i];
  std::vector<Point> centres(points.begin(), points.begin() + 24);
  for (int step = 0; step < 300; ++step) {
    std::vector<Point> totals(centres.size());
    std::vector<double> counts(centres.size());
    for (const Point& p : points) {
      const std::size_t c = nearest(p, centres);
      for (int k = 0; k < 4; ++k) totals[c][k] += p[k];
      ++counts[c];
    }
    for (std::size_t c = 0; c < centres.size(); ++c) {
      for (int k = 0; k < 4; ++k) centres[c][k] = 1.0 / std::max(counts[c], 1.0) * totals[c][k];
    }
  }
  double total = 0;
  for (const Point& c : centres) total += c[0] + c[1] + c[2] + c[3];
  std::printf("%g\n", total);
}
