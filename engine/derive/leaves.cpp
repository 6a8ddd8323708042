#include "derive/leaves.hpp"

namespace rewrite::derive {
namespace {

template <class Visit>
void for_each_leaf(Type type, bool is_optional, const Visit& visit) {
  if (type.is(TypeKind::Optional)) {
    visit(Type::boolean(), true);
    for_each_leaf(type.element(), true, visit);
  } else if (type.is(TypeKind::Tuple)) {
    for (const Type component : type.operands()) for_each_leaf(component, is_optional, visit);
  } else {
    visit(type, is_optional);
  }
}

}  // namespace

SmallVector<Type> leaf_types(Type type) {
  SmallVector<Type> types;
  for_each_leaf(type, false, [&](Type leaf, bool) { types.push_back(leaf); });
  return types;
}

std::size_t leaf_count(Type type) { return leaf_types(type).size(); }

bool holds_float(Type type) {
  if (type.is(TypeKind::Tuple)) return std::ranges::any_of(type.operands(), holds_float);
  if (type.is(TypeKind::Tensor) || type.is(TypeKind::Optional)) return holds_float(type.element());
  return type.is(TypeKind::Float);
}

Type inner_tangent(Type type) {
  if (type.is(TypeKind::Tuple)) {
    SmallVector<Type> components;
    for (const Type component : type.operands()) components.push_back(inner_tangent(component));
    return Type::tuple(components);
  }
  if (!holds_float(type)) return Type::tuple({});
  if (type.is(TypeKind::Tensor)) return Type::tensor(type.rank(), inner_tangent(type.element()));
  return type.is(TypeKind::Optional) ? inner_tangent(type.element()) : type;
}

SmallVector<bool> exposed_leaves(Type type) {
  SmallVector<bool> exposed;
  for_each_leaf(type, false, [&](Type leaf, bool is_optional) {
    exposed.push_back(!is_optional && (leaf.is(TypeKind::Float) || leaf.is(TypeKind::Tensor)));
  });
  return exposed;
}

}  // namespace rewrite::derive
