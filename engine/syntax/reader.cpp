#include "syntax/reader.hpp"

#include <tao/pegtl/memory_input.hpp>
#include <tao/pegtl/parse.hpp>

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

}  // namespace

void require_utf8(const SourceFile& file) {
  Input input(file.text.data(), file.text.size(), "");
  pegtl::parse<grammar::Utf8>(input);
  if (input.empty()) return;
  fail({file.start.offset + static_cast<std::uint32_t>(input.current() - file.text.data())},
       "the file is not UTF-8 text (byte 0x{:02X}); save it as UTF-8", input.peek_uint8());
}

std::span<const Form> read_forms(const SourceFile& file, const Limits& limits, Arena& arena) {
  require_utf8(file);
  FormBuilder builder(file, limits, arena);
  Input input(file.text.data(), file.text.size(), "");
  while (builder.in_comment() ? pegtl::parse<grammar::CommentToken, Action>(input, builder)
                              : pegtl::parse<grammar::Token, Action>(input, builder)) {
  }
  return builder.finish();
}

}  // namespace rewrite
