#pragma once

#include "ir/term.hpp"
#include "support/id_map.hpp"

namespace rewrite {

// Gives equal numbers, from 1, to terms that have equal values, looking through the variables that it is
// told of. A term that binds a variable is compared as it is written.
class ValueNumbers {
 public:
  void define(Term variable, Term value) {
    if (value.is_pure()) numbers_[variable] = of(value);
  }

  std::uint32_t of(Term term);

 private:
  bool agree(Term first, Term second) const;

  IdMap<Term, std::uint32_t> numbers_;
  Map<std::uint64_t, Term> first_by_hash_;
  std::uint32_t count_ = 0;
};

}  // namespace rewrite
