#pragma once

#include <functional>
#include <string>

#include "pipeline/phase_observer.hpp"

namespace rewrite {

// Describes each firing, for `--trace`.
class Tracer : public PhaseObserver {
 public:
  Tracer(const Sources& sources, std::function<void(std::string_view)> write)
      : sources_(sources), write_(std::move(write)) {}

  void entering(const Step& step, const Function* function) override;
  void fired(const Rule& rule, Term before, Term after) override;
  bool wants_terms() const override { return true; }

 private:
  const Sources& sources_;
  std::function<void(std::string_view)> write_;
  std::string heading_;  // written before the first firing under it
  Position definition_;
};

}  // namespace rewrite
