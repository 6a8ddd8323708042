#pragma once

#include "derive/writer.hpp"

namespace rewrite::derive {

// The reverse of a Build or a Sum computes each element again. A costly number in that, such as an `exp` or
// an inner sum, is read from a tensor instead: the Build's own, or a column that is built just ahead of the
// step.
class Columns {
 public:
  Columns(Writer& writer, const Step& step, bool may_add);

  // What reads the value of a step of the body, or null.
  Term load(const Binding& binding);
  // The columns, and then the step.
  Code forward();

 private:
  Term element_of(Term column);

  Writer& writer_;
  const Step& step_;
  // The costly steps that need nothing else that is costly, each with the number of cheap steps before it.
  Map<Term, std::size_t> candidates_;
  Code cheap_;
  Code columns_;
  Map<Term, Term> column_of_;
};

}  // namespace rewrite::derive
