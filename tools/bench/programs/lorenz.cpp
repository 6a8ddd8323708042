#include <array>
#include <cstdio>

using State = std::array<double, 3>;

static State slope(const State& s) {
  return {10.0 * (s[1] - s[0]), s[0] * (28.0 - s[2]) - s[1], s[0] * s[1] - 2.5 * s[2]};
}
static State moved(const State& s, double h, const State& k) {
  return {s[0] + h * k[0], s[1] + h * k[1], s[2] + h * k[2]};
}

int main() {
  const double h = 0.001;
  State s{1, 1, 1};
  for (long t = 0; t < 15000000; ++t) {
    const State k1 = slope(s);
    const State k2 = slope(moved(s, 0.5 * h, k1));
    const State k3 = slope(moved(s, 0.5 * h, k2));
    const State k4 = slope(moved(s, h, k3));
    s = moved(s, h / 6.0, moved(moved(k1, 2.0, k2), 1.0, moved(k4, 2.0, k3)));
  }
  std::printf("[%g, %g, %g]\n", s[0], s[1], s[2]);
}
