#pragma once

#include "api/diagnostics.hpp"
#include "embed/importer.hpp"
#include "embed/pool.hpp"

namespace rewrite::embed {

// A borrowed worker with one caller's terms, which are freed when it goes back. See Note [Workers].
class Lease {
 public:
  explicit Lease(Engine::Pool& pool);
  ~Lease();
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;

  // Runs `work` on the worker's stack. What it throws becomes diagnostics, at the caller's places.
  template <class Work>
  auto attempt(const Work& work) {
    Outcome<decltype(work())> outcome;
    outcome.diagnostics = diagnostics_of([&] { outcome.value.emplace(work()); });
    return outcome;
  }

  Worker& worker() { return *worker_; }
  Importer& importer() { return importer_; }

 private:
  std::vector<Diagnostic> diagnostics_of(const std::function<void()>& work);
  Diagnostic diagnostic_for(const Problem& problem);

  Engine::Pool& pool_;
  std::unique_ptr<Worker> worker_;
  std::optional<Scratch> scratch_;
  Importer importer_;
  Consultant consultant_;
  bool is_sound_ = true;  // no failure of memory, or of the engine itself, has left work half done
};

// Gives what `work` does, unless there is no memory for a worker.
template <class Work>
auto unless_out_of_memory(const Work& work) -> decltype(work()) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    return {.diagnostics = {out_of_memory()}};
  } catch (const Error& no_stack) {
    return {.diagnostics = {diagnose({{}, no_stack.what()}, Sources())}};
  }
}

}  // namespace rewrite::embed
