#include "testing/diff.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "support/text.hpp"

namespace rewrite {

std::string line_diff(std::string_view from, std::string_view to) {
  const std::vector<std::string_view> a = lines_in(from);
  const std::vector<std::string_view> b = lines_in(to);
  // The length of the longest subsequence common to a[i...] and b[j...].
  std::vector common(a.size() + 1, std::vector<int>(b.size() + 1));
  for (std::size_t i = a.size(); i-- > 0;) {
    for (std::size_t j = b.size(); j-- > 0;)
      common[i][j] = a[i] == b[j] ? common[i + 1][j + 1] + 1 : std::max(common[i + 1][j], common[i][j + 1]);
  }
  std::string text;
  for (std::size_t i = 0, j = 0; i < a.size() || j < b.size();) {
    if (i < a.size() && j < b.size() && a[i] == b[j]) {
      text += fmt::format("    {}\n", a[i++]);
      ++j;
    } else if (j == b.size() || (i < a.size() && common[i + 1][j] >= common[i][j + 1])) {
      text += fmt::format("  - {}\n", a[i++]);
    } else {
      text += fmt::format("  + {}\n", b[j++]);
    }
  }
  return text;
}

}  // namespace rewrite
