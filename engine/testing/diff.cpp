#include "testing/diff.hpp"

#include <fmt/format.h>

#include <dtl/dtl.hpp>
#include <utility>

#include "support/text.hpp"

namespace rewrite {

std::string line_diff(std::string_view from, std::string_view to) {
  dtl::Diff<std::string_view> diff(lines_in(from), lines_in(to));
  diff.compose();
  std::string text;
  std::string added;  // shown after the lines that they replace
  for (const auto& [line, edit] : diff.getSes().getSequence()) {
    if (edit.type == dtl::SES_COMMON) text += fmt::format("{}    {}\n", std::exchange(added, {}), line);
    if (edit.type == dtl::SES_DELETE) text += fmt::format("  - {}\n", line);
    if (edit.type == dtl::SES_ADD) added += fmt::format("  + {}\n", line);
  }
  return text + added;
}

}  // namespace rewrite
