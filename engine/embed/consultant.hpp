#pragma once

#include "embed/exporter.hpp"
#include "rewrite/engine.hpp"

namespace rewrite::embed {

// An edef, and the Callable that answers it.
struct Hook {
  std::size_t declaration;  // the same in every twin
  Callable callable;
};

// Throws an Error unless each Callable has an edef that it can answer.
std::vector<Hook> hooks_for(const Program& program, const std::vector<Callable>& callables);

// Lets a program's rules ask the Callables about one caller's terms, until the next Consultant takes over.
class Consultant {
 public:
  Consultant(Program& program, Importer& importer, Slice<Hook> hooks);
  Consultant(const Consultant&) = delete;
  Consultant& operator=(const Consultant&) = delete;
  ~Consultant() = default;

 private:
  Term answer(const Callable& callable, const Function& function, Slice<Term> operands, Position at);

  Importer& importer_;
  Exporter exporter_;  // it lasts, so that asking about every node of a term takes linear time
};

}  // namespace rewrite::embed
