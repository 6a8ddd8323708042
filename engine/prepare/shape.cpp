#include "prepare/shape.hpp"

#include <algorithm>

namespace rewrite::backend {
namespace {

constexpr Range any_size{.low = 0};
constexpr std::int64_t most_scalars_in_small = 48;

bool says_nothing(const Shape& shape) {
  return !shape.is_never() && shape.ranges.empty() && shape.parts.empty();
}

Range hull(Range a, Range b) { return {std::min(a.low, b.low), std::max(a.high, b.high)}; }

std::int64_t scalars_in(Type type) {
  if (is_small(type)) return size_of_small(type).high * scalars_in(element_of(type));
  std::int64_t count = type.is(TypeKind::Tuple) ? 0 : 1;
  for (const Type part : type.operands()) count += scalars_in(part);
  return count;
}

std::vector<Shape> each(const std::vector<Shape>& shapes, Shape (Shape::*change)() const) {
  std::vector<Shape> result;
  result.reserve(shapes.size());
  for (const Shape& shape : shapes) result.push_back((shape.*change)());
  return result;
}

}  // namespace

Shape Shape::number(Type type, Range values) {
  return values == Range() ? any(type) : Shape{type, type, {values}};
}

Shape Shape::tuple(Type type, std::vector<Shape> components) {
  if (std::ranges::all_of(components, says_nothing)) return any(type);
  SmallVector<Type> stored;
  for (const Shape& component : components) stored.push_back(component.stored);
  return {type, Type::tuple(stored), {}, std::move(components)};
}

Shape Shape::array(Type type, Slice<Range> sizes, const Shape& element, bool may_be_small) {
  Shape shape = any(type);
  if (!keeps_parts(type)) return shape;
  for (Range size : sizes) {
    size.low = std::max<std::int64_t>(size.low, 0);
    const bool is_useful = size.low == size.high || (size.low < size.high && size.high <= longest_small);
    shape.ranges.push_back(is_useful ? size : any_size);
  }
  if (std::ranges::count(shape.ranges, any_size) == std::ssize(shape.ranges)) shape.ranges.clear();

  const Shape inner = element.is_never() ? any(type.element()) : element.without_numbers();
  if (!says_nothing(inner)) shape.parts.push_back(inner);
  const std::int64_t longest = type.rank() == 1 ? shape.size(0).high : 0;
  if (may_be_small && longest > 0 && longest <= longest_small && !inner.stored.holds_tensor() &&
      longest * scalars_in(inner.stored) <= most_scalars_in_small) {
    shape.stored = small_vector(inner.stored, shape.size(0));
  } else if (inner.stored != inner.type) {
    shape.stored = Type::tensor(type.rank(), inner.stored);
  }
  return shape;
}

Shape Shape::blank(Type type) {
  return keeps_parts(type) ? Shape{type, type, {{0, 0}}, {never()}} : any(type);
}

Range Shape::size(std::size_t dimension) const { return ranges.empty() ? any_size : ranges[dimension]; }

SmallVector<Range, 2> Shape::sizes() const {
  return ranges.empty() ? SmallVector<Range, 2>(rank_of(type), any_size) : ranges;
}

Shape Shape::without_numbers() const {
  if (is_scalar(type)) return any(type);
  return type.is(TypeKind::Tuple) ? tuple(type, each(parts, &Shape::without_numbers)) : *this;
}

Shape Shape::unpacked() const { return {type, type, ranges, each(parts, &Shape::unpacked)}; }

Shape join(const Shape& first, const Shape& second) {
  if (first.is_never() || first == second) return second;
  if (second.is_never()) return first;
  const Type type = first.type;
  if (type.is(TypeKind::Tuple)) {
    std::vector<Shape> components;
    components.reserve(type.size());
    for (std::size_t i = 0; i < type.size(); ++i)
      components.push_back(join(first.component(i), second.component(i)));
    return Shape::tuple(type, std::move(components));
  }
  if (!type.is(TypeKind::Tensor)) return Shape::number(type, hull(first.values(), second.values()));
  SmallVector<Range, 2> sizes;
  for (std::size_t d = 0; d < rank_of(type); ++d) sizes.push_back(hull(first.size(d), second.size(d)));
  return Shape::array(type, sizes, join(first.element(), second.element()),
                      is_small(first.stored) || is_small(second.stored));
}

}  // namespace rewrite::backend
