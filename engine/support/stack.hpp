#pragma once

#include <cstddef>
#include <functional>
#include <optional>

namespace rewrite {

// Every stage recurses over terms, which reads better than explicit stacks do. What makes that safe is
// a stack of gigabytes, of which only the pages that are touched cost memory.
class LargeStack {
 public:
  // Under a memory_limit() it takes an eighth of that, which `sharers` stacks divide among them.
  explicit LargeStack(std::size_t sharers = 1);
  ~LargeStack();
  LargeStack(const LargeStack&) = delete;
  LargeStack& operator=(const LargeStack&) = delete;

  // Moves the calling thread onto it, unless that is on a large stack already. Exceptions pass through.
  void run(const std::function<void()>& work);

 private:
  char* base_ = nullptr;
  std::size_t size_;
};

// On a stack that lasts for this call alone.
void on_large_stack(const std::function<void()>& work, std::size_t sharers = 1);

// The bytes that `ulimit -v` and `ulimit -d` allow, if there is such a limit.
std::optional<std::size_t> memory_limit();

// For a main(): from now on, the overflow of a large stack ends the process with an error and status 1.
void exit_on_stack_overflow();

// Throws an Error when the stack is nearly full. For recursion that no limit bounds.
void check_stack();

}  // namespace rewrite
