#pragma once

#include "emit/emit.hpp"
#include "emit/runtime.hpp"
#include "emit/spelling.hpp"
#include "emit/tables.hpp"
#include "statements/tree.hpp"

namespace rewrite::backend {

// The names and signatures of one C++ file, and what its code shares.
class Unit {
 public:
  struct Name {
    std::string own;
    // If it is exported and gives a tensor or a string: the name of the function that calls it, and copies
    // any views out of the result. The program's own calls go past that one, and so copy nothing.
    std::string facade;
    bool is_overloaded = false;
  };

  Unit(const Module& module, const Definitions& definitions, const EmitOptions& options);

  const Name& name(const Routine& routine) const { return names_.at(&routine); }
  // "inline double f", as a declaration or a definition starts.
  std::string heading(const Routine& routine, const std::string& name);
  // "const Vec<double>&"; `kept` is whether the function keeps the value.
  std::string parameter_type(Type type, bool kept);
  std::string parameter_type(const Routine& routine, std::size_t index);
  bool keeps(const Routine& routine, std::size_t index) const;
  // What to write before the parenthesis of a call.
  std::string callee(const Routine& routine);
  // Whether it is called from outside, and allocates. Freed buffers are kept for reuse until it returns.
  bool opens_pool(const Routine& routine) const;

  const Module& module;
  const EmitOptions& options;
  Runtime runtime;
  Tables tables;
  Names names;

 private:
  void name_interface();
  void name_internals();
  void find_allocators();

  std::map<const Routine*, Name> names_;
  Map<const Routine*, const Definition*> definitions_;
  Set<const Routine*> allocators_;
};

}  // namespace rewrite::backend
