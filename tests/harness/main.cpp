#include "support/stack.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): named by the linker's --wrap
extern "C" int __real_main(int argc, char** argv);

extern "C" int __wrap_main(int argc, char** argv) {
  int status = 0;
  rewrite::on_large_stack([&] { status = __real_main(argc, argv); });
  return status;
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
