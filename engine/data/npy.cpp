#include "data/npy.hpp"

#include "data/npy_elements.hpp"
#include "eval/value.hpp"
#include "support/text.hpp"

namespace rewrite::data {
namespace {

class NpyFile : public File {
 public:
  NpyFile(const std::string& name, std::string bytes)
      : File(name), elements_(share(std::move(bytes))), header_(take_npy_header(elements_.bytes, name)) {
    check_length();
  }

  Type natural_type() const override {
    const char kind = header_.type.kind;
    const Type element = kind == 'f' ? Type::floating() : kind == 'b' ? Type::boolean() : Type::integer();
    return header_.shape.empty() ? element : Type::tensor(static_cast<int>(header_.shape.size()), element);
  }

 private:
  void check_length() const {
    // Rows with nothing in them take no room in the file, but each may become a vector.
    constexpr std::int64_t most_empty_rows = std::int64_t{1} << 24U;
    const std::string shape = shape_text(header_.shape);
    Shape filled = header_.shape;
    const bool is_empty = std::erase(filled, 0) > 0;
    if (element_count(filled) >= (is_empty ? most_empty_rows : std::int64_t{1} << 60U))
      fail({}, "the header of {} claims the shape {}, which is too large", name_, shape);
    const std::size_t needed = element_count(header_.shape) * header_.type.width;
    const std::size_t found = elements_.bytes.size();
    if (found == needed) return;
    fail({}, "{} {}: {} of shape {} takes {}, but the header is followed by {}", name_,
         found < needed ? "is cut off" : "goes on after its array", header_.type.name(), shape,
         counted(needed, "byte"), found);
  }

  // Whether a value fits is a later question.
  bool may_become(Cell cell) const {
    if (cell == Cell::Bool) return header_.type.kind == 'b';
    return is_float(cell) || header_.type.kind != 'f';
  }

  Array read_as(Type type, const Layout& layout, std::vector<Problem>& /*warnings*/) const override {
    Shape shape = header_.shape;
    if (shape.size() != layout.file_rank()) {
      refuse(type, fmt::format("its shape {} has {}, not {}", shape_text(shape),
                               counted(shape.size(), "dimension"), layout.file_rank()));
    }
    if (layout.has_tuples && shape.back() != std::ssize(layout.cells))
      refuse(type, fmt::format("its shape {} does not end in {}", shape_text(shape), layout.cells.size()));
    for (const Cell cell : layout.cells) {
      if (!may_become(cell))
        refuse(type, fmt::format("it holds {}, which is not {}", header_.type.name(), described(cell)));
    }
    shape.resize(layout.tensor_rank());
    Array array{layout, shape, elements_};
    repack(array, header_, name_);
    return array;
  }

  SharedBytes elements_;
  NpyHeader header_;
};

}  // namespace

std::unique_ptr<File> open_npy(const std::string& name, std::string bytes) {
  return std::make_unique<NpyFile>(name, std::move(bytes));
}

std::string_view obstacle_to_npy(const Layout& layout) {
  const bool is_uniform = std::ranges::count(layout.cells, layout.cells[0]) == std::ssize(layout.cells);
  return is_uniform ? "" : "columns of different types need a .csv";
}

}  // namespace rewrite::data
