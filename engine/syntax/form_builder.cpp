#include "syntax/form_builder.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <limits>

#include "support/utf8.hpp"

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

char32_t code_point(std::string_view character) {
  const auto lead = static_cast<unsigned char>(character[0]);
  char32_t code = character.size() == 1 ? lead : lead & (0x7FU >> character.size());
  for (const char byte : character.substr(1)) code = code << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
  return code;
}

template <class Number>
bool parse_number(std::string_view token, Number& value) {
  if (token.starts_with('+')) token.remove_prefix(1);
  return std::from_chars(token.data(), token.data() + token.size(), value).ec == std::errc();
}

}  // namespace

Position FormBuilder::position_of(const char* byte) const {
  return {file_.start.offset + static_cast<std::uint32_t>(byte - file_.text.data())};
}

void FormBuilder::add(Form::Kind kind, std::string_view token, Symbol text, std::int64_t bits) {
  items_.push_back({kind, position_of(token.data()), text, bits, {}});
}

void FormBuilder::report(const char* where, std::string message, std::vector<Note> notes) {
  problems_.push_back({position_of(where), std::move(message), std::move(notes)});
  if (problems_.size() == most_problems) throw Error(std::move(problems_));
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
    report(token.data(), fmt::format("unmatched `{}`: nothing is open here", token));
    return;
  }
  const auto [bracket, first] = open_.back();
  const bool is_list = *bracket == '(';
  if (is_list != (token == ")")) {
    give_up(token.data(), fmt::format("mismatched `{}`: expected `{}`", token, is_list ? ')' : ']'),
            {{position_of(bracket), fmt::format("to close this `{}`", *bracket)}});
  }
  open_.pop_back();
  const auto items = arena_.copy(Slice<Form>(items_.data() + first, items_.size() - first));
  items_.resize(first);
  items_.push_back({is_list ? Form::Kind::List : Form::Kind::Brackets, position_of(bracket), {}, 0, items});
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
  std::int64_t value = 0;
  if (!parse_number(token, value)) {
    report(token.data(), fmt::format("the literal {} is out of range for a 64-bit Integer",
                                     abridged(token, longest_quotation)));
  }
  add(Form::Kind::Integer, token, {}, value);
}

void FormBuilder::floating(std::string_view token) {
  double value = 0;
  if (!parse_number(token, value)) {
    report(token.data(),
           fmt::format("the literal {} is out of range for a Float", abridged(token, longest_quotation)));
  }
  add(Form::Kind::Float, token, {}, std::bit_cast<std::int64_t>(value));
}

// `escape` starts at a backslash. Gives the number of bytes read.
std::size_t FormBuilder::read_escape(std::string_view escape, std::string& text) {
  constexpr std::string_view letters = "ntrabfv\\\"'0";
  constexpr std::string_view meanings("\n\t\r\a\b\f\v\\\"'\0", letters.size());
  if (const auto index = letters.find(escape[1]); index != std::string_view::npos) {
    text += meanings[index];
    return 2;
  }
  if (escape[1] == 'x' && escape.size() >= 4) {
    std::uint8_t code = 0;
    if (std::from_chars(escape.data() + 2, escape.data() + 4, code, 16).ptr == escape.data() + 4 &&
        code < 0x80) {
      text += static_cast<char>(code);
      return 4;
    }
  }
  report(escape.data(), R"(unknown escape in a string; use \n \t \r \\ \" or \x00 to \x7f)");
  return 1;
}

void FormBuilder::string(std::string_view token) {
  std::string_view rest = token.substr(1, token.size() - 2);
  std::string text;
  for (auto escape = rest.find('\\'); escape != std::string_view::npos; escape = rest.find('\\')) {
    text += rest.substr(0, escape);
    rest.remove_prefix(escape + read_escape(rest.substr(escape), text));
  }
  add(Form::Kind::String, token, Symbol(text.append(rest)), 0);
}

void FormBuilder::bad_number(std::string_view token) {
  report(token.data(), fmt::format("`{}` is not a number, and a name cannot start like one",
                                   abridged(token, longest_quotation)));
}

void FormBuilder::unclosed_string(std::string_view token) {
  const std::string_view line = token.substr(0, token.find('\n'));
  const bool is_curly = line.find("\u201D") != std::string_view::npos;
  give_up(token.data(), is_curly ? "unclosed string: it ends in a curly quote; use a straight \""
                                 : "unclosed string: no `\"` ends it");
}

void FormBuilder::stray(std::string_view token) {
  const auto code = static_cast<std::uint32_t>(code_point(token));
  const auto* known = std::ranges::find_if(
      lookalikes, [&](const Lookalike& range) { return range.first <= code && code <= range.last; });
  report(token.data(), known != lookalikes.end()
                           ? fmt::format("U+{:04X} is {}", code, known->description)
                           : fmt::format("unexpected character `{}` (U+{:04X})", token, code));
}

void FormBuilder::open_comment(std::string_view token) { comments_.push_back(token.data()); }

void FormBuilder::close_comment(std::string_view /*token*/) { comments_.pop_back(); }

std::span<const Form> FormBuilder::finish() {
  if (in_comment()) give_up(comments_.front(), "unclosed comment: no `|#` ends it");
  if (!open_.empty()) {
    // A list that starts a line was probably meant to stand at the top level.
    const auto inner = std::span(items_).subspan(open_.front().first_item);
    const auto next = std::ranges::find_if(inner, [&](const Form& form) {
      return form.is_list() && file_.text[form.position.offset - file_.start.offset - 1] == '\n';
    });
    std::vector<Note> notes;
    if (next != inner.end()) notes.push_back({next->position, "it should probably be closed before this"});
    const char* bracket = open_.front().bracket;
    give_up(
        bracket,
        fmt::format("unclosed `{}`: the file ends before its `{}`", *bracket, *bracket == '(' ? ')' : ']'),
        std::move(notes));
  }
  if (!problems_.empty()) throw Error(std::move(problems_));
  return arena_.copy(Slice<Form>(items_));
}

}  // namespace rewrite
