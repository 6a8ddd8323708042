#pragma once

#include <functional>
#include <string>

#include "syntax/form.hpp"

namespace rewrite {

constexpr std::ptrdiff_t page_width = 100;

using Placed = std::function<void(const Form&, std::size_t offset)>;

// The form over as many indented lines as it needs, with no final newline. Indentation stops growing at a
// fixed depth, so that the text stays linear in the size of the form.
// `placed` is told the offset in the text at which each list starts.
std::string lay_out(const Form& form, std::ptrdiff_t width = page_width, const Placed& placed = {});

}  // namespace rewrite
