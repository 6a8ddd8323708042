#include "rewrite/rewrite.hpp"

namespace rewrite::inline v1 {

std::string_view version() { return REWRITE_VERSION; }

}  // namespace rewrite::inline v1
