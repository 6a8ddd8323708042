#include <cstdio>
#include <vector>

// The border is stored, so that no read needs a test.
int main() {
  const long n = 200;
  const long width = n + 2;
  std::vector<long> board(width * width);
  auto next = board;
  for (long i = 0; i < n; ++i) {
    for (long j = 0; j < n; ++j) board[(i + 1) * width + j + 1] = (i + 3) * (j * j + i) % 11 & 1;
  }
  for (int t = 0; t < 6000; ++t) {
    for (long i = 1; i <= n; ++i) {
      for (long k = i * width + 1; k <= i * width + n; ++k) {
        long around = 0;
        for (long row = -width; row <= width; row += width)
          around += board[k + row - 1] + board[k + row] + board[k + row + 1];
        const long own = board[k];
        next[k] = around == 3 ? 1 : around == 4 ? own : 0;
      }
    }
    board.swap(next);
  }
  long total = 0;
  for (const long cell : board) total += cell;
  std::printf("%ld\n", total);
}
