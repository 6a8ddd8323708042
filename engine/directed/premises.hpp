#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "match/scope.hpp"
#include "rule/range.hpp"

namespace rewrite {

// What the enclosing `if`s, `assert`s and index ranges say, and the conditions that follow from it.
class Premises {
 public:
  Premises(Graph& graph, const Scope& scope) : graph_(graph), scope_(scope) {}

  // Assumptions are a stack. They are taken apart only when a question is asked.
  void assume(Term condition, bool holds) { assumptions_.push_back({condition, {}, holds}); }
  void assume_indices(Term lambda, Term size) { assumptions_.push_back({lambda, size, true}); }
  void retract();
  // Several rules ask the same of one term, so the last answer is kept until this is called.
  void forget() { latest_ = {}; }

  // The value of a Bool term, if it is certain wherever the term gives one.
  std::optional<bool> decide(Term condition);

 private:
  struct Assumption {
    Term subject;  // a condition, or a Lambda that is called with indices below `size`
    Term size;
    bool holds;
    std::size_t first_premise = 0;
  };
  enum class Relation : std::uint8_t { True, False, Below, Above };
  // `subject` is true or false, or lies below or above `bound` by at least `gap`.
  struct Premise {
    Term subject;
    Relation relation;
    Term bound;
    int gap;
  };
  void digest();
  void learn(Term condition, bool holds);
  void learn_order(Term low, Term high, int gap);
  void learn_in_bounds(Term index, Term size);
  void add(Premise premise);
  SmallVector<Premise, 8> about(Term subject) const;

  std::optional<bool> decide(Term condition, int depth);
  std::optional<bool> decide_order(Term low, Term high, int gap);
  bool in_bounds(Term index, Term size);
  bool ordered(Term low, Term high, int gap, int depth);
  Range range(Term term, int depth);
  Range range_by_operator(Term term, int depth);
  Term plain(Term term) const;
  Term component(Term tuple, std::size_t index);

  Graph& graph_;
  const Scope& scope_;
  std::vector<Assumption> assumptions_;
  std::pair<Term, std::optional<bool>> latest_;
  std::size_t digested_ = 0;
  std::vector<Premise> premises_;
  Map<std::uint32_t, SmallVector<std::size_t>> by_subject_;
};

}  // namespace rewrite
