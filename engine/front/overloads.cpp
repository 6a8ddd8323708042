#include "front/overloads.hpp"

#include <algorithm>

#include "front/derivations.hpp"

namespace rewrite {
namespace {

std::span<const Type> members_of(const Declaration& declaration, Symbol variable) {
  const auto found = std::ranges::find(declaration.constraints, variable, &TypeConstraint::variable);
  return found != declaration.constraints.end() ? found->members : std::span<const Type>();
}

// Whether `general` accepts every argument that `special` does.
bool covers(const Declaration& general, const Declaration& special) {
  TypeBindings bindings;
  if (!match(general.argument, special.argument, bindings)) return false;
  return std::ranges::all_of(general.constraints, [&](const TypeConstraint& constraint) {
    const Type bound = bindings.find(constraint.variable);
    if (!bound || constraint.members.empty()) return true;
    const auto possible =
        bound.is(TypeKind::Variable) ? members_of(special, bound.name()) : std::span(&bound, 1);
    return !possible.empty() && std::ranges::all_of(possible, [&](Type type) {
      return std::ranges::find(constraint.members, type) != constraint.members.end();
    });
  });
}

bool may_be_meant(const Declaration& declaration, const FunctionName& name, Role role) {
  if (name.origin == Origin::Library && !declaration.is_library()) return false;
  if (name.qualifier && declaration.qualifier && name.qualifier != declaration.qualifier) return false;
  if (role == Role::Function) return true;
  return declaration.is_stage() &&
         (role == Role::Source) == (declaration.kind == Declaration::Kind::Producer);
}

}  // namespace

const Declaration* Overloads::add(const Declaration& declaration) {
  for (const Declaration* other : index_.near(declaration.name, declaration.argument)) {
    if (other->is_library() != declaration.is_library()) continue;
    if (other->qualifier && declaration.qualifier && other->qualifier != declaration.qualifier) continue;
    if (covers(*other, declaration) && covers(declaration, *other)) return other;
  }
  index_.add(declaration);
  if (declaration.is_library()) {
    library_names_.try_emplace(declaration.name, true).first->second &= declaration.gives_way;
  } else {
    user_names_.insert(declaration.name);
  }
  return nullptr;
}

void Overloads::replace(const Declaration& old, const Declaration& with) { index_.replace(old, with); }

std::vector<const Declaration*> Overloads::candidates(const FunctionName& name, Role role) const {
  return candidates(name, Type::unknown(), role);
}

std::vector<const Declaration*> Overloads::candidates(const FunctionName& name, Type argument,
                                                      Role role) const {
  std::vector<const Declaration*> found = index_.near(name.name, argument);
  std::erase_if(found, [&](const Declaration* each) { return !may_be_meant(*each, name, role); });
  return found;
}

bool Overloads::exists(Symbol name, Origin origin) const {
  if (library_names_.contains(name) || (origin != Origin::Library && declared_by_user(name))) return true;
  const Symbol base = derived_from(name);
  return base && exists(base, origin);
}

bool Overloads::is_established(Symbol name, Origin origin) const {
  if (origin == Origin::Library || declared_by_user(name)) return exists(name, origin);
  const auto found = library_names_.find(name);
  return found != library_names_.end() && !found->second;
}

bool Overloads::has_variadic(const FunctionName& name) const {
  return std::ranges::any_of(index_.variadic(name.name), [&](const Declaration* each) {
    return each->variadic && may_be_meant(*each, name, Role::Function);
  });
}

std::vector<std::string_view> Overloads::names(Origin origin) const {
  std::vector<std::string_view> all;
  for (const auto& entry : library_names_) all.push_back(entry.first.text());
  for (const Symbol name : user_names_) {
    if (origin != Origin::Library) all.push_back(name.text());
  }
  std::ranges::sort(all);
  return all;
}

std::vector<Overload> Overloads::best(const FunctionName& name, Type argument, Role role) const {
  std::vector<Overload> accepting;
  for (const Declaration* declaration : candidates(name, argument, role)) {
    TypeBindings bindings;
    if (match(declaration->argument, argument, bindings) && satisfies(bindings, declaration->constraints)) {
      accepting.push_back({declaration, std::move(bindings)});
    }
  }
  const auto is_library = [](const Overload& overload) { return overload.declaration->is_library(); };
  if (!std::ranges::all_of(accepting, is_library)) {
    std::erase_if(accepting,
                  [&](const Overload& each) { return is_library(each) && each.declaration->gives_way; });
  }
  std::vector<Overload> best;
  for (const Overload& overload : accepting) {
    const auto is_better = [&](const Overload& other) {
      return covers(*overload.declaration, *other.declaration) &&
             !covers(*other.declaration, *overload.declaration);
    };
    if (std::ranges::none_of(accepting, is_better)) best.push_back(overload);
  }
  if (!std::ranges::all_of(best, is_library)) std::erase_if(best, is_library);
  return best;
}

Type argument_for(const Declaration& declaration, Slice<Type> operands) {
  return declaration.variadic ? Type::tuple(operands) : Type::argument_of(operands);
}

}  // namespace rewrite
