#include "syntax/reader.hpp"

#include <tao/pegtl/memory_input.hpp>
#include <tao/pegtl/parse.hpp>

#include "support/utf8.hpp"
#include "syntax/form_builder.hpp"
#include "syntax/grammar.hpp"

namespace rewrite {
namespace {

namespace pegtl = tao::pegtl;
using Input = pegtl::memory_input<pegtl::tracking_mode::lazy, pegtl::eol::lf, const char*>;

template <void (FormBuilder::*Handle)(std::string_view)>
struct Send {
  template <class Matched>
  static void apply(const Matched& token, FormBuilder& builder) {
    (builder.*Handle)(token.string_view());
  }
};

// clang-format off
template <class Rule> struct Action : pegtl::nothing<Rule> {};
template <> struct Action<grammar::Open> : Send<&FormBuilder::open> {};
template <> struct Action<grammar::Close> : Send<&FormBuilder::close> {};
template <> struct Action<grammar::Name> : Send<&FormBuilder::name> {};
template <> struct Action<grammar::Integer> : Send<&FormBuilder::integer> {};
template <> struct Action<grammar::Float> : Send<&FormBuilder::floating> {};
template <> struct Action<grammar::String> : Send<&FormBuilder::string> {};
template <> struct Action<grammar::BadNumber> : Send<&FormBuilder::bad_number> {};
template <> struct Action<grammar::UnclosedString> : Send<&FormBuilder::unclosed_string> {};
template <> struct Action<grammar::Stray> : Send<&FormBuilder::stray> {};
template <> struct Action<grammar::OpenComment> : Send<&FormBuilder::open_comment> {};
template <> struct Action<grammar::CloseComment> : Send<&FormBuilder::close_comment> {};
// clang-format on

// The string at `unclosed`, if there is one, is taken to lack its closing quote.
void scan(const SourceFile& file, const char* unclosed, FormBuilder& builder) {
  Input input(file.text.data(), file.text.size(), "");
  while (builder.in_comment()          ? pegtl::parse<grammar::CommentToken, Action>(input, builder)
         : input.current() == unclosed ? pegtl::parse<grammar::UnclosedString, Action>(input, builder)
                                       : pegtl::parse<grammar::Token, Action>(input, builder)) {
  }
}

}  // namespace

void require_utf8(const SourceFile& file) {
  // Zero bytes are UTF-8, but they mean that the file is UTF-16 or binary.
  const std::size_t end = std::min(utf8_prefix(file.text).size(), file.text.find('\0'));
  if (end == file.text.size()) return;
  fail({file.start.offset + static_cast<std::uint32_t>(end)},
       "the file is not UTF-8 text (byte 0x{:02X}); save it as UTF-8",
       static_cast<unsigned char>(file.text[end]));
}

Reading read_past_mistakes(const SourceFile& file, const Limits& limits, Arena& arena) {
  require_utf8(file);
  FormBuilder builder(file, limits, arena);
  scan(file, nullptr, builder);
  if (builder.runaway_string() == nullptr) return builder.finish();
  FormBuilder again(file, limits, arena);
  scan(file, builder.runaway_string(), again);
  return again.finish();
}

std::span<const Form> read_forms(const SourceFile& file, const Limits& limits, Arena& arena) {
  Reading reading = read_past_mistakes(file, limits, arena);
  if (!reading.problems.empty()) throw Error(std::move(reading.problems));
  return reading.forms;
}

std::size_t token_size(std::string_view text) {
  Input input(text.data(), text.size(), "");
  std::size_t comments = 0;
  do {
    if (pegtl::parse<grammar::OpenComment>(input)) {
      ++comments;
    } else if (comments > 0 && pegtl::parse<grammar::CloseComment>(input)) {
      --comments;
    } else if (comments > 0 ? !pegtl::parse<pegtl::any>(input) : !pegtl::parse<grammar::Token>(input)) {
      return 0;
    }
  } while (comments > 0);
  return static_cast<std::size_t>(input.current() - text.data());
}

Position end_of_form(const SourceFile& file, Position start) {
  const std::string_view text = std::string_view(file.text).substr(start.offset - file.start.offset);
  std::size_t end = 0;
  std::ptrdiff_t lists = 0;
  do {
    const std::size_t size = token_size(text.substr(end));
    if (size == 0) return {start.offset + static_cast<std::uint32_t>(offset_of_character(text, 1))};
    if (text[end] == '(' || text[end] == '[') ++lists;
    if (text[end] == ')' || text[end] == ']') --lists;
    end += size;
  } while (lists > 0);
  return {start.offset + static_cast<std::uint32_t>(end)};
}

}  // namespace rewrite
