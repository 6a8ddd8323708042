#pragma once

#include <functional>

#include "ir/function.hpp"
#include "support/containers.hpp"

namespace rewrite {

// The edefs that the C++ around the engine answers, where a rule calls them to decide or compute something.
class Callables {
 public:
  // Gives a literal, or null if it cannot say. The operands need not be constants.
  using Answer = std::function<Term(const Function& function, Slice<Term> operands, Position at)>;

  void set(const Declaration& edef, Answer answer) { answers_[&edef] = std::move(answer); }

  // Null unless the term is a call of one.
  const Answer* find(Term term) const {
    if (answers_.empty() || !term.is(Kind::Call)) return nullptr;
    const auto found = answers_.find(term.callee().declaration);
    return found != answers_.end() ? &found->second : nullptr;
  }

 private:
  Map<const Declaration*, Answer> answers_;
};

}  // namespace rewrite
