#include "data/file.hpp"

#include "data/csv.hpp"
#include "data/npy.hpp"
#include "data/npy_header.hpp"
#include "support/text.hpp"

namespace rewrite {

DataFormat v1::data_format_of(std::string_view path) {
  const std::string lowered = lower_case(path);
  if (lowered.ends_with(".npy")) return DataFormat::Npy;
  return lowered.ends_with(".csv") ? DataFormat::Csv : DataFormat::Expression;
}

namespace data {
namespace {

constexpr std::string_view what_files_hold =
    "a file holds a number or Bool, a tuple of those, or tensors of either";

}  // namespace

std::unique_ptr<File> File::open(const std::string& path, std::string bytes, Sources& sources) {
  if (data_format_of(path) != DataFormat::Npy) return open_csv(sources.add(path, std::move(bytes)));
  sources.add(path, {});
  return open_npy(path, std::move(bytes));
}

Array File::read(Type type, bool single_precision, std::vector<Problem>& warnings) const {
  const std::optional<Layout> layout = layout_of(type, single_precision);
  if (!layout) refuse(type, what_files_hold);
  return read_as(type, *layout, warnings);
}

void File::refuse(Type type, std::string_view cause, Position at) const {
  fail(at, "cannot read {} as {}: {}", name_, to_string(type), cause);
}

Encoder::Encoder(DataFormat format, Type type, bool single_precision) : format_(format) {
  const std::optional<Layout> layout = layout_of(type, single_precision);
  const bool is_npy = format == DataFormat::Npy;
  const std::string_view obstacle = !layout  ? what_files_hold
                                    : is_npy ? obstacle_to_npy(*layout)
                                             : obstacle_to_csv(*layout);
  if (!layout || !obstacle.empty())
    fail({}, "cannot write a result of type {} as {}: {}", to_string(type), is_npy ? ".npy" : ".csv",
         obstacle);
  layout_ = *layout;
}

std::vector<SharedBytes> Encoder::encode(const Array& array) const {
  Shape shape = array.shape;
  if (layout_.has_tuples) shape.push_back(std::ssize(layout_.cells));
  if (format_ == DataFormat::Npy) return {share(npy_header(layout_.cells[0], shape)), array.elements};
  return {share(to_csv(layout_, shape, array.elements.bytes))};
}

}  // namespace data
}  // namespace rewrite
