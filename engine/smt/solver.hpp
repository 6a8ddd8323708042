#pragma once

#include <string>

namespace rewrite {

// Z3, spoken to in SMT-LIB. Its library is opened only when there is something to prove: linked, it adds
// about 0.9 ms to the start of every command, which is 4% of `rewrite opt` on a small file.
class Solver {
 public:
  // Throws an Error if the library cannot be opened, or lacks a function.
  Solver();
  ~Solver();
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;

  // What the commands print. They build on those of earlier calls.
  std::string run(const std::string& commands) { return evaluate_(context_, commands.c_str()); }

 private:
  const char* (*evaluate_)(void* context, const char* commands) = nullptr;
  void (*delete_context_)(void* context) = nullptr;
  void* context_ = nullptr;
};

}  // namespace rewrite
