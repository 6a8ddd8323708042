#pragma once

#include "derive/writer.hpp"

namespace rewrite::derive {

// The reverse of a Build or a Sum computes each element again. A costly number in that, such as an `exp` or
// an inner sum, is read from a tensor instead: the Build's own, or a column that is built just ahead of the
// step.
class Columns {
 public:
  // Which steps may get a column. That of an inner sum is a product with a matrix, which later phases make
  // fast.
  enum class Scope : std::uint8_t { None, Sums, All };

  Columns(Writer& writer, const Step& step, Scope scope);

  // What reads the value of a step of the body, or null.
  Term load(const Binding& binding);
  const Code& added() const { return columns_; }
  // The step, reading the columns.
  Binding step();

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
