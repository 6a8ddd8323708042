#pragma once

#include <deque>
#include <tuple>
#include <vector>

#include "front/program.hpp"
#include "prepare/storage_types.hpp"

namespace rewrite::backend {

// How a function's one argument becomes C++ parameters.
enum class Signatures : std::uint8_t {
  One,   // as it is
  Many,  // a parameter for each component of a tuple
  Flat,  // and of the tuples in it
};

// Whether a value of the type, `depth` tuples inside the argument, is passed as its components.
bool is_spread(Type type, Signatures signatures, int depth);
SmallVector<Type> parameter_types(Type argument, Signatures signatures);

// A function as C++ sees it.
struct Routine {
  enum class Kind : std::uint8_t {
    Defined,   // from its body
    Inline,    // an edef's `:cpp`
    External,  // left for the user
  };

  const Function* source = nullptr;
  Function callee;  // what a normalised call of it names
  Kind kind = Kind::Defined;
  bool is_exported = false;
  bool is_part = false;         // cut out of a large function
  bool called_early = false;    // by a routine that stands before it
  bool is_repeated = false;     // it may be called from a loop or a recursion
  bool takes_position = false;  // it is the library's, so it reports traps at its caller's position
  SmallVector<Type> parameters;
  Term lambda;

  Type result() const { return callee.result; }
};

// What the pass `bounds` has shown of a call of a primitive.
enum class Proof : std::uint8_t {
  None,
  Safe,      // it neither traps nor wraps
  Unsigned,  // and it is a division with no negative operand
};
// Of a normalised call.
inline Proof proof_of(Term call) {
  return call.primitive() == Primitive::None ? Proof::None : static_cast<Proof>(call.callee().id);
}

// The `Vec_init` that a Table stands for.
inline Term contents_of_table(Term table) { return table.callee().body.body(); }

// The routines of one C++ file. The passes of prepare/passes.hpp change their Lambdas.
class Module {
 public:
  // With `entry`, a closed Lambda, the file is a program that calls it.
  Module(Program& program, Slice<Function*> exported, Term entry, Signatures signatures);

  // Those that the roots reach, each after those that it calls. A pass that changes that calls reorder().
  const std::vector<Routine*>& routines() const { return order_; }
  std::vector<Routine*> defined() const;
  // The exported routines, the entry, and the edefs that a header declares.
  const std::vector<Routine*>& roots() const { return roots_; }
  void reorder();
  // Null in a header.
  const Routine* entry() const { return entry_; }

  // What a Call that is no primitive calls.
  Routine& callee(Term call) { return *by_function_.at(&call.callee()); }
  const Routine& callee(Term call) const { return *by_function_.at(&call.callee()); }
  // A function that the back end has made.
  Function& add_function(Function function) { return functions_.emplace_back(std::move(function)); }
  Routine& add_routine(const Function& function);
  // Another routine for the same function, which is still to be given its own Lambda and types.
  Routine& add_variant(const Routine& routine);

  // A normalised call. See Note [Normal form].
  Term call(Primitive primitive, Type result, Slice<Term> operands, Position at = {},
            Proof proof = Proof::None);
  Term size(Term array, std::size_t dimension);
  Term table(Term contents);
  // A variable with no name of the user's.
  Term temporary(Type type) { return graph.variable_for({}, Symbol(), type); }
  // `rest`, after `work` has been done for the sake of its traps and effects.
  Term after(Term work, Term rest);

  Program& program;
  Graph& graph;
  const Signatures signatures;
  Map<std::pair<const Routine*, Term>, int>
      unrolled;                            // how far the compiler is to unroll a loop, by its label
  Map<Term, SmallVector<Range, 2>> sizes;  // of tensor variables, as far as the pass `sizes` knows them

 private:
  Routine& reach(const Function& function);
  void reach_callees(Term term);
  void add_externals();
  void mark_repeated(Term term, bool is_repeated);
  Routine& enter(Routine routine);
  const Declaration& declaration_of(Primitive primitive);

  std::deque<Function> functions_;
  std::deque<Declaration> declarations_;  // by Primitive
  std::deque<Routine> routines_;
  std::vector<Routine*> roots_;
  std::vector<Routine*> order_;
  Routine* entry_ = nullptr;
  Map<const Function*, Routine*> by_function_;
  Map<std::tuple<Primitive, Type, Traits, Proof>, Function*> primitives_;
};

// The primitive that a call is to the back end: its own, or that of an `:intrinsic`.
Primitive primitive_of(Term term);

[[noreturn]] void fail_unresolved_function(Term term);

// Calls `visit` for the term and all of its parts, the parts first.
void for_each_part(Term term, const auto& visit) {
  for (const Term operand : term.operands()) for_each_part(operand, visit);
  visit(term);
}

// The term with `change` applied to each of its operands.
Term map_operands(Graph& graph, Term term, const auto& change) {
  Terms operands;
  for (const Term operand : term.operands()) operands.push_back(change(operand));
  return graph.with_operands(term, operands);
}

}  // namespace rewrite::backend
