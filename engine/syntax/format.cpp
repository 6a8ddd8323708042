#include "syntax/format.hpp"

#include <algorithm>
#include <utility>

#include "support/stack.hpp"
#include "syntax/layout.hpp"
#include "syntax/reader.hpp"

namespace rewrite {
namespace {

constexpr Page source_page{.width = 120};
constexpr std::string_view blanks = " \t\n\v\f";

// What stands between two tokens.
struct Gap {
  std::vector<Remark> remarks;
  bool ends_in_blank_line = false;

  bool has_trailing() const { return !remarks.empty() && remarks[0].place == Remark::Place::Trailing; }
};

// Takes the phrases off a text that the reader has accepted.
class PhraseReader {
 public:
  explicit PhraseReader(std::string_view text) : rest_(text) { read_gap(true); }

  bool is_at_end() const { return rest_.empty(); }
  // The one before the next phrase, or the end.
  Gap take_gap() { return std::exchange(gap_, {}); }

  Phrase take_phrase() {
    Phrase phrase{.text = std::string(take_token()), .before = take_gap().remarks};
    read_gap();
    if (!phrase.is_list()) return phrase;
    while (!rest_.starts_with(')') && !rest_.starts_with(']')) phrase.items.push_back(take_phrase());
    Gap inside = take_gap();
    take_token();
    read_gap();
    // The bracket goes before the last item's comment, rather than alone on the next line.
    const bool is_held =
        gap_.has_trailing() || (!phrase.items.empty() && !phrase.items.back().before_closing.empty());
    if (inside.has_trailing() && inside.remarks.size() == 1 && !is_held) {
      gap_.remarks.insert(gap_.remarks.begin(), inside.remarks[0]);
    } else {
      phrase.before_closing = std::move(inside.remarks);
    }
    return phrase;
  }

 private:
  std::string_view take(std::size_t size) {
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(taken.size());
    return taken;
  }
  std::string_view take_token() { return take(token_size(rest_)); }
  std::ptrdiff_t take_newlines() { return std::ranges::count(take(rest_.find_first_not_of(blanks)), '\n'); }
  bool is_at_comment() const { return rest_.starts_with(';') || rest_.starts_with("#|"); }

  void read_gap(bool starts_file = false) {
    std::ptrdiff_t newlines = take_newlines();
    while (is_at_comment()) {
      const bool trails = newlines == 0 && !starts_file;
      Remark remark{.place = trails ? Remark::Place::Trailing : Remark::Place::OwnLine,
                    .follows_blank_line = newlines > 1};
      const char* const begin = rest_.data();
      do {
        take_token();
        remark.text = {begin, rest_.data()};
        newlines = take_newlines();
      } while (newlines == 0 && is_at_comment());
      remark.text = remark.text.substr(0, remark.text.find_last_not_of(blanks) + 1);
      if (newlines == 0 && !is_at_end()) remark.place = Remark::Place::Inline;
      gap_.remarks.push_back(remark);
    }
    gap_.ends_in_blank_line = newlines > 1;
  }

  std::string_view rest_;
  Gap gap_;
};

// Each declaration and each comment of its own starts a line, after one blank line where there were any.
std::string format_accepted(std::string_view source) {
  std::string text;
  const auto start_line = [&](bool follows_blank_line) {
    if (!text.empty()) text += follows_blank_line ? "\n\n" : "\n";
  };
  for (PhraseReader reader(source);; text += lay_out(reader.take_phrase(), source_page)) {
    const Gap gap = reader.take_gap();
    for (const Remark& remark : gap.remarks) {
      if (remark.place == Remark::Place::Trailing) {
        text += "  ";
      } else {
        start_line(remark.follows_blank_line);
      }
      text += remark.text;
    }
    if (reader.is_at_end()) break;
    if (!gap.remarks.empty() && gap.remarks.back().place == Remark::Place::Inline) {
      text += ' ';
    } else {
      start_line(gap.ends_in_blank_line);
    }
  }
  start_line(false);
  return text;
}

}  // namespace

std::string format_source(const SourceFile& file, const Limits& limits) {
  {
    Arena forms;
    // A pipeline or prose may read as a row of words, and would be spoilt.
    for (const Form& form : read_forms(file, limits, forms)) {
      if (!form.is_list()) fail(form.position, "expected a declaration, in parentheses");
    }
  }
  std::string text;
  on_large_stack([&] { text = format_accepted(file.text); });
  return text;
}

}  // namespace rewrite
