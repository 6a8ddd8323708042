#include "data/values.hpp"

#include <array>

namespace rewrite::data {
namespace {

[[gnu::always_inline]] inline Value take_scalar(const char*& packed, Cell cell) {
  switch (cell) {
    case Cell::Integer: return Value::of_integer(take<std::int64_t>(packed));
    case Cell::Double: return Value::of_float(take<double>(packed));
    case Cell::Single: return Value::of_float(take<float>(packed));
    case Cell::Bool: return Value::of_bool(take<bool>(packed));
    default: return Value::of_felt(take<std::uint64_t>(packed));
  }
}

Value take_value(const char*& packed, const Layout& layout, std::size_t depth,
                 std::span<const std::int64_t> shape) {
  if (depth == layout.ranks.size()) {
    if (!layout.has_tuples) return take_scalar(packed, layout.cells[0]);
    Value tuple = Value::aggregate(Value::Tag::Tuple, layout.cells.size());
    std::ranges::transform(layout.cells, tuple.mutable_items().begin(),
                           [&](Cell cell) { return take_scalar(packed, cell); });
    return tuple;
  }
  const std::span extents = shape.first(layout.ranks[depth]);
  if (depth + 1 == layout.ranks.size() && !layout.has_tuples)
    return Value::tensor(extents, [&, cell = layout.cells[0]] { return take_scalar(packed, cell); });
  return Value::tensor(extents,
                       [&] { return take_value(packed, layout, depth + 1, shape.subspan(extents.size())); });
}

void add_sizes(Sizes& sizes, const Value& value, std::size_t depth) {
  std::ranges::copy(value.extents(), std::back_inserter(sizes));
  if (depth == 1) return;
  for (const Value& item : value.items()) add_sizes(sizes, item, depth - 1);
}

// Gathers scalars in a block that stays in the cache, since a string is slow to grow by a few bytes.
class Packer {
 public:
  Packer(std::string& packed, bool single_precision) : packed_(packed), single_precision_(single_precision) {}

  void add(std::span<const Value> values) {
    for (const Value& value : values) {
      if (next_ > block_.end() - sizeof(double)) flush();
      switch (value.tag()) {
        case Value::Tag::Integer: put(next_, value.integer()); break;
        case Value::Tag::Float:
          single_precision_ ? put(next_, static_cast<float>(value.floating())) : put(next_, value.floating());
          break;
        case Value::Tag::Bool: put(next_, value.boolean()); break;
        case Value::Tag::Felt: put(next_, value.felt()); break;
        default: add(value.items());
      }
    }
  }

  void flush() { packed_.append(block_.data(), std::exchange(next_, block_.data())); }

 private:
  std::string& packed_;
  bool single_precision_;
  std::array<char, 1U << 13U> block_{};
  char* next_ = block_.data();
};

}  // namespace

std::vector<Value> to_values(const std::vector<Array>& arrays) {
  std::vector<Value> values;
  for (const Array& array : arrays) {
    const char* packed = array.elements.data();
    values.push_back(take_value(packed, array.layout, 0, array.shape));
  }
  return values;
}

std::string encode(const Encoder& encoder, const Value& value) {
  const Layout& layout = encoder.layout();
  Sizes sizes;
  if (!layout.ranks.empty()) add_sizes(sizes, value, layout.ranks.size());
  return encoder.encode(sizes, [&](std::string& packed, std::size_t /*bytes*/) {
    Packer packer(packed, std::ranges::count(layout.cells, Cell::Single) > 0);
    packer.add({&value, 1});
    packer.flush();
  });
}

}  // namespace rewrite::data
