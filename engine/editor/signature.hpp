#pragma once

#include <string>

#include "front/mentions.hpp"

namespace rewrite::editor {

// The declaration with its `forall`s, and without its body and options. A rule keeps both.
std::string signature_of(const TopLevel& top);

std::string type_of(const Mentions::Local& local);

}  // namespace rewrite::editor
