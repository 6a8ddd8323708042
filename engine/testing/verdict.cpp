#include "testing/verdict.hpp"

#include <fmt/format.h>

namespace rewrite {

std::string Verdict::title() const {
  return fmt::format("{} \"{}\"",
                     subject == Subject::Test   ? "test"
                     : subject == Subject::Rule ? "rule"
                                                : "edef",
                     name.text());
}

}  // namespace rewrite
