#pragma once

#include <string>

#include "syntax/phrase.hpp"

namespace rewrite {

struct Page {
  std::ptrdiff_t width = 0;
  bool is_airy = false;  // a `def` or a `let` is broken even where it would fit
};

// The phrase over as many indented lines as it needs, without the comments before it or a final newline.
// Indentation stops growing at a fixed depth, so that the text stays linear in the size of the phrase.
std::string lay_out(Phrase phrase, Page page);

}  // namespace rewrite
