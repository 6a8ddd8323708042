#include "syntax/form_builder.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <limits>

#include "support/utf8.hpp"
#include "syntax/literal.hpp"

namespace rewrite {
namespace {

constexpr std::size_t most_problems = 20;
constexpr std::size_t longest_quotation = 40;

struct Lookalike {
  char32_t first, last;
  std::string_view description;
};

constexpr std::array<Lookalike, 11> lookalikes{{
    {0xA0, 0xA0, "a no-break space; use an ordinary space"},
    {0x202F, 0x202F, "a no-break space; use an ordinary space"},
    {0x2000, 0x200A, "a typographic space; use an ordinary space"},
    {0x3000, 0x3000, "a typographic space; use an ordinary space"},
    {0x200B, 0x200F, "an invisible character; delete it"},
    {0xFEFF, 0xFEFF, "a byte-order mark inside the file; delete it"},
    {0x2018, 0x201B, "a curly quote; use a straight '"},
    {0x201C, 0x201F, "a curly quote; use a straight \""},
    {0x2010, 0x2015, "a typographic dash; use -"},
    {0x2212, 0x2212, "a typographic minus; use -"},
    {0x00, 0x1F, "a control character"},
}};

// Takes the `0x` or `0o` off the digits.
int take_base(std::string_view& digits) {
  const std::string_view prefix = digits.substr(0, 2);
  const int base = prefix == "0x" || prefix == "0X" ? 16 : prefix == "0o" || prefix == "0O" ? 8 : 10;
  if (base != 10) digits.remove_prefix(2);
  return base;
}

}  // namespace

Position FormBuilder::position_of(const char* byte) const {
  return {file_.start.offset + static_cast<std::uint32_t>(byte - file_.text.data())};
}

void FormBuilder::add(Form::Kind kind, std::string_view token, Symbol text, std::int64_t bits) {
  items_.push_back({.kind = kind, .position = position_of(token.data()), .text = text, .bits = bits});
}

void FormBuilder::report(const char* where, std::string message, std::vector<Note> notes) {
  if (!open_.empty()) mistakes_.push_back(position_of(where));
  if (problems_.size() < most_problems)
    problems_.push_back({position_of(where), std::move(message), std::move(notes)});
}

void FormBuilder::give_up(const char* where, std::string message, std::vector<Note> notes) {
  report(where, std::move(message), std::move(notes));
  throw Error(std::move(problems_));
}

void FormBuilder::open(std::string_view token) {
  if (std::ssize(open_) >= limits_.nesting) {
    give_up(token.data(), fmt::format("nesting is deeper than the limit of {}; raise it with --max-nesting",
                                      limits_.nesting));
  }
  open_.push_back({token.data(), items_.size()});
}

void FormBuilder::close(std::string_view token) {
  if (open_.empty()) {
    if (!is_unpaired_already(last_at_margin_, position_of(token.data())))
      report(token.data(), fmt::format("unmatched `{}`: nothing is open here", token));
    damaged_.push_back({last_at_margin_ ? last_at_margin_ : file_.start, position_of(token.data())});
    return;
  }
  const char* bracket = open_.back().bracket;
  if ((*bracket == '(') != (token == ")")) {
    report(token.data(), fmt::format("mismatched `{}`: expected `{}`", token, *bracket == '(' ? ')' : ']'),
           {{position_of(bracket), fmt::format("to close this `{}`", *bracket)}});
    unpairing_.push_back(position_of(token.data()));
  }
  close_innermost();
  if (open_.empty() && is_list_at_margin(items_.back())) last_at_margin_ = position_of(bracket);
}

bool FormBuilder::is_unpaired_already(Position begin, Position end) const {
  const auto first = std::ranges::lower_bound(unpairing_, begin);
  return first != unpairing_.end() && *first < end;
}

void FormBuilder::close_innermost() {
  const auto [bracket, first] = open_.back();
  open_.pop_back();
  const auto items = arena_.copy(Slice<Form>(items_.data() + first, items_.size() - first));
  items_.resize(first);
  items_.push_back({.kind = *bracket == '(' ? Form::Kind::List : Form::Kind::Brackets,
                    .position = position_of(bracket),
                    .items = items});
}

bool FormBuilder::is_list_at_margin(const Form& form) const {
  const std::size_t offset = form.position.offset - file_.start.offset;
  return form.is_list() && (offset == 0 || file_.text[offset - 1] == '\n');
}

void FormBuilder::name(std::string_view token) {
  using Float = std::numeric_limits<double>;
  if (token == "$inf" || token == "-$inf") {
    add(Form::Kind::Float, token, {},
        std::bit_cast<std::int64_t>(token == "$inf" ? Float::infinity() : -Float::infinity()));
  } else if (token == "$nan") {
    add(Form::Kind::Float, token, {}, std::bit_cast<std::int64_t>(Float::quiet_NaN()));
  } else {
    add(Form::Kind::Name, token, Symbol(token), 0);
  }
}

void FormBuilder::integer(std::string_view token) {
  constexpr std::uint64_t sign_bit = std::uint64_t{1} << 63U;
  const bool is_negative = token[0] == '-';
  std::string_view digits = token.substr(is_negative || token[0] == '+' ? 1 : 0);
  const int base = take_base(digits);
  std::uint64_t magnitude = 0;
  if (std::from_chars(digits.data(), digits.data() + digits.size(), magnitude, base).ec != std::errc() ||
      (is_negative && magnitude > sign_bit)) {
    report(token.data(), fmt::format("the literal {} is out of range for a 64-bit Integer",
                                     abridged(token, longest_quotation)));
  }
  add(Form::Kind::Integer, token, {}, static_cast<std::int64_t>(is_negative ? -magnitude : magnitude));
  items_.back().is_unsigned = !is_negative && magnitude >= sign_bit;
}

void FormBuilder::floating(std::string_view token) {
  const std::string_view digits = token.substr(token[0] == '+' ? 1 : 0);
  double value = 0;
  if (std::from_chars(digits.data(), digits.data() + digits.size(), value).ec != std::errc()) {
    report(token.data(),
           fmt::format("the literal {} is out of range for a Float", abridged(token, longest_quotation)));
  }
  add(Form::Kind::Float, token, {}, std::bit_cast<std::int64_t>(value));
}

void FormBuilder::string(std::string_view token) {
  if (first_string_over_list_ == nullptr && token.find("\n(") != std::string_view::npos)
    first_string_over_list_ = token.data();
  std::string_view rest = token.substr(1, token.size() - 2);
  std::string text;
  for (auto escape = rest.find('\\'); escape != std::string_view::npos; escape = rest.find('\\')) {
    text += rest.substr(0, escape);
    rest.remove_prefix(escape);
    const std::size_t length = read_escape(rest, text);
    if (length == 0) {
      report(rest.data(), R"(unknown escape in a string; use Haskell's, such as \n \t \\ \" \x41 or \955)");
    }
    rest.remove_prefix(std::max<std::size_t>(length, 1));
  }
  add(Form::Kind::String, token, Symbol(text.append(rest)), 0);
}

void FormBuilder::bad_number(std::string_view token) {
  report(token.data(), fmt::format("`{}` is not a number, and a name cannot start like one{}",
                                   abridged(token, longest_quotation),
                                   token.ends_with(',') ? "; only spaces separate values, not commas" : ""));
  if (!open_.empty()) name(token);  // so that the list keeps its shape
}

void FormBuilder::unclosed_string(std::string_view token) {
  const bool is_curly = token.find("\u201D") != std::string_view::npos;
  report(token.data(), is_curly ? "unclosed string: it ends in a curly quote; use a straight \""
                                : "unclosed string: no `\"` ends it");
  if (!open_.empty()) add(Form::Kind::String, token, Symbol(""), 0);
  lacks_quote_ = true;
  unpairing_.push_back(position_of(token.data()));
}

void FormBuilder::stray(std::string_view token) {
  const auto code = static_cast<std::uint32_t>(first_character(token));
  const auto* known = std::ranges::find_if(
      lookalikes, [&](const Lookalike& range) { return range.first <= code && code <= range.last; });
  report(token.data(), known != lookalikes.end()
                           ? fmt::format("U+{:04X} is {}", code, known->description)
                           : fmt::format("unexpected character `{}` (U+{:04X})", token, code));
}

void FormBuilder::open_comment(std::string_view token) { comments_.push_back(token.data()); }

void FormBuilder::close_comment(std::string_view /*token*/) { comments_.pop_back(); }

// A list that starts a line was probably meant to stand at the top level, so the open lists end before it.
void FormBuilder::close_unclosed() {
  std::vector<Form> later;  // those lists and what follows them, last first
  const auto at_margin = [&](const Form& form) { return is_list_at_margin(form); };
  Position end = end_of_file();
  while (!open_.empty()) {
    const auto [bracket, first] = open_.back();
    const auto next =
        std::find_if(items_.begin() + static_cast<std::ptrdiff_t>(first), items_.end(), at_margin);
    if (next != items_.end()) end = next->position;
    later.insert(later.end(), items_.rbegin(), std::make_reverse_iterator(next));
    items_.erase(next, items_.end());
    close_innermost();
    if (!open_.empty() && !at_margin(items_.back())) continue;
    damaged_.push_back({position_of(bracket), end});
    if (is_unpaired_already(position_of(bracket), end)) continue;
    std::vector<Note> notes;
    if (!later.empty()) notes.push_back({end, "it should probably be closed before this"});
    report(bracket,
           fmt::format("unclosed `{}`: the file ends before its `{}`", *bracket, *bracket == '(' ? ')' : ']'),
           std::move(notes));
  }
  items_.insert(items_.end(), later.rbegin(), later.rend());
}

// A top-level form is taken to reach as far as the next.
void FormBuilder::add_damaged_forms() {
  for (const Position mistake : mistakes_) {
    const auto next = std::ranges::upper_bound(items_, mistake, {}, &Form::position);
    if (next != items_.begin())
      damaged_.push_back({(next - 1)->position, next != items_.end() ? next->position : end_of_file()});
  }
}

Reading FormBuilder::finish() {
  if (in_comment()) give_up(comments_.front(), "unclosed comment: no `|#` ends it");
  close_unclosed();
  std::ranges::stable_sort(problems_, {}, &Problem::position);
  add_damaged_forms();
  return {arena_.copy(Slice<Form>(items_)), std::move(problems_), std::move(damaged_)};
}

}  // namespace rewrite
