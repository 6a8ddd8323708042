#pragma once

#include <deque>
#include <optional>

#include "emit/ownership.hpp"
#include "emit/runtime.hpp"
#include "emit/spelling.hpp"
#include "emit/tables.hpp"

namespace rewrite::emitter {

// A function as C++ sees it.
struct Routine {
  enum class Kind : std::uint8_t {
    Defined,   // from its body
    Inline,    // an edef's `:cpp`
    External,  // left for the user
  };

  const Function* function = nullptr;
  Kind kind = Kind::Defined;
  bool exported = false;
  bool is_part = false;       // cut out of a large function
  bool called_early = false;  // by a routine that stands before it
  bool overloaded = false;
  bool takes_position = false;  // it is the library's, so it reports traps at its caller's position
  std::string name;
  // If it is exported and gives a tensor or a string: the name of the function that calls it, and copies any
  // views out of the result. The program's own calls go past that one, and so copy nothing.
  std::string public_name;
  SmallVector<Type> parameters;
  Term lambda;  // normalised
};

// The routines of one C++ file, each after those that it calls, and what their code shares.
class Unit {
 public:
  Unit(Program& program, Slice<Function*> exported, const EmitOptions& options);

  const std::vector<Routine*>& routines() const { return order_; }
  const Routine& routine(const Function& function) const { return *by_function_.at(&function); }
  // It takes nothing and evaluates EmitOptions::entry.
  const Routine& entry() const { return routine(entry_); }
  const Ownership& ownership() const { return *ownership_; }

  // "const Vec<double>&"; `kept` is whether the function keeps the value.
  std::string parameter_type(Type type, bool kept);
  std::string parameter_type(const Routine& routine, std::size_t index);
  // What to write before the parenthesis of a call.
  std::string callee(const Routine& routine);

  Program& program;
  const EmitOptions& options;
  const Convention convention;
  Runtime runtime;
  Tables tables;
  Names names;

 private:
  Routine& add(const Function& function, bool is_part = false);
  void add_callees(Term term);
  void add_externals();
  void name_interface();
  void name_internals();

  Function entry_;
  std::deque<Function> parts_;
  std::deque<Routine> routines_;
  std::vector<Routine*> order_;
  Map<const Function*, Routine*> by_function_;
  Set<const Routine*> unfinished_;
  Ownership::Definitions definitions_;
  std::optional<Ownership> ownership_;
};

bool holds_string(Type type);

// Whether a value of the type fits in registers and is cheap to copy.
bool is_scalar(Type type);

}  // namespace rewrite::emitter
