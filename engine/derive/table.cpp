#include "derive/table.hpp"

#include <algorithm>

#include "derive/leaves.hpp"
#include "front/resolver.hpp"
#include "types/unify.hpp"

namespace rewrite::derive {
namespace {

// Whether a derivative that has the function's name could be meant for another overload or instance.
bool may_be_of_another(const Declaration& derivative, const Function& function, const Overloads& overloads) {
  const FunctionName name{function.name, derivative.qualifier};
  if (name.qualifier) return !name.covers(function);
  const Type taken = derivative.argument;
  if (!taken.is(TypeKind::Tuple) || taken.size() != 2 || taken[0] == function.argument) return false;
  if (name.is_prefixed()) return true;  // its other overloads need not be declared
  TypeBindings bindings;
  const bool takes_this_instance =
      match(taken[0], function.argument, bindings) && satisfies(bindings, derivative.constraints);
  return std::ranges::any_of(overloads.candidates(name), [&](const Declaration* base) {
    if (base == function.declaration && takes_this_instance) return false;
    return base->variadic || may_unify(base->argument, taken[0]);
  });
}

}  // namespace

Entry Table::entry(const Function& function) {
  const auto [known, is_new] = entries_.try_emplace(&function);
  if (is_new) known->second = find(function);
  return known->second;
}

Entry Table::required(const Function& function, Position at) {
  if (const Entry found = entry(function)) return found;
  const Symbol wanted = prefixed(mode_ == Mode::Forward ? "fwd" : "rev", function.name);
  throw Error(at,
              fmt::format("cannot differentiate this call of `{}`: it has neither `:means` nor a `{}` for {}",
                          function.name.text(), wanted.text(), to_string(function.argument)),
              {{function.declaration->position, "it is declared here"}});
}

Entry Table::find(const Function& function) {
  // A declared derivative could say nothing of what a function among the operands has captured.
  if (function.argument.holds_function() || !holds_float(function.argument) || !holds_float(function.result))
    return {};
  const bool is_forward = mode_ == Mode::Forward;
  if (Function* found = own(function, is_forward ? "fwd" : "rev")) return {Entry::Kind::Own, found};
  if (Function* found = is_forward || function.body ? nullptr : own(function, "sufrev"))
    return {Entry::Kind::Own, found};
  if (!function.declaration->is_library()) return {};

  if (Function* found = is_forward ? listed(function, "fwd", inner_tangent(function.argument)) : nullptr)
    return {Entry::Kind::Library, found};
  if (is_forward && !is_of_scalars(function)) return {};
  Function* found = listed(function, "rev", inner_tangent(function.result));
  if (found == nullptr) return {};
  return {is_forward ? Entry::Kind::Transposed : Entry::Kind::Library, found};
}

Function* Table::own(const Function& function, std::string_view prefix) {
  if (!program_.declared.overloads.declared_by_user(prefixed(prefix, function.name))) return nullptr;
  // Where the program hides a library function, its derivative is about the program's.
  if (program_.resolve(function.name, function.argument, Origin::Program) != &function) return nullptr;
  const bool is_forward = mode_ == Mode::Forward;
  const Type tangent = Type::tangent(is_forward ? function.argument : function.result);
  Function* found = declared(function, prefix, tangent, Origin::Program);
  if (found == nullptr || found->declaration->is_library()) {
    refuse_misfits(function, prefix, tangent);
    return nullptr;
  }
  if (const Type wanted = Type::tangent(is_forward ? function.result : function.argument);
      found->result != wanted) {
    fail(found->declaration->position, "as a derivative, `{}` must give {}, not {}", found->name.text(),
         to_string(wanted), to_string(found->result));
  }
  return found;
}

// A derivative with the wrong parameters must not give way to the derived one in silence.
void Table::refuse_misfits(const Function& function, std::string_view prefix, Type tangent) const {
  const Overloads& overloads = program_.declared.overloads;
  for (const Declaration* each : overloads.candidates({prefixed(prefix, function.name)})) {
    if (each->is_library() || may_be_of_another(*each, function, overloads)) continue;
    fail(each->position, "as a derivative, `{}` must take {}, not {}", each->name.text(),
         to_string(Type::tuple({function.argument, tangent})), to_string(each->argument));
  }
}

// An edef such as Knossos's `[rev mul]` of a matrix is there to be called. The meaning of `mul` gives better
// code.
Function* Table::listed(const Function& function, std::string_view prefix, Type tangent) {
  Function* found = declared(function, prefix, tangent, Origin::Library);
  return found != nullptr && (found->is_def() || !function.body) ? found : nullptr;
}

Function* Table::declared(const Function& function, std::string_view prefix, Type tangent, Origin origin) {
  const Type argument = Type::tuple({function.argument, tangent});
  const std::vector<Overload> best =
      program_.declared.overloads.best({prefixed(prefix, function.name), {}, origin}, argument);
  if (best.empty()) return nullptr;
  Resolver& resolver = program_.resolver();
  Function& found = resolver.resolve({prefixed(prefix, function.name), {}, origin}, argument.operands(),
                                     best[0].declaration->position);
  if (auto problems = resolver.complete(); !problems.empty()) throw Error(std::move(problems));
  return found.declaration == best[0].declaration ? &found : nullptr;
}

}  // namespace rewrite::derive
