#pragma once

#include <functional>

#include "egraph/rules/shape.hpp"
#include "match/matcher.hpp"

namespace rewrite::egraph {

// The operators that patterns can match, by head_of() and by kind.
class Catalogue {
 public:
  using Key = std::uint64_t;
  static constexpr Key everything = UINT64_MAX;

  explicit Catalogue(const Vocabulary& vocabulary) : vocabulary_(vocabulary) {}

  // Takes in the operators that are new, and tells `added` of each with its keys.
  void update(const std::function<void(const Meaning&, Slice<Key>)>& added);
  Slice<Operator> operator[](Key key) const;

 private:
  const Vocabulary& vocabulary_;
  Operator next_ = first_free_operator;
  Map<Key, SmallVector<Operator>> operators_;
};

// Note [Shapes]
// An operator is a function at one type, so a pattern of operators needs no types. To find a rule's patterns,
// the Matcher runs on a term that is not there: each slot is a variable, and where the pattern wants a node
// the slot is opened as each operator that has its type and the right head. Whatever only a class can tell,
// such as whether two slots are equal, is noted in the Shape for the search to test.
class Specialiser : private Matcher {
 public:
  // Tells one shape of a rule from the others. It stays the same as operators are added.
  using Identity = std::vector<std::size_t>;
  using Visit = std::function<void(Identity, const Shape&, const Match&)>;

  // What one iteration's specialising has needed.
  struct Effort {
    std::int64_t attempts_left = 0;
    std::vector<Catalogue::Key> keys;  // a new operator under one of these may give more shapes
  };

  Specialiser(TermGraph& source, const Catalogue& catalogue, Effort& effort);

  void for_each_shape(const CompiledRule& rule, const Visit& visit);
  // During a visit.
  const Shape& shape() const { return shape_; }
  // Likewise, the shapes of a `$is`. Each has the slots of the rule's shape, and only its own atoms.
  std::vector<Shape> shapes_within(const Pattern& pattern, Term subject) const;

 private:
  Term restart(const Pattern& pattern, Term subject) override;
  Term look(const Pattern& pattern, Term term, Place& place) override;
  bool is_bound(const Pattern& pattern, Term term, Place place, Slice<Term> variables, bool packed) override;
  Term taken(const Pattern& pattern, Term term, Slice<Term> holes) override;
  bool repeats(const Captured& earlier, const Captured& later) override;

  Term new_hole(Slot slot, Type type, int scope, bool is_tail);
  Term open(Slot slot, Catalogue::Key key, Type type);
  Term open_as(Slot slot, Operator op);
  void confine(Term term, Slice<Term> allowed);
  Term as_body(Term term, Slice<Term> holes);
  bool unify(Term one, Term other);
  bool spell(Slot slot, Term term);

  TermGraph& source_;
  const Catalogue& catalogue_;
  Effort& effort_;
  const Shape* outer_shape_ = nullptr;
  Shape shape_;
};

}  // namespace rewrite::egraph
