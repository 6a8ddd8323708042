#pragma once

#include <vector>

#include "ir/function.hpp"
#include "ir/graph.hpp"

namespace rewrite::derive {

// The value is the one variable, or the tuple of them all. A check has no variable, and is `(assert CONDITION
// true)`.
struct Binding {
  Terms variables;
  Term value;

  bool is_check() const { return variables.empty() && value.type() == Type::boolean(); }
};
using Code = std::vector<Binding>;

struct Step;

// Straight-line code over leaves. Its results are atoms.
struct Block {
  std::vector<Step> steps;
  Terms results;

  Code code() const;
};

// A function whose calls stay calls, and which gets derived functions of its own.
struct Routine {
  Function* function = nullptr;
  Terms parameters;
  Block body;
};

// A binding, with the parts of its value that differentiation looks at. There are no jumps.
struct Step : Binding {
  enum class Kind : std::uint8_t {
    //          inputs         binders   blocks
    Call,    // the argument                          Of a function that is not looked into, or a check.
    Invoke,  // the argument                          Of a Routine.
    If,      //                          then, else
    Loop,    // the start      state     next state   While the test holds. Gives the last state.
    Build,   // the size       index     element
    Sum,     // the size       index     term
  };

  Kind kind = Kind::Call;
  Position at;
  Terms inputs;
  Terms binders;
  std::vector<Block> blocks;
  Block test;  // gives the condition of an If or a Loop
  Function* callee = nullptr;
  const Routine* routine = nullptr;

  bool calls(Primitive primitive) const { return callee != nullptr && callee->primitive() == primitive; }
};

inline Code Block::code() const { return {steps.begin(), steps.end()}; }

// A set of variables that can be compared with the free variables of a term.
class Variables {
 public:
  void add(Term atom) { add_free_in(atom); }
  void add(Slice<Term> atoms) {
    for (const Term atom : atoms) add(atom);
  }
  void add_free_in(Term term) {
    term.free_variables().any_of([&](VariableId id) {
      ids_.insert(ordinal(id));
      return false;
    });
  }

  bool has(VariableId id) const { return ids_.contains(ordinal(id)); }
  bool has(Term atom) const { return atom.is(Kind::Variable) && has(atom.id()); }
  bool has_any(Slice<Term> atoms) const {
    return std::ranges::any_of(atoms, [&](Term atom) { return has(atom); });
  }
  bool is_read_by(Term term) const {
    return term.free_variables().any_of([&](VariableId id) { return has(id); });
  }

 private:
  Set<std::uint32_t> ids_;
};

// The checks, and the bindings that they or the results need.
template <class Item>
std::vector<Item> pruned(const std::vector<Item>& code, Slice<Term> results) {
  Variables live;
  live.add(results);
  std::vector<Item> kept;
  for (auto item = code.rbegin(); item != code.rend(); ++item) {
    if (!item->is_check() && !live.has_any(item->variables)) continue;
    live.add_free_in(item->value);
    kept.push_back(*item);
  }
  return {kept.rbegin(), kept.rend()};
}

inline Terms joined(std::initializer_list<Slice<Term>> lists) {
  Terms all;
  for (const Slice<Term> list : lists) all.insert(all.end(), list.begin(), list.end());
  return all;
}

inline bool is_zero(Term atom) {
  return atom.type() == Type::floating() && !atom.is(Kind::Variable) && atom.floating() == 0.0;
}

inline void append(Code& code, const Code& more) { code.insert(code.end(), more.begin(), more.end()); }

}  // namespace rewrite::derive
