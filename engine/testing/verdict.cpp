#include "testing/verdict.hpp"

#include <fmt/format.h>

#include <array>

namespace rewrite {

std::string Verdict::title() const {
  constexpr std::array words{"test", "goal", "rule", "infer", "edef", "derivative"};
  return fmt::format("{} \"{}\"", words[static_cast<std::size_t>(subject)], name.text());
}

}  // namespace rewrite
