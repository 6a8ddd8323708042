#include "datum.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <sstream>

namespace rewrite::reference {
namespace {

using Kind = Datum::Kind;

Datum with_items(Datum datum, Data items) {
  datum.shared_items = std::make_shared<const Data>(std::move(items));
  return datum;
}

std::string printed_rows(std::span<const Datum> elements, std::span<const std::int64_t> extents) {
  if (extents.empty()) return printed(elements[0]);
  std::string text;
  for (std::int64_t row = 0; row < extents[0]; ++row) {
    const std::size_t length = elements.size() / extents[0];
    text += (row > 0 ? ", " : "") + printed_rows(elements.subspan(row * length, length), extents.subspan(1));
  }
  return "[" + text + "]";
}

}  // namespace

const Data& Datum::items() const {
  static const Data none;
  return shared_items ? *shared_items : none;
}

Datum integer(std::int64_t value) { return {Kind::Integer, value}; }
Datum floating(double value) { return {.kind = Kind::Float, .real = value}; }
Datum boolean(bool value) { return {Kind::Bool, value ? 1 : 0}; }
Datum felt(std::uint64_t value) { return {Kind::Felt, static_cast<std::int64_t>(value)}; }
Datum string(std::string text) { return {.kind = Kind::String, .text = std::move(text)}; }
Datum tuple(Data components) { return with_items({Kind::Tuple}, std::move(components)); }
Datum argument_of(Data operands) { return operands.size() == 1 ? operands[0] : tuple(std::move(operands)); }

Datum tensor(Extents extents, Data elements, const Datum& blank_element) {
  return with_items({.kind = Kind::Tensor,
                     .extents = std::move(extents),
                     .element = std::make_shared<Datum>(blank_element)},
                    std::move(elements));
}

Datum vector(Data elements, const Datum& blank_element) {
  const std::int64_t size = std::ssize(elements);
  return tensor({size}, std::move(elements), blank_element);
}

Datum some(const Datum& value) { return with_items(missing(blank(value)), {value}); }

Datum missing(const Datum& blank_element) {
  return {.kind = Kind::Optional, .element = std::make_shared<Datum>(blank_element)};
}

Datum function(Callable call) {
  return {.kind = Kind::Function, .call = std::make_shared<Callable>(std::move(call))};
}

Datum blank(const Datum& value) { return made_up(value, 0); }

Datum made_up(const Datum& blank, int variant) {
  Data items;
  switch (blank.kind) {
    case Kind::Integer:
    case Kind::Felt: return {blank.kind, variant};
    case Kind::Float: return floating(1.5 * variant);
    case Kind::Bool: return boolean(variant % 2 == 1);
    case Kind::String: return string(std::string(variant, 'x'));
    case Kind::Optional:
      return variant == 0 ? missing(*blank.element) : some(made_up(*blank.element, variant));
    case Kind::Tuple:
      for (const Datum& component : blank.items()) items.push_back(made_up(component, variant));
      return tuple(items);
    case Kind::Tensor:
      if (variant > 0)
        items.assign(std::lround(std::pow(variant, blank.extents.size())), made_up(*blank.element, variant));
      return tensor(Extents(blank.extents.size(), variant), items, *blank.element);
    default: return blank;
  }
}

bool equal(const Datum& first, const Datum& second) {
  return first.whole == second.whole && first.real == second.real && first.text == second.text &&
         first.extents == second.extents && std::ranges::equal(first.items(), second.items(), equal);
}

std::string printed(const Datum& value) {
  std::ostringstream text;
  switch (value.kind) {
    case Kind::Float:
      if (std::isnan(value.real)) return "nan";
      text << value.real;  // as %g
      return text.str();
    case Kind::Felt: return std::to_string(static_cast<std::uint64_t>(value.whole));
    case Kind::String: return value.text;
    case Kind::Optional: return value.items().empty() ? "missing" : printed(value[0]);
    case Kind::Tensor: return printed_rows(value.items(), value.extents);
    case Kind::Tuple:
      for (std::size_t i = 0; i < value.items().size(); ++i) text << (i > 0 ? "," : "") << printed(value[i]);
      return text.str();
    default: return std::to_string(value.whole);
  }
}

}  // namespace rewrite::reference
