#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "ir/primitive.hpp"
#include "ir/traits.hpp"
#include "ir/variable_set.hpp"
#include "support/source.hpp"
#include "types/type.hpp"

namespace rewrite {

struct Function;

// Note [Regions]
// `If` is RVSDG's gamma, `Loop` its theta and `Lambda` its lambda. The last operands of such a node are
// its regions, which it runs when and as often as it chooses. The operands before them are strict: they
// run once, first, from left to right. A region captures implicitly, so it may use any variable in scope.
// A variable is bound at one place in a function; whatever copies a binder makes a fresh variable.
//
// Note [Effects]
// A strict operand never has an effect, unless it is the value of a Let or an Unpack: the Graph binds such
// operands in order. So effects form a skeleton of lets that rules cannot disturb by moving operands.
//
// Note [Asserts]
// A term that may fail a user's assert is pure, so rules match it and equal ones are shared. But it must
// still run: it is never dropped, never put under a condition or a `lam`, and never moved after an effect. It
// may move ahead of other pure work. An assert of `$in_bounds` or `$require` is the library's, and a mere
// trap. The one exception is a vector whose asserts are all in making its elements. An element that is never
// read need not be made, so such a vector may be dropped or move anywhere, except to after an effect.
// ir/asserts.hpp decides both.
//
// Note [Jumps]
// A Jump stands in tail position of the Loop or Join that binds its label: through the regions of If, Let,
// Unpack, Assert, Loop and Join. `(break NAME e)` is then just `e`. A Jump has type Never, and so has a
// term that always jumps. A Loop keeps its type even if its body stops giving a value.
//
// Note [Stages]
// A stage is a state and a step. The step is a Lambda that is handed the labels it may jump to:
//   ($producer    STATE (lam (yield skip done state) ...))
//   ($transformer STATE (lam (yield skip done element state) ...) (lam (last done state) ...))
//   ($consumer    STATE (lam (skip element state) ...)            (lam (state) ...))
// They jump by (yield element is_last state), (skip state), (done) and (last element). A consumer's step
// ends the stream by giving the result. The second Lambda runs when the input has run out. A Stream takes
// each element through all of its stages before it makes the next.
enum class Kind : std::uint8_t {
  //            operands                  binders
  Literal,   // An Integer, Float, Bool or String.
  Variable,  //
  Dummy,     // Zeros, empty tensors and missing values.
  Tuple,     // component ...
  Get,       // tuple
  Call,      // argument ...                                  Never a lone Tuple of 0 or 2+ components.
  Apply,     // function, argument ...                        Likewise.
  Lambda,    // body                      parameter ...       Several parameters take a tuple apart.
  Let,       // value, body               variable
  Unpack,    // tuple, body               variable ...
  If,        // condition, then, else
  Assert,    // condition, body
  Loop,      // initial ..., body         label, variable ...
  Join,      // handler, body             label, variable ... The label is bound in the body only, and the
  Jump,      // label, operand ...                            variables in the handler only.
  Stage,     // parameter ...                                 Of the stage whose plain function is callee().
  Stream,    // producer, transformer ..., consumer           Without the consumer it is a producer.
  Repeat,    // pattern                                       `PATTERN ...`, only in rules.
  Meta,      // operand ...                                   A `$form` with a name(), only in rules.
};

constexpr std::size_t strict_count(Kind kind, std::size_t operand_count) {
  switch (kind) {
    case Kind::Lambda:
    case Kind::Join: return 0;
    case Kind::Let:
    case Kind::Unpack:
    case Kind::If:
    case Kind::Assert: return 1;
    case Kind::Loop: return operand_count - 1;
    default: return operand_count;
  }
}

// An immutable node, which a Graph owns. Terms are equal when they are the same node; see also equal().
class Term {
 public:
  struct Node {
    Kind kind;
    Traits traits;
    Traits latent;
    bool binds : 1;
    bool jumps : 1;
    bool strays : 1;
    Position position;
    std::uint32_t size;
    std::uint32_t hash;  // of its shape, whatever its variables are
    std::uint32_t operand_count;
    std::uint32_t binder_count;
    mutable std::uint32_t mark;
    std::uint32_t number;  // a VariableId, a component, a Primitive or Uses
    std::int64_t bits;     // a literal, a Symbol or a Function*
    Type type;
    VariableSet free;
    // The operands and then the binders follow in memory.
  };

  Term() = default;
  explicit Term(const Node* node) : node_(node) {}

  Kind kind() const { return node_->kind; }
  bool is(Kind kind) const { return node_->kind == kind; }
  Type type() const { return node_->type; }
  // Nowhere for the library's terms until they are unfolded, which gives them the position of the call.
  Position position() const { return node_->position; }

  std::span<const Term> operands() const { return {trailing(), node_->operand_count}; }
  Term operator[](std::size_t index) const { return trailing()[index]; }
  Term body() const { return operands().back(); }
  // How many of the operands are strict; the rest are regions.
  std::size_t strict_count() const { return rewrite::strict_count(kind(), node_->operand_count); }
  std::span<const Term> binders() const { return {trailing() + node_->operand_count, node_->binder_count}; }
  // Of a Loop or a Join.
  Term label() const { return binders()[0]; }
  // The binders other than a label().
  std::span<const Term> variables() const {
    return binders().subspan(is(Kind::Loop) || is(Kind::Join) ? 1 : 0);
  }

  // The binders that are in scope in one of the operands.
  std::span<const Term> bound_in(std::size_t operand) const;

  // Of a Literal. Under `--float 32` a Float holds a value that a float can represent.
  std::int64_t integer() const { return node_->bits; }
  double floating() const { return std::bit_cast<double>(node_->bits); }
  bool boolean() const { return node_->bits != 0; }
  // Of a String, a Variable or a Meta. Different variables may have the same name.
  Symbol name() const { return std::bit_cast<Symbol>(node_->bits); }
  VariableId id() const { return VariableId{node_->number}; }
  // Of a Get, from 0.
  std::size_t component() const { return node_->number; }
  // Of a Call or a Stage.
  Function& callee() const { return *std::bit_cast<Function*>(node_->bits); }
  // None, unless this is a call of one.
  Primitive primitive() const {
    return is(Kind::Call) ? static_cast<Primitive>(node_->number) : Primitive::None;
  }

  Traits traits() const { return node_->traits; }
  // The traits of running the functions or stages that this term's value holds.
  Traits latent() const { return node_->latent; }
  bool has_effect() const { return has_any(traits(), impure_traits); }
  bool jumps() const { return node_->jumps; }
  // Whether it holds a jump that is out of tail position. Only a rule can make one, and then it does not
  // fire.
  bool strays() const { return node_->strays; }
  bool is_pure() const { return !has_effect() && !jumps(); }
  // Pure, and certain to give a value.
  bool is_total() const { return is_pure() && !has_any(traits(), Traits::MayTrap); }
  bool may_assert() const { return has_any(traits(), Traits::Asserts); }
  bool is_costly() const { return has_any(traits(), Traits::Costly); }
  bool is_atom() const { return kind() <= Kind::Dummy; }

  VariableSet free_variables() const { return node_->free; }
  Uses uses(Term variable) const { return node_->free.uses(variable.id()); }
  // Of a Let: how its body uses its variable. Quicker than asking the body.
  Uses uses_of_own() const { return Uses::unpacked(node_->number); }
  bool contains_binder() const { return node_->binds; }
  // The number of nodes when written out, up to 2^32 - 1.
  std::uint32_t size() const { return node_->size; }
  // The same for terms that are equal(). It depends on variable ids, so it must not order any output.
  std::uint32_t structural_hash() const {
    return node_->hash + static_cast<std::uint32_t>(node_->free.hash());
  }
  // Scratch space for directed rewriting.
  std::uint32_t& mark() const { return node_->mark; }

  const Node& node() const { return *node_; }
  explicit operator bool() const { return node_ != nullptr; }
  friend bool operator==(Term, Term) = default;
  friend std::size_t hash_value(Term term) { return std::bit_cast<std::size_t>(term.node_); }
  // For an IdMap. Nodes lie in their arena in the order in which they were made.
  friend std::size_t ordinal(Term term) { return hash_value(term) / sizeof(Node); }

 private:
  const Term* trailing() const { return reinterpret_cast<const Term*>(node_ + 1); }

  const Node* node_ = nullptr;
};

// Whether the term does one thing and then goes on to its body.
inline bool is_step(Term term) {
  return term.is(Kind::Let) || term.is(Kind::Unpack) || term.is(Kind::Assert);
}

// Whether an assert of this condition is the library's. See Note [Asserts].
inline bool is_library_check(Term condition) {
  return condition.primitive() == Primitive::InBounds || condition.primitive() == Primitive::Require;
}

// Equality up to positions and the renaming of bound variables. Floats are compared by their bits.
bool equal(Term first, Term second);

// A literal or Dummy, or a tuple, `felt` or `some` of constants.
bool is_constant(Term term);

// Whether writing the term twice costs nothing: an atom, or a small tuple, component or size of such.
bool is_trivial(Term term);

}  // namespace rewrite
