#include "data/npy_header.hpp"

#include <bit>
#include <charconv>
#include <tao/pegtl/ascii.hpp>
#include <tao/pegtl/memory_input.hpp>
#include <tao/pegtl/parse.hpp>
#include <tao/pegtl/rules.hpp>

#include "support/error.hpp"
#include "support/utf8.hpp"

namespace rewrite::data {
namespace {

constexpr std::string_view npy_magic = "\x93NUMPY";
constexpr char native_order = std::endian::native == std::endian::little ? '<' : '>';

// A Python dictionary: {'descr': '<f8', 'fortran_order': False, 'shape': (2, 3), }
namespace dictionary {

using namespace tao::pegtl;  // NOLINT(google-build-using-namespace): PEGTL is a vocabulary

template <char Mark>
struct Token : pad<one<Mark>, space> {};
template <class Text>
struct Quoted : seq<one<'\'', '"'>, Text, one<'\'', '"'>> {};
template <class Key, class Value>
struct Entry : seq<Quoted<Key>, Token<':'>, Value> {};
template <char Open, class Item, char Close>
struct Items : seq<Token<Open>, opt<list<Item, Token<','>>, opt<Token<','>>>, Token<Close>> {};

struct Description : star<not_one<'\'', '"'>> {};
struct Fields : one<'['> {};
struct Order : sor<string<'T', 'r', 'u', 'e'>, string<'F', 'a', 'l', 's', 'e'>> {};
struct Extent : plus<digit> {};
struct ShapeKey : string<'s', 'h', 'a', 'p', 'e'> {};
struct AnyEntry : sor<Entry<string<'d', 'e', 's', 'c', 'r'>, sor<Quoted<Description>, Fields>>,
                      Entry<string<'f', 'o', 'r', 't', 'r', 'a', 'n', '_', 'o', 'r', 'd', 'e', 'r'>, Order>,
                      Entry<ShapeKey, Items<'(', seq<Extent, opt<one<'L'>>>, ')'>>> {};  // Python 2 wrote 3L
struct Whole : seq<Items<'{', AnyEntry, '}'>, eof> {};

struct Found {
  std::optional<std::string_view> description;
  std::optional<bool> is_fortran_order;
  std::optional<Shape> shape;
  bool has_fields = false;
};

template <class Rule>
struct Action {
  static void apply(const auto& matched, Found& found) {
    if constexpr (std::is_same_v<Rule, Description>) found.description = matched.string_view();
    if constexpr (std::is_same_v<Rule, Fields>) found.has_fields = true;
    if constexpr (std::is_same_v<Rule, Order>) found.is_fortran_order = matched.peek_char() == 'T';
    if constexpr (std::is_same_v<Rule, ShapeKey>) found.shape.emplace();
    // An extent that is out of range stays the largest.
    if constexpr (std::is_same_v<Rule, Extent>)
      std::from_chars(matched.begin(), matched.end(), found.shape->emplace_back(INT64_MAX));
  }
};

}  // namespace dictionary

std::string_view kind_described(char kind) {
  switch (kind) {
    case 'c': return "complex numbers";
    case 'f': return "floats of extended precision";
    case 'O': return "Python objects";
    case 'S':
    case 'U': return "strings";
    case 'M':
    case 'm': return "dates or times";
    default: return "values of an unknown type";
  }
}

NpyType described_type(std::string_view description, std::string_view name) {
  const bool has_order = description.find_first_of("<>|=") == 0;
  const std::string_view code = description.substr(has_order ? 1 : 0);
  for (const std::string_view known :
       {"b1", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8"}) {
    if (code != known) continue;
    const bool is_foreign = description.find_first_of("<>") == 0 && description[0] != native_order;
    return {code[0], static_cast<std::size_t>(code[1] - '0'), is_foreign && code[1] != '1'};
  }
  fail({}, "{} holds {} (dtype '{}'); only bools, integers and floats of up to 64 bits can be read", name,
       kind_described(code.empty() ? '?' : code[0]), abridged(utf8_prefix(description), 20));
}

}  // namespace

NpyType NpyType::of(Cell cell) {
  return {cell == Cell::Bool      ? 'b'
          : cell == Cell::Integer ? 'i'
          : cell == Cell::Felt    ? 'u'
                                  : 'f',
          width_of(cell)};
}

std::string NpyType::name() const {
  if (kind == 'b') return "bool";
  return fmt::format("{}{}", kind == 'f' ? "float" : kind == 'i' ? "int" : "uint", 8 * width);
}

NpyHeader take_npy_header(std::string_view& bytes, std::string_view name) {
  if (bytes.empty()) fail({}, "{} is empty", name);
  if (bytes.starts_with("PK"))
    fail({}, "{} is a zip archive, as np.savez writes; save one array with np.save", name);
  if (!npy_magic.starts_with(bytes.substr(0, npy_magic.size())))
    fail({}, "{} is not a NumPy file: it does not start with \\x93NUMPY", name);
  const auto next = [&](std::size_t count) {
    if (bytes.size() < count) fail({}, "{} is cut off in its header", name);
    return std::exchange(bytes, bytes.substr(count)).substr(0, count);
  };
  const auto next_byte = [&]() -> std::size_t { return static_cast<unsigned char>(next(1)[0]); };
  next(npy_magic.size());
  const std::size_t major = next_byte();
  const std::size_t minor = next_byte();
  if (major < 1 || major > 3 || minor != 0)
    fail({}, "{} has version {}.{} of NumPy's format; only 1.0, 2.0 and 3.0 are known", name, major, minor);
  std::size_t length = 0;
  for (unsigned shift = 0; shift < (major == 1 ? 16U : 32U); shift += 8) length |= next_byte() << shift;

  const std::string_view text = next(length);
  tao::pegtl::memory_input<tao::pegtl::tracking_mode::lazy> input(text.data(), text.size(), "");
  dictionary::Found found;
  const bool is_whole = tao::pegtl::parse<dictionary::Whole, dictionary::Action>(input, found);
  if (found.has_fields)
    fail({}, "{} holds records with named fields (a structured dtype); save a plain array, or a .csv", name);
  if (!is_whole || !found.description || !found.is_fortran_order || !found.shape) {
    fail({},
         "{} has a malformed header: it should give a 'descr', a 'fortran_order' and a 'shape' of whole "
         "numbers",
         name);
  }
  if (constexpr std::size_t most = 64; found.shape->size() > most)
    fail({}, "{} has a malformed header: its shape has more than {} dimensions", name, most);
  return {described_type(*found.description, name), *found.is_fortran_order, *found.shape};
}

std::string npy_header(Cell cell, const Shape& shape) {
  constexpr std::size_t before_text = 10;
  constexpr std::size_t alignment = 64;
  const NpyType type = NpyType::of(cell);
  std::string text =
      fmt::format("{{'descr': '{}{}{}', 'fortran_order': False, 'shape': {}, }}",
                  type.width == 1 ? '|' : native_order, type.kind, type.width, shape_text(shape));
  text.append(alignment - 1 - (before_text + text.size()) % alignment, ' ') += '\n';
  const std::string version_and_length{1, 0, static_cast<char>(text.size() % 256),
                                       static_cast<char>(text.size() / 256)};
  return std::string(npy_magic) + version_and_length + text;
}

}  // namespace rewrite::data
