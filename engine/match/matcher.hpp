#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <vector>

#include "match/scope.hpp"
#include "match/trail.hpp"
#include "match/views.hpp"
#include "rule/match.hpp"
#include "rule/observer.hpp"

namespace rewrite {

class Program;

// Matches a rule's left side against a term. It alone knows what a pattern means: the spellings of calls and
// parameters, sequences, and types. Saturation runs it on operators, to find the shapes that a rule can take.
// Its methods are in matcher.cpp (the search), shapes.cpp (nodes and lists), captures.cpp (the variables) and
// looks.cpp (the `$` forms).
class Matcher {
 public:
  // Whether a conjunct of the guard holds, given that what it needs has been matched.
  using Judge = std::function<bool(const Condition&)>;

  Matcher(Program& program, const Scope& scope, Judge judge = {});
  virtual ~Matcher();

  // Finds the first way to match. Several `...` in one list can give more, which next() finds.
  bool first(const CompiledRule& rule, Term term);
  bool next();

  // Whether the pattern of a `$is` matches, given the match so far, which is left as it is.
  bool also_matches(const Pattern& pattern, Term subject) { return matches_too(pattern, subject, {}); }
  // How many parts of the subject it matches.
  std::size_t count_matches(const Pattern& pattern, Term subject);

  // Of a rule like `(f x)`: whether the function's type and the conditions on it alone allow this call.
  bool admits_callee(const CompiledRule& rule, Term call);

  Match match;
  Trail trail;
  Miss miss;  // the failure that got furthest
  bool explains = false;

 protected:
  // Where in the term the pattern has got to.
  struct Place {
    Term owner;
    bool shared = false;
    bool strict = true;
    int lets = -1;  // the innermost of Trail::peeled that stays in a region
    Term region_of;
    const Parts* inside = nullptr;  // set where the pattern only looks
    Term within;                    // the outermost term that it has looked into
  };

  struct Choice {
    std::size_t taken;
    std::size_t count;
  };

  // As first(), for the pattern of a guard, whose variables agree with those that `outer` has bound.
  bool first_within(const Matcher& outer, const Pattern& pattern, Term subject) {
    return first_within(outer, pattern, subject, {});
  }
  // One of `count` alternatives. The search comes back for each of the others.
  std::size_t choose(std::size_t count);
  const std::vector<Choice>& choices() const { return choices_; }

  // The search starts again. Gives the term to match, or null if there is none.
  virtual Term restart(const Pattern& /*pattern*/, Term subject) { return subject; }
  // The node that a pattern is about. Null if there is none.
  virtual Term look(const Pattern& pattern, Term term, Place& place);
  // Whether the term is the variable, or with `packed` the tuple of the variables.
  virtual bool is_bound(const Pattern& pattern, Term term, Place place, Slice<Term> variables, bool packed);
  // What a variable of the rule takes, where it may depend on `holes` and on no other binder of the pattern.
  virtual Term taken(const Pattern& /*pattern*/, Term term, Slice<Term> /*holes*/) { return term; }
  // Whether a variable that occurs twice can be both of these.
  virtual bool repeats(const Captured& earlier, const Captured& later);

  Program& program_;
  Graph& graph_;

 private:
  // Note [Postponed work]
  // A list of n terms can be divided among two `...` in n ways, and nearly all of them fail. So that each
  // fails in constant time, what takes time for each element waits until the rest has matched and the early
  // conditions have been asked.
  struct Postponed {
    const Pattern* pattern;  // a `x ...` to match or an Abstraction to type, or null for the types of binders
    std::span<const Term> terms;
    Place place;
    Term subject;  // the Abstraction's body, or the pattern's binder
  };
  using Counts = SmallVector<std::size_t>;

  // matcher.cpp
  bool first_within(const Matcher& outer, const Pattern& pattern, Term subject, Place place);
  bool matches_too(const Pattern& pattern, Term subject, Place place);
  bool search();
  bool advance();
  void clear();
  bool attempt();
  bool resume(const Postponed& work);
  bool ask_early();
  bool ask_rest();
  bool term(const Pattern& pattern, Term term, Place place);
  bool named(const Pattern& pattern, Term term, Place place);
  Term look_through_variable(Term variable, Place& place);
  bool missed(Miss::Cause cause, const Pattern* pattern, Term term);

  // shapes.cpp
  bool node(const Pattern& pattern, Term term, Place place);
  bool calls_the_same(Term pattern, const Function& callee);
  bool arguments(Slice<Pattern> patterns, Slice<Term> operands, Place place, bool variadic);
  bool spread(Slice<Pattern> patterns, Term tuple, Place place);
  bool list(Slice<Pattern> patterns, Slice<Term> terms, Place place, const Counts* given = nullptr);
  bool sequence(const Pattern& repeat, Slice<Term> terms, Place place);
  bool divide(std::size_t repeats, std::size_t fixed, std::size_t available, Counts& counts);
  bool lambda(const Pattern& pattern, Term term, Place place);
  bool binders(Slice<PatternBinder> patterns, Term owner, Place place, bool typed, Counts& counts);

  // looks.cpp
  bool form(const Pattern& pattern, Term term, Place place);
  static Place looking(Place place, const Parts& parts);
  bool one_of(const Pattern& pattern, const Parts& parts, Place place);
  bool port(const Pattern& pattern, Place place);
  bool binds_more(const Pattern& pattern) const;
  Views& views() const { return outer_ != nullptr ? outer_->views() : views_; }

  // captures.cpp
  static Captured captured(Term term, Place place, Pattern::Sort sort = Pattern::Sort::Capture);
  const Match::Slot* bound_slot(int slot) const;
  void bind(const PatternBinder& binder, Slice<Term> variables, Term owner, Place place);
  bool bound(const Pattern& pattern, Term term, Place place);
  bool capture(const Pattern& pattern, Term term, Place place);
  bool abstraction(const Pattern& pattern, Term term, Place place);
  std::span<const Term> holes_of(const Pattern& abstraction);
  bool has_body_type(const Pattern& abstraction, Slice<Term> holes, Term body);
  bool depends_on_binders(Term term, Slice<Pattern> except, Place place) const;
  bool has_callee_type(const Pattern& pattern, Term call);
  bool named_call(const Pattern& pattern, Term term, Place place);
  Term with_inner_lets(Term term, Place place);
  bool record(const Pattern& pattern, const Captured& captured);
  bool may_move(const Pattern& pattern, const Captured& captured);
  bool keeps_asserts(const Pattern& pattern, const Captured& captured, int slot);
  bool finish_sequences(const Pattern& pattern, std::size_t count);
  bool has_types(Type each, Slice<Type> found);
  bool has_type(Type wanted, Type found, const Pattern* pattern, Term term);
  bool missed_type(Type wanted, Type found, const Pattern* pattern, Term term);
  bool has_sequence_types(const RuleParameter& parameter, Slice<Captured> elements);
  bool types_agree();

  const Scope& scope_;
  Judge judge_;
  const Pattern* pattern_ = nullptr;
  Term subject_;
  Place start_;
  mutable Views views_;
  const Matcher* outer_ = nullptr;  // set while this matches the pattern of a guard
  std::unique_ptr<Matcher> inner_;  // for those patterns

  std::vector<Choice> choices_;
  std::size_t next_choice_ = 0;
  std::vector<Postponed> postponed_;
  bool postpones_ = false;
  std::vector<int> bound_binders_;
  std::deque<Terms> lists_;  // the holes that are not a stretch of one node's binders
  SlotSet bound_ = 0;
  SlotSet counted_ = 0;
  std::uint64_t asked_ = 0;  // by condition
  std::size_t repetition_ = 0;
  int progress_ = 0;
};

}  // namespace rewrite
