#include "data/csv_sheet.hpp"

#include <csv.h>

#include <algorithm>
#include <memory>

#include "support/utf8.hpp"

namespace rewrite::data {

Sheet Sheet::read(const SourceFile& file) {
  if (file.text.empty()) fail({}, "{} is empty", file.name);
  if (file.text.find('\0') != std::string::npos)
    fail({}, "{} has zero bytes in it, as UTF-16 and workbooks do; save it as CSV in UTF-8", file.name);
  Sheet sheet = [&] {
    if (const std::string_view first = std::string_view(file.text).substr(0, file.text.find('\n'));
        first.size() == 5 && first.starts_with("sep="))
      return Sheet(file, first.back());
    // A comma comes last, since beside the others it is a decimal mark.
    for (const char mark : {';', '\t'}) {
      if (file.text.find(mark) == std::string::npos) continue;
      if (Sheet tried(file, mark); tried.is_split()) return tried;
    }
    return Sheet(file, ',');
  }();
  if (!sheet.problems_.empty()) throw Error(sheet.problems_);
  return sheet;
}

Sheet::Sheet(const SourceFile& file, char mark) : separator(mark), open_row_{.position = file.start} {
  const auto on_cell = [](void* text, std::size_t length, void* self) {
    static_cast<Sheet*>(self)->add_cell({static_cast<const char*>(text), length});
  };
  const auto on_row = [](int /*mark*/, void* self) {
    Sheet& sheet = *static_cast<Sheet*>(self);
    const Row& row = sheet.rows.emplace_back(sheet.open_row_);
    sheet.open_row_ = {.number = row.number + 1, .first_cell = row.first_cell + row.cells};
  };
  const auto stop = [&](std::string_view cause) {
    problems_.push_back({open_row_.position,
                         fmt::format("row {}, column {}: {}", open_row_.number, open_row_.cells + 1, cause)});
  };
  csv_parser parser{};
  csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
  const std::unique_ptr<csv_parser, void (*)(csv_parser*)> owner(&parser, csv_free);
  csv_set_delim(&parser, mark);
  // Its buffer grows by this step, so a small one would make a huge cell take quadratic time.
  csv_set_blk_size(&parser, 1U << 20U);

  // It does not say where a row starts, so it is given a line at a time.
  for (std::size_t i = 0; i < file.line_starts.size() && problems_.empty(); ++i) {
    const std::uint32_t start = file.line_starts[i];
    const std::size_t end = i + 1 < file.line_starts.size() ? file.line_starts[i + 1] : file.text.size();
    if (!open_row_.position) open_row_.position = {file.start.offset + start};
    if (csv_parse(&parser, &file.text[start], end - start, on_cell, on_row, this) == end - start) continue;
    if (csv_error(&parser) != CSV_EPARSE) throw std::bad_alloc();
    stop("a quote is out of place; a cell with a quote in it must be quoted, and that quote doubled");
  }
  if (problems_.empty() && csv_fini(&parser, on_cell, on_row, this) != 0)
    stop("the quote is never closed; is the file cut off?");
  while (!rows.empty() && rows.back().filled == 0) rows.pop_back();
}

void Sheet::add_cell(std::string_view text) {
  for (const std::string_view space : {" ", "\t", "\u00A0"}) {
    while (text.starts_with(space)) text.remove_prefix(space.size());
    while (text.ends_with(space)) text.remove_suffix(space.size());
  }
  words_ += text;
  bounds_.push_back(static_cast<std::uint32_t>(words_.size()));
  const std::uint32_t column = open_row_.cells++;
  if (text.empty()) return;
  if (open_row_.filled++ == 0) open_row_.left = column;
  open_row_.right = column + 1;
}

// A title may hold any mark, and the last row may be cut off, so the last three have a vote each.
bool Sheet::is_split() const {
  int voters = 0;
  int votes = 0;
  for (auto row = rows.rbegin(); row != rows.rend() && voters < 3; ++row) {
    if (row->filled == 0) continue;
    ++voters;
    if (row->cells > 1) ++votes;
  }
  return votes > 1 || (votes == 1 && voters < 3 && rows.back().cells > 1 && problems_.empty());
}

std::string_view Sheet::word(const Row& row, std::size_t column) const {
  if (column >= row.cells) return {};
  const std::size_t cell = row.first_cell + column;
  return std::string_view(words_).substr(bounds_[cell], bounds_[cell + 1] - bounds_[cell]);
}

void Sheet::refuse(const Row& row, std::size_t column, std::string_view complaint) const {
  constexpr std::size_t longest = 40;
  const std::string_view found = word(row, column);
  const bool is_plain = !found.empty() && utf8_prefix(found) == found &&
                        std::ranges::none_of(found, [](unsigned char byte) { return byte < ' '; });
  const std::string shown = is_plain ? fmt::format("`{}`", abridged(found, longest)) : "the cell";
  fail(row.position, "row {}, column {}: {} {}", row.number, column + 1, shown, complaint);
}

}  // namespace rewrite::data
