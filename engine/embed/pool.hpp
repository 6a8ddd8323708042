#pragma once

#include <mutex>

#include "embed/consultant.hpp"
#include "embed/worker.hpp"

namespace rewrite::inline v1 {

// Note [Workers]
// Rewriting writes to the program: it adds terms and instances, marks nodes, and fills caches in the rules.
// Locks there would slow every firing. So the program that read the files is never used, and each caller
// borrows a twin of it. There are as many twins as there have been callers at once.
class Engine::Pool {
 public:
  explicit Pool(const Job& job);

  // Reads the files. After an error among its diagnostics, the pool is of no use.
  std::vector<Diagnostic> load(const std::vector<Callable>& callables);
  Slice<embed::Hook> hooks() const { return hooks_; }

  std::unique_ptr<embed::Worker> take();
  void give_back(std::unique_ptr<embed::Worker> worker);

 private:
  Job job_;
  embed::Worker original_;
  std::vector<embed::Hook> hooks_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<embed::Worker>> idle_;
};

}  // namespace rewrite::inline v1
