#pragma once

#include <string>
#include <string_view>

namespace rewrite {

// The shortest text that reads back as this Float: `1.0`, `0.1`, `1e-07`, `-$inf`, `$nan`.
// With `single`, the shortest that does so under 32-bit floats.
std::string float_literal(double value, bool single = false);

// In double quotes, with escapes.
std::string string_literal(std::string_view text);

// Appends what the escape at the start of `escape` stands for, and gives its length, or 0 if it is none.
// The escapes are Haskell's, except that `\x` reads at most two digits.
std::size_t read_escape(std::string_view escape, std::string& text);

}  // namespace rewrite
