#pragma once

#include <functional>

namespace rewrite {

// Every stage recurses over terms, which reads better than explicit stacks do. What makes that safe is
// a stack of gigabytes, of which only the pages that are touched cost memory. Exceptions pass through,
// and a nested call stays on the stack that it is on.
void on_large_stack(const std::function<void()>& work);

// Throws an Error when the stack is nearly full. For recursion that no limit bounds.
void check_stack();

}  // namespace rewrite
