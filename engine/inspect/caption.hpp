#pragma once

#include <string>

#include "support/source.hpp"

namespace rewrite {

// A call in the words of its listing, so that a box has no name that the listing lacks.
struct Caption {
  std::string head;
  std::string operands;  // on one line and abridged; of a `lam`, only the body
};

// Of the form at `call`, which may be a lone name. It leaves out the operands from `until` on.
Caption caption_at(const SourceFile& file, Position call, Position until = {});

}  // namespace rewrite
