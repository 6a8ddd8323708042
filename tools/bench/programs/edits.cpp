#include <algorithm>
#include <cstdio>
#include <numeric>
#include <vector>

static std::vector<long> word(long n, long seed) {
  std::vector<long> letters(n);
  for (long i = 0; i < n; ++i) letters[i] = (i + seed) * (i + 7) % 23;
  return letters;
}

static long distance(const std::vector<long>& a, const std::vector<long>& b) {
  std::vector<long> above(b.size() + 1);
  std::iota(above.begin(), above.end(), 0);
  auto row = above;
  for (const long letter : a) {
    long left = row[0] = above[0] + 1;
    for (std::size_t j = 0; j < b.size(); ++j)
      row[j + 1] = left = std::min(left + 1, std::min(above[j + 1] + 1, above[j] + (letter == b[j] ? 0 : 1)));
    above.swap(row);
  }
  return above.back();
}

int main() {
  long total = 0;
  for (long k = 0; k < 300; ++k) total += distance(word(900 + k, k), word(800 + k, 1));
  std::printf("%ld\n", total);
}
