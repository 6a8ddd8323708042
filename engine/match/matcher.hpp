#pragma once

#include <functional>
#include <vector>

#include "front/program.hpp"
#include "match/match.hpp"
#include "match/observer.hpp"
#include "match/scope.hpp"

namespace rewrite {

// Matches a rule's left side against a term. Its methods are in matcher.cpp (the shape of the term) and
// captures.cpp (the rule's variables).
class Matcher {
 public:
  // Whether the conditions on the function in that slot hold.
  using FunctionTest = std::function<bool(int slot)>;

  Matcher(Program& program, const Scope& scope, FunctionTest accepts_function)
      : program_(program),
        graph_(program.graph),
        scope_(scope),
        accepts_function_(std::move(accepts_function)) {}

  // Finds the first way to match. Several `...` in one list can give more, which next() finds.
  bool first(const CompiledRule& rule, Term term);
  bool next();
  // Whether the pattern of a `$is` matches, given the match so far, which is left as it is.
  bool also_matches(const Pattern& pattern, Term subject);

  Match match;
  Miss miss;  // the failure that got furthest
  bool explains = false;

 private:
  // Where in the term the pattern has got to.
  struct Place {
    Term owner;
    bool shared = false;
    bool strict = true;
    int lets = -1;  // the innermost of Match::peeled that stays in a region
  };
  struct Choice {
    std::size_t taken;
    std::size_t count;
  };
  using Counts = SmallVector<std::size_t>;

  // matcher.cpp
  bool search();
  bool advance();
  std::size_t choose(std::size_t count);
  bool term(const Pattern& pattern, Term term, Place place);
  Term look(const Pattern& pattern, Term term, Place& place);
  Term look_through_variable(Term variable, Place& place);
  bool named(const Pattern& pattern, Term term, Place place);
  bool node(const Pattern& pattern, Term term, Place place);
  bool calls_the_same(Term pattern, const Function& callee);
  bool arguments(Slice<Pattern> patterns, Slice<Term> operands, Place place, bool variadic);
  bool spread(Slice<Pattern> patterns, Term tuple, Place place);
  bool list(Slice<Pattern> patterns, Slice<Term> terms, Place place, const Counts* given = nullptr);
  bool divide(std::size_t repeats, std::size_t fixed, std::size_t available, Counts& counts);
  bool lambda(const Pattern& pattern, Term term, Place place);
  bool binders(Slice<PatternBinder> patterns, Slice<Term> variables, Place place, bool typed, Counts& counts);
  bool missed(Miss::Cause cause, const Pattern* pattern, Term term);
  bool missed_type(Type wanted, Type found, const Pattern* pattern, Term term);

  // captures.cpp
  void bind(const PatternBinder& binder, Slice<Term> variables, Place place);
  bool bound(const Pattern& pattern, Term term);
  bool capture(const Pattern& pattern, Term term, Place place);
  bool abstraction(const Pattern& pattern, Term term, Place place);
  bool named_call(const Pattern& pattern, Term term, Place place);
  Term with_inner_lets(Term term, Place place);
  bool record(const Pattern& pattern, Captured captured);
  bool keeps_asserts(const Pattern& pattern, const Captured& captured, int slot);
  bool repeats(const Captured& earlier, const Captured& later);
  bool finish_sequences(const Pattern& pattern, std::size_t count);
  bool has_types(Type each, Slice<Type> found);
  bool has_type(Type wanted, Type found, const Pattern* pattern, Term term);
  bool types_agree();

  Program& program_;
  Graph& graph_;
  const Scope& scope_;
  FunctionTest accepts_function_;
  std::vector<Choice> choices_;
  std::size_t next_choice_ = 0;
  std::size_t repetition_ = 0;
  int progress_ = 0;
  bool in_guard_ = false;
  bool stops_at_asserts_ = false;
};

}  // namespace rewrite
