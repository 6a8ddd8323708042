#include "data/values.hpp"

#include <algorithm>

namespace rewrite::data {
namespace {

// Takes what lies `depth` tensors deep in the array, and has the rest of its shape.
Value take_value(const char*& packed, const Array& array, std::size_t depth,
                 std::span<const std::int64_t> shape) {
  const Layout& layout = array.layout;
  if (depth == layout.ranks.size()) {
    if (!layout.has_tuples) return Value::take_from(packed, layout.cells[0]);
    Value tuple = Value::aggregate(Value::Tag::Tuple, layout.cells.size());
    std::ranges::transform(layout.cells, tuple.mutable_components().begin(),
                           [&](Cell cell) { return Value::take_from(packed, cell); });
    return tuple;
  }
  const std::span extents = shape.first(layout.ranks[depth]);
  if (depth + 1 < layout.ranks.size() || layout.has_tuples)
    return Value::tensor(extents,
                         [&] { return take_value(packed, array, depth + 1, shape.subspan(extents.size())); });
  const char* const start = std::exchange(packed, packed + element_count(extents) * layout.element_bytes());
  return Value::view(extents, layout.cells[0], {array.elements.owner, start});
}

void add_sizes(Sizes& sizes, const Value& value, std::size_t depth) {
  std::ranges::copy(value.extents(), std::back_inserter(sizes));
  if (depth == 1) return;
  for (const Value& item : value.items()) add_sizes(sizes, item, depth - 1);
}

void put_value(char*& packed, const Value& value, std::span<const Cell> cells) {
  if (const auto bytes = value.packed_as(cells[0])) {
    packed = std::ranges::copy(*bytes, packed).out;
  } else if (value.is(Value::Tag::Tensor)) {
    for (const Value& element : value.items()) put_value(packed, element, cells);
  } else if (value.is(Value::Tag::Tuple)) {
    for (std::size_t i = 0; i < cells.size(); ++i) value[i].put_into(packed, cells[i]);
  } else {
    value.put_into(packed, cells[0]);
  }
}

}  // namespace

std::vector<Value> to_values(const std::vector<Array>& arrays) {
  std::vector<Value> values;
  for (const Array& array : arrays) {
    const char* packed = array.elements.bytes.data();
    values.push_back(take_value(packed, array, 0, array.shape));
  }
  return values;
}

Array to_array(const Value& value, const Layout& layout) {
  Sizes sizes;
  if (!layout.ranks.empty()) add_sizes(sizes, value, layout.ranks.size());
  const Shape shape = shape_of(layout, sizes);
  if (const auto bytes = value.packed_as(layout.cells[0]))
    return {layout, shape, {*bytes, std::make_shared<const Value>(value)}};
  return {layout, shape,
          make_bytes(layout.bytes_for(shape), [&](char* to) { put_value(to, value, layout.cells); })};
}

}  // namespace rewrite::data
