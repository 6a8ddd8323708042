#include "data/csv.hpp"

#include <cmath>

#include "data/csv_numbers.hpp"
#include "eval/value.hpp"
#include "support/text.hpp"
#include "syntax/literal.hpp"

namespace rewrite::data {
namespace {

class CsvFile : public File {
 public:
  explicit CsvFile(const SourceFile& file) : File(file.name), sheet_(Sheet::read(file)) {}

  Type natural_type() const override {
    const bool is_matrix = !sheet_.rows.empty() && sheet_.rows.back().filled > 1;
    return Type::tensor(is_matrix ? 2 : 1, Type::floating());
  }

 private:
  Array read_as(Type type, const Layout& layout, std::vector<Problem>& warnings) const override {
    if (const std::string_view obstacle = obstacle_to_csv(layout); !obstacle.empty()) refuse(type, obstacle);
    const Table table = find_table(sheet_, warnings);
    const std::optional<Shape> shape = shape_for(table, layout);
    if (!shape && table.rows.empty()) refuse(type, "it has no rows");
    if (!shape) {
      const bool may_be_decimal = sheet_.separator == ',' && table.width == 2 && layout.cells.size() == 1;
      refuse(type,
             fmt::format("from row {} it has {} of {}{}", table.rows[0]->number,
                         counted(table.rows.size(), "row"), counted(table.width, "column"),
                         may_be_decimal ? "; a number with a decimal comma must be quoted" : ""),
             table.rows[0]->position);
    }
    if (table.may_be_one_column && !layout.has_tuples && (is_float(layout.cells[0]) || shape->size() == 1)) {
      warnings.push_back(
          {.position = table.rows[0]->position,
           .message = fmt::format("row {} is read as two numbers, but may be one with a decimal comma; "
                                  "name the columns in a header to say which",
                                  table.rows[0]->number),
           .is_warning = true});
    }
    return {layout, *shape, share(pack_table(sheet_, table, layout.cells))};
  }

  static std::optional<Shape> shape_for(const Table& table, const Layout& layout) {
    const std::int64_t rows = std::ssize(table.rows);
    const auto columns = static_cast<std::int64_t>(table.width);
    const std::size_t rank = layout.tensor_rank();
    const bool has_element_in_each_row = rows == 0 || table.width == layout.cells.size();
    if (rank == 2) return Shape{rows, columns};
    if (rank == 1 && has_element_in_each_row) return Shape{rows};
    if (rank == 1 && rows == 1 && !layout.has_tuples) return Shape{columns};
    if (rank == 0 && rows == 1 && has_element_in_each_row) return Shape{};
    return std::nullopt;
  }

  Sheet sheet_;
};

std::string float_cell(double value, bool is_single) {
  if (std::isfinite(value)) return float_literal(value, is_single);
  return std::isnan(value) ? "nan" : value > 0 ? "inf" : "-inf";
}

std::string take_cell(const char*& packed, Cell cell) {
  switch (cell) {
    case Cell::Integer: return std::to_string(take_packed<std::int64_t>(packed));
    case Cell::Double: return float_cell(take_packed<double>(packed), false);
    case Cell::Single: return float_cell(take_packed<float>(packed), true);
    case Cell::Bool: return take_packed<bool>(packed) ? "1" : "0";
    default: return std::to_string(take_packed<std::uint64_t>(packed));
  }
}

}  // namespace

std::unique_ptr<File> open_csv(const SourceFile& file) { return std::make_unique<CsvFile>(file); }

std::string_view obstacle_to_csv(const Layout& layout) {
  return layout.file_rank() > 2 ? "more than two dimensions need a .npy" : "";
}

std::string to_csv(const Layout& layout, const Shape& shape, std::string_view packed) {
  const std::int64_t count = element_count(shape);
  // A file of no bytes is more likely one that failed to be written, so reading refuses it.
  if (count == 0) return "\n";
  const std::int64_t columns = shape.size() == 2 || layout.has_tuples ? shape.back() : 1;
  std::string text;
  const char* next = packed.data();
  for (std::int64_t i = 0; i < count; ++i) {
    text += take_cell(next, layout.cells[i % layout.cells.size()]);
    text += (i + 1) % columns == 0 ? '\n' : ',';
  }
  return text;
}

}  // namespace rewrite::data
