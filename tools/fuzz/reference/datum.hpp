#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace rewrite::reference {

struct Datum;
using Data = std::vector<Datum>;
using Extents = std::vector<std::int64_t>;
using Callable = std::function<Datum(const Datum&)>;

constexpr std::uint64_t felt_modulus = 0xFFFF'FFFF'0000'0001;

// A value that knows its type. A type is in turn represented by its dummy, here called its blank.
struct Datum {
  enum class Kind : std::uint8_t {
    Integer,
    Float,
    Bool,
    Felt,
    String,
    Tuple,
    Tensor,
    Optional,
    Function,
    Jump
  };

  Kind kind = Kind::Integer;
  std::int64_t whole = 0;  // an Integer, a Bool, the bits of a Felt, or the label of a Jump
  double real = 0;
  std::string text;
  std::shared_ptr<const Data> shared_items;  // an Optional has none or one; a Jump has its argument
  Extents extents;
  std::shared_ptr<const Datum> element;  // the blank of what a Tensor or an Optional holds
  std::shared_ptr<const Callable> call;
  // Of a Float, while a derivative is taken.
  bool varies = false;
  double slope = 0;
  double bend = 0;

  bool is(Kind wanted) const { return kind == wanted; }
  const Data& items() const;
  const Datum& operator[](std::size_t index) const { return items().at(index); }
};

Datum integer(std::int64_t value);
Datum floating(double value);
Datum boolean(bool value);
Datum felt(std::uint64_t value);
Datum string(std::string text);
Datum tuple(Data components);
// The one argument that operands stand for.
Datum argument_of(Data operands);
Datum tensor(Extents extents, Data elements, const Datum& blank_element);
Datum vector(Data elements, const Datum& blank_element);
Datum some(const Datum& value);
Datum missing(const Datum& blank_element);
Datum function(Callable call);

// The dummy of the value's type. A function stays as it is.
Datum blank(const Datum& value);
// Another value of that type for each variant.
Datum made_up(const Datum& blank, int variant);

// What `eq` computes.
bool equal(const Datum& first, const Datum& second);
// What `print` writes for one operand.
std::string printed(const Datum& value);

}  // namespace rewrite::reference
