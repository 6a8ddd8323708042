#pragma once

#include <tao/pegtl/ascii.hpp>
#include <tao/pegtl/rules.hpp>
#include <tao/pegtl/utf8.hpp>

// The grammar is flat: a file is a sequence of tokens. Brackets and block comments nest, but the reader
// counts them itself, since a recursive grammar would spend stack on each level.
namespace rewrite::grammar {

using namespace tao::pegtl;  // NOLINT(google-build-using-namespace): PEGTL is a vocabulary

// Code points beyond ASCII, without the blocks of controls, spaces, punctuation and invisible marks.
struct WideLetter : utf8::ranges<0xAA, 0xAA, 0xB2, 0xB3, 0xB5, 0xB5, 0xB9, 0xBA, 0xC0, 0xD6, 0xD8, 0xF6, 0xF8,
                                 0x167F, 0x1681, 0x1FFF, 0x2070, 0x2211, 0x2213, 0x2FFF, 0x3040, 0xD7FF,
                                 0xF900, 0xFE0F, 0xFE70, 0xFEFE, 0xFF21, 0xFFEF, 0x10000, 0x3FFFF> {};
// Letters, digits and _ ' : ! $ % & * + . , / < = > ? @ \ ^ | - ~
struct AsciiLetter
    : ranges<'a', 'z', '*', ':', '<', 'Z', '^', '_', '$', '\'', '!', '!', '\\', '\\', '|', '|', '~'> {};
struct Letter : sor<AsciiLetter, WideLetter> {};

struct Sign : opt<one<'+', '-'>> {};
struct Digits : plus<digit> {};
struct Exponent : seq<one<'e', 'E'>, Sign, Digits> {};
struct Mantissa : sor<seq<Digits, opt<one<'.'>, star<digit>>>, seq<one<'.'>, Digits>> {};
struct Hexadecimal : seq<one<'0'>, one<'x', 'X'>, plus<xdigit>> {};
struct Octal : seq<one<'0'>, one<'o', 'O'>, plus<range<'0', '7'>>> {};
struct Integer : seq<Sign, sor<Hexadecimal, Octal, Digits>, not_at<Letter>> {};
struct Float : seq<Sign, Mantissa, opt<Exponent>, not_at<Letter>> {};
struct BadNumber : plus<Letter> {};
struct Number : seq<at<Sign, opt<one<'.'>>, digit>, sor<Integer, Float, BadNumber>> {};
struct Name : plus<Letter> {};

// Only as much of an escape as decides where its string ends.
struct Escape : seq<one<'\\'>, sor<seq<plus<space>, one<'\\'>>, string<'^', '\\'>, any>> {};
struct String : seq<one<'"'>, until<one<'"'>, sor<Escape, any>>> {};
struct UnclosedString : seq<one<'"'>, star<not_one<'\n'>>> {};

struct Open : one<'(', '['> {};
struct Close : one<')', ']'> {};
struct Blank : plus<space, star<one<' '>>> {};  // generated code is mostly indentation
struct LineComment : seq<one<';'>, star<not_one<'\n'>>> {};
struct OpenComment : string<'#', '|'> {};
struct CloseComment : string<'|', '#'> {};
struct Stray : utf8::any {};

struct Token
    : sor<Blank, Open, Close, Number, Name, LineComment, String, UnclosedString, OpenComment, Stray> {};
struct CommentToken : sor<OpenComment, CloseComment, any> {};

}  // namespace rewrite::grammar
