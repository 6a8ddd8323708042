#pragma once

#include "compare.hpp"

namespace rewrite::fuzz {

// For samples that differentiate. At -O0 their derivatives must be close to the reference's, and every other
// run must print just what that one does. Those whose numbers are too wild for the first count as `too_long`.
Comparison compare_derivatives(std::span<const Sample> samples, const Setting& setting);

}  // namespace rewrite::fuzz
