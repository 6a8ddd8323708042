#pragma once

#include <vector>

#include "front/function_name.hpp"
#include "ir/graph.hpp"

namespace rewrite {

struct Mentions;

// What a local name stands for.
struct Binding {
  enum class Kind : std::uint8_t {
    Variable,
    Label,     // of a loop or a join point
    Exit,      // `yield`, `skip`, `last` or `done` in a stage's step
    Function,  // another name for a function, which stays overloaded
  };

  Kind kind = Kind::Variable;
  Terms terms;  // one, or any number for a sequence whose length is known
  bool is_sequence = false;
  FunctionName function;
  int nesting = 0;  // of a label: a jump is in tail position if it has the same
  int local = -1;   // its index in the Mentions, if those are kept

  bool is_callable() const;
};

// The local names in scope. Variables and callable names hide only their own sort, so a variable named
// `size` leaves the function alone.
class Environment {
 public:
  explicit Environment(Mentions* mentions) : mentions_(mentions) {}

  void bind(Symbol name, Binding binding, Position at = {});
  const Binding* value(Symbol name) const;
  const Binding* callable(Symbol name) const;
  std::vector<std::string_view> names() const;

  // For the Mentions, if those are kept.
  void note_use(const Form& name, const Binding& binding) const;
  int scope() const { return entries_.empty() ? -1 : entries_.back().binding.local; }

  // Unbinds, when it dies, whatever was bound while it lived.
  class Scope {
   public:
    explicit Scope(Environment& environment)
        : environment_(environment), size_(environment.entries_.size()) {}
    ~Scope();
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

   private:
    Environment& environment_;
    std::size_t size_;
  };

 private:
  struct Innermost {
    int value = -1;
    int callable = -1;
  };
  struct Entry {
    Symbol name;
    Binding binding;
    Innermost hidden;
  };

  const Binding* at(int index) const {
    return index < 0 ? nullptr : &entries_[static_cast<std::size_t>(index)].binding;
  }

  Mentions* mentions_;
  std::vector<Entry> entries_;
  Map<Symbol, Innermost> innermost_;
};

}  // namespace rewrite
