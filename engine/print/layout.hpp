#pragma once

#include <string>

#include "syntax/form.hpp"

namespace rewrite {

// The form over as many indented lines as it needs, with no final newline. Indentation stops growing at a
// fixed depth, so that the text stays linear in the size of the form.
std::string lay_out(const Form& form);

}  // namespace rewrite
