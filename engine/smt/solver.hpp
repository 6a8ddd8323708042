#pragma once

#include <memory>
#include <string>

namespace rewrite {

// Z3, spoken to in SMT-LIB. Its library is large, so it is opened only when there is something to prove.
class Solver {
 public:
  // Null if Z3 is not installed.
  static std::unique_ptr<Solver> open();
  ~Solver();
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;

  // What the commands print. They build on those of earlier calls.
  std::string run(const std::string& commands);

 private:
  explicit Solver(void* library);

  void* library_;
  void* context_;
};

}  // namespace rewrite
