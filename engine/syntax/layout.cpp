#include "syntax/layout.hpp"

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "support/utf8.hpp"
#include "syntax/shape.hpp"

namespace rewrite {
namespace {

constexpr std::ptrdiff_t short_head = 2;     // aligning under it costs next to nothing
constexpr std::ptrdiff_t longest_head = 12;  // under a longer one, only unbroken operands are aligned
constexpr std::ptrdiff_t most_closers = 12;  // that a line leaves room for

// Where a phrase is being written.
struct Spot {
  std::ptrdiff_t margin = 0;   // what its body is indented from: its own column, unless it hangs off a line
  std::ptrdiff_t closers = 0;  // the characters that will follow it on its last line
  bool must_break = false;
};

// Where the next item of a broken list goes.
struct Placing {
  bool stays_on_line = false;
  std::ptrdiff_t indent = 0;  // if it does not, or if a comment ends the line
};

class Typesetter {
 public:
  explicit Typesetter(Page page) : page_(page), deepest_(page.width * 3 / 5) {}

  void write(const Phrase& phrase, Spot spot) {
    if (!spot.must_break && stays_whole(phrase, spot)) {
      write_whole(phrase);
      return;
    }
    const std::ptrdiff_t inside = std::min(column_, deepest_) + 1;
    put(phrase.text);
    if (!phrase.items.empty()) write_item(phrase, 0, {true, inside}, spot);
    std::ptrdiff_t indent = inside;
    switch (phrase.shape) {
      case Phrase::Shape::Call: indent = write_operands(phrase, spot); break;
      case Phrase::Shape::Body:
      case Phrase::Shape::Declaration: indent = write_header_and_body(phrase, spot); break;
      default: write_column(phrase, inside, spot);
    }
    if (write_remarks(phrase.before_closing, indent)) start_line(indent);
    write_closing(phrase);
  }

  std::string text;

 private:
  void put(std::string_view piece) {
    text += piece;
    if (const std::size_t end = piece.rfind('\n'); end != std::string_view::npos) {
      column_ = 0;
      piece.remove_prefix(end + 1);
    }
    column_ += static_cast<std::ptrdiff_t>(count_characters(piece));
    is_line_empty_ = false;
  }
  void start_line(std::ptrdiff_t indent) {
    text += '\n';
    text.append(static_cast<std::size_t>(indent), ' ');
    column_ = indent;
    ++line_;
    is_line_empty_ = true;
  }

  // Writes the comments that end a line, and says whether there were any.
  bool write_remarks(const std::vector<Remark>& remarks, std::ptrdiff_t indent) {
    for (const Remark& remark : remarks) {
      if (remark.place == Remark::Place::Inline) break;
      if (remark.place == Remark::Place::OwnLine) start_line(indent);
      if (remark.place == Remark::Place::Trailing) put("  ");
      put(remark.text);
    }
    return !remarks.empty() && remarks[0].place != Remark::Place::Inline;
  }
  static const Remark* inline_remark(const std::vector<Remark>& remarks) {
    return !remarks.empty() && remarks.back().place == Remark::Place::Inline ? &remarks.back() : nullptr;
  }
  void write_inline_remark(const Phrase& item) {
    if (const Remark* remark = inline_remark(item.before)) put(std::string(remark->text) + ' ');
  }
  void write_closing(const Phrase& list) {
    if (const Remark* remark = inline_remark(list.before_closing)) {
      if (!list.items.empty() && !is_line_empty_) put(" ");
      put(remark->text);
    }
    put(list.text == "(" ? ")" : "]");
  }

  void write_whole(const Phrase& phrase) {
    put(phrase.text);
    for (const Phrase& item : phrase.items) {
      if (&item != phrase.items.data()) put(" ");
      write_inline_remark(item);
      write_whole(item);
    }
    if (phrase.is_list()) write_closing(phrase);
  }

  bool stays_whole(const Phrase& phrase, Spot spot) const {
    if (page_.is_airy && !phrase.is_word() && (phrase.head() == "def" || phrase.head() == "let"))
      return false;
    return phrase.is_word() || phrase.width <= small_width ||
           column_ + phrase.width + spot.closers <= page_.width;
  }

  static std::ptrdiff_t closers_after(const Phrase& list, std::size_t index, Spot spot) {
    const bool is_repeated = index + 1 < list.items.size() && list.items[index + 1].is_ellipsis();
    const bool is_last = index + (is_repeated ? 2 : 1) == list.items.size();
    return std::min((is_repeated ? 4 : 0) + (is_last ? spot.closers + 1 : 0), most_closers);
  }
  // Whether the item, unbroken, would fit if it started at this column.
  bool fits_at(std::ptrdiff_t column, const Phrase& list, std::size_t index, Spot spot) const {
    const Phrase& item = list.items[index];
    return column + width_of(item.before) + item.width + closers_after(list, index, spot) <= page_.width;
  }
  // Whether it can share the line of the item before it, which must be unbroken too.
  bool fits_next(const Phrase& list, std::size_t index, Spot spot) const {
    return !was_broken_ && fits_at(column_ + 1, list, index, spot);
  }

  // Writes what stands between the item and the one before it.
  void move_to(const Phrase& list, std::size_t index, Placing placing) {
    const Phrase& item = list.items[index];
    const bool is_bound = index > 0 && item.is_ellipsis() && !list.items[index - 1].is_ellipsis();
    if (write_remarks(item.before, placing.indent) || !(placing.stays_on_line || is_bound)) {
      start_line(placing.indent);
    } else if (index > 0) {
      put(" ");
    }
    write_inline_remark(item);
  }
  void write_item(const Phrase& list, std::size_t index, Placing placing, Spot spot,
                  std::optional<std::ptrdiff_t> margin = {}, bool must_break = false) {
    move_to(list, index, placing);
    const std::size_t first_line = line_;
    write(list.items[index], {margin.value_or(column_), closers_after(list, index, spot), must_break});
    was_broken_ = line_ != first_line;
  }

  void write_column(const Phrase& list, std::ptrdiff_t indent, Spot spot) {
    const bool fills = list.shape == Phrase::Shape::Parameters || is_table(list);
    for (std::size_t index = 1; index < list.items.size(); ++index) {
      const bool is_type = list.items[index].text == ":" || (index == 2 && list.items[1].text == ":");
      write_item(list, index, {(is_type && index < 3) || (fills && fits_next(list, index, spot)), indent},
                 spot);
    }
  }

  // Whether all of the call but the body of its last operand, a `lam`, goes on this line. After a wide
  // operand the `lam` would be overlooked, so there it rather stays whole on a line of its own.
  bool can_hang(const Phrase& call, Spot spot) const {
    if (!ends_in_lambda(call)) return false;
    const Phrase& lambda = call.items.back();
    const std::size_t last = call.items.size() - 1;
    const auto is_wide = [](const Phrase& item) { return item.width > small_width; };
    if (std::ranges::any_of(std::span(call.items).first(last), is_wide) &&
        fits_at(column_ + 1, call, last, spot))
      return false;
    std::ptrdiff_t end = column_ + std::ssize(std::string_view("(lam ")) + lambda.items[1].width;
    for (const Phrase& item : std::span(call.items).subspan(1))
      end += 1 + width_of(item.before) + (&item == &lambda ? 0 : item.width);
    return end <= page_.width;
  }

  bool can_align(const Phrase& call, Spot spot) const {
    const std::ptrdiff_t column = column_ + 1;
    const bool may_break =
        column <= deepest_ && (call.items[0].width <= longest_head || call.items.size() == 2);
    for (std::size_t index = 1; index < call.items.size(); ++index) {
      const Phrase& item = call.items[index];
      const bool has_room = may_break && !item.is_word() &&
                            (call.items[0].width <= short_head || column + item.needed <= page_.width);
      if (!has_room && column + item.width + closers_after(call, index, spot) > page_.width) return false;
    }
    return width_of(call.items[1].before) < endless;
  }

  // Whether the operand goes beside the one before it, if there is room.
  static bool shares_line(const Phrase& call, std::size_t index) {
    const Phrase& previous = call.items[index - 1];
    if (call.head() == "print") return !previous.text.ends_with("\\n\"");
    const auto is_small_word = [](const Phrase& item) { return item.is_word() && item.width <= small_width; };
    return call.head() != "if" && call.head() != "~>" && is_small_word(previous) &&
           is_small_word(call.items[index]);
  }

  // These two give the indentation that they used.
  std::ptrdiff_t write_operands(const Phrase& call, Spot spot) {
    const std::ptrdiff_t indented = std::min(spot.margin + 2, deepest_);
    const std::size_t last = call.items.size() - 1;
    if (last == 0) return indented;
    if (can_hang(call, spot)) {
      for (std::size_t index = 1; index < last; ++index) write_item(call, index, {true, indented}, spot);
      write_item(call, last, {true, indented}, spot, spot.margin);
      return indented;
    }
    const bool is_aligned = !was_broken_ && can_align(call, spot);
    const std::ptrdiff_t indent = is_aligned ? column_ + 1 : indented;
    const bool fills = is_table(call);
    for (std::size_t index = 1; index <= last; ++index) {
      const bool is_leading = index == 1 && (is_aligned || (call.head() == "if" && !was_broken_));
      // Once indentation has stopped showing the depth, a line for each level would show nothing.
      const bool runs_on = spot.margin >= deepest_ && index == last && call.items[index - 1].is_word() &&
                           column_ + small_width < page_.width;
      const bool is_beside = (fills || shares_line(call, index)) && fits_next(call, index, spot);
      write_item(call, index, {is_leading || runs_on || is_beside, indent}, spot);
    }
    return indent;
  }

  std::ptrdiff_t write_header_and_body(const Phrase& list, Spot spot) {
    const bool is_declaration = list.shape == Phrase::Shape::Declaration;
    const std::ptrdiff_t indent = std::min(spot.margin + 2, deepest_);
    std::size_t index = 1;
    for (; index < list.header || (index + 1 < list.items.size() && list.items[index].is_ellipsis());
         ++index) {
      const bool stays = index == 1 || !is_declaration || fits_next(list, index, spot);
      write_item(list, index, {stays, indent + 2}, spot);
    }
    if (!is_declaration && is_chain(list) && index < list.items.size()) {
      const Phrase& next = list.items[index];
      if (spot.must_break || is_chain(next) || !fits_at(indent, list, index, spot)) {
        write_item(list, index, {false, std::min(spot.margin, deepest_)}, spot, {}, true);
        return indent;
      }
    }
    for (; index < list.items.size() && !(is_declaration && list.items[index].is_option()); ++index) {
      const bool is_verdict = is_declaration && index > list.header && list.items[index].text == "unchanged";
      write_item(list, index, {is_verdict && fits_next(list, index, spot), indent}, spot);
    }
    write_options(list, index, indent, spot);
    return indent;
  }

  // Options fill lines of their own, each with its value, and a `lam` starts one. A flag that is alone, or
  // that follows the header, is not worth a line.
  void write_options(const Phrase& list, std::size_t first, std::ptrdiff_t indent, Spot spot) {
    const std::size_t end = list.items.size();
    for (std::size_t index = first; index < end; ++index) {
      const bool has_value = index + 1 < end && !list.items[index + 1].is_option();
      const bool fits = fits_next(list, index, spot) &&
                        (!has_value || fits_at(column_ + list.items[index].width + 2, list, index + 1, spot));
      const bool hangs = has_value && list.items[index + 1].head() == "lam";
      const bool follows = index > first ? !hangs : !has_value && (index + 1 == end || first == list.header);
      write_item(list, index, {fits && follows, indent}, spot);
      if (has_value)
        write_item(list, ++index, {true, indent + 2}, spot, hangs ? std::optional(indent) : std::nullopt);
    }
  }

  Page page_;
  std::ptrdiff_t deepest_;
  std::ptrdiff_t column_ = 0;
  std::size_t line_ = 0;
  bool is_line_empty_ = true;
  bool was_broken_ = false;  // the item written last
};

}  // namespace

std::string lay_out(Phrase phrase, Page page) {
  measure(phrase, page.width / 2);
  Typesetter typesetter(page);
  typesetter.write(phrase, {});
  return std::move(typesetter.text);
}

}  // namespace rewrite
