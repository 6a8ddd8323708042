#include "prepare/storage_types.hpp"

#include <vector>

#include "support/containers.hpp"

namespace rewrite::backend {
namespace {

// No type of a program's has a space in its name.
Symbol small_name() {
  static const Symbol name("small vector");
  return name;
}

}  // namespace

Type small_vector(Type element, Range size) {
  return Type::opaque(small_name(), {element, Type::of_rank(static_cast<int>(size.low)),
                                     Type::of_rank(static_cast<int>(size.high))});
}

bool is_small(Type type) { return type.is(TypeKind::Opaque) && type.name() == small_name(); }

Range size_of_small(Type type) { return {type[1].rank(), type[2].rank()}; }

Type indices_type() {
  static const Type type = Type::opaque(Symbol("run of indices"));
  return type;
}

bool holds_string(Type type) {
  Set<Type> seen{type};
  for (std::vector<Type> open{type}; !open.empty();) {
    const Type next = open.back();
    open.pop_back();
    if (next.is(TypeKind::String)) return true;
    if (next.is(TypeKind::Opaque) && !is_small(next)) continue;
    for (const Type part : next.operands()) {
      if (seen.insert(part).second) open.push_back(part);
    }
  }
  return false;
}

}  // namespace rewrite::backend
