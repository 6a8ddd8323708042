#pragma once

#include <deque>
#include <tuple>
#include <vector>

#include "egraph/core/node.hpp"
#include "egraph/terms/cost.hpp"
#include "ir/graph.hpp"

namespace rewrite::egraph {

// Note [Levels]
// The e-graph has no names for the variables of a pure `lam`, loop or join point. Such a node has a level:
// one more than the highest level of the variables that are free in it. Its first operand is a leaf for that
// level, and each of its variables is a node over the same leaf:
//   (lam (i) (lam (j) (f i j)))   is   lam(L1, lam(L2, f(variable0(L1), variable0(L2))))
// The level depends only on the node itself. So terms that differ in their variables' names are one node, a
// pattern with binders is first-order, and a body that moves under another binder is usually the same class.
// A binder hides the variables around it of its own level and above, none of which it uses.
//
// The members of a class are equal for all values of their variables, so nothing is ever captured. But a
// member may mention a variable that is not in scope where the class is used, as `(sub i i)` does in that of
// 0.
using Level = std::uint32_t;

// What an operator stands for. It is at one type, and so are its operands. A call has the components of a
// tuple as its operands, however it was written, and a `lam` has them as its variables.
struct Meaning {
  enum class Role : std::uint8_t {
    Pair,
    Node,         // like `term`. A variable here is a parameter, or is bound by a fixed node
    Level,        // that `number`
    Variable,     // the one in position `number` among those of its level
    Binder,       // like `term`, after its level
    Sequence,     // a let that must run, whose body has the class of the value for its variable
    Replacement,  // see Note [Traps]
  };

  Role role = Role::Pair;
  // It has an effect, or is a function that has one. It has an operator of its own, and no rule matches it.
  bool is_fixed = false;
  Traits traits = Traits::None;  // its own, now or when it is called
  std::uint32_t number = 0;      // also the level of a variable that a fixed node binds
  Term term;
  Type type;                      // where a term always jumps, that of the place where it stands
  SmallVector<Type, 2> operands;  // other than a level
  std::vector<Type> binders;

  bool has_level() const { return role == Role::Variable || role == Role::Binder; }
  std::size_t arity() const { return operands.size() + (has_level() ? 1 : 0); }
  std::size_t strict_count() const {
    return term ? rewrite::strict_count(term.kind(), operands.size()) : operands.size();
  }
  bool is(Kind kind) const { return term && role != Role::Sequence && term.is(kind); }
  Primitive primitive() const { return term ? term.primitive() : Primitive::None; }
};

// The operators of one e-graph.
class Vocabulary {
 public:
  Vocabulary(Graph& terms, const CostModel& costs);

  // The operator that all pure nodes like this one share. `type` is as in Meaning.
  Operator shared(Term term, Type type);
  Operator shared(Term term) { return shared(term, term.type()); }
  // An operator for this node alone, which stands at `depth`.
  Operator fixed(Term term, Type type, Depth depth);
  // Of a variable that a fixed node binds.
  Operator named_variable(Term variable, Depth depth);
  Operator variable(Type type, std::size_t position);
  Operator level(Level level);
  Operator literal(Type type, std::int64_t bits);
  Operator tuple(Type type);
  Operator component(Type tuple, std::size_t index);
  Operator replacement();
  // Of a literal or a Dummy; `no_operator` if it has none yet.
  Operator find_constant(Term atom) const;

  // The node as a term, without its level.
  Term make(Operator op, Slice<Term> operands, Slice<Term> binders, Position at) const;

  std::size_t size() const { return meanings_.size(); }
  const Meaning& operator[](Operator op) const { return meanings_[op]; }
  const Prices& prices() const { return prices_; }
  Prices& prices() { return prices_; }
  const CostModel& costs() const { return costs_; }
  // Whether any operator has one of these traits.
  bool has(Traits traits) const { return has_any(traits_, traits); }
  bool has_jumps() const { return has_jumps_; }

 private:
  using Key = std::tuple<Kind, Type, Type, std::int64_t, std::size_t>;

  Meaning meaning_of(Term term, Type type) const;
  Operator add(Meaning meaning, Price price);
  template <class Add>
  Operator intern(const Key& key, const Add& add);

  Graph& terms_;
  const CostModel& costs_;
  std::deque<Meaning> meanings_;
  Prices prices_;
  Map<Key, Operator> shared_;
  Traits traits_ = Traits::None;
  bool has_jumps_ = false;
};

// What to call a bound variable in a report.
std::string variable_name(Level level, std::size_t position, Type type);

// Whether the last operand of a call is a tuple that the e-graph holds as its components.
bool passes_whole_tuple(Term term);
// Whether it is a `lam` of one parameter, which the e-graph holds as its components.
bool takes_whole_tuple(Term term);

}  // namespace rewrite::egraph
