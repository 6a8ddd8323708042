#ifndef REWRITE_RUNTIME_PYTHON_NUMBERS
#define REWRITE_RUNTIME_PYTHON_NUMBERS

#include <cmath>
#include <type_traits>

#include "felt.hpp"

// How NumPy holds the language's numbers, and which of its own can stand for them.
namespace rewrite::runtime::python {

template <class T>
concept Number = std::is_arithmetic_v<T> || std::is_same_v<T, Felt>;

template <Number T>
using Stored = std::conditional_t<std::is_same_v<T, Felt>, Unsigned, T>;

// As in a dtype.
template <Number T>
inline constexpr char kind_of = std::is_same_v<T, bool>       ? 'b'
                                : std::is_floating_point_v<T> ? 'f'
                                : std::is_same_v<T, Felt>     ? 'u'
                                                              : 'i';

template <Number T>
inline constexpr const char* name_of = std::is_same_v<T, bool>     ? "bool"
                                       : std::is_same_v<T, float>  ? "float32"
                                       : std::is_same_v<T, double> ? "float64"
                                       : std::is_same_v<T, Felt>   ? "Felt"
                                                                   : "int64";

// A bool may stand for an integer, and that for a float. Any other kind has -1.
constexpr int generality(char kind) {
  return kind == 'b' ? 0 : kind == 'i' || kind == 'u' ? 1 : kind == 'f' ? 2 : -1;
}

// A float may be rounded, as a literal is, but must stay finite. An integer must keep its value.
template <class From, Number To>
bool convert(From from, To& to) {
  if constexpr (std::is_same_v<To, Felt>) {
    return convert(from, to.residue) && to.residue < Felt::modulus;
  } else if constexpr (std::is_floating_point_v<From>) {
    to = To(from);
    return std::isinf(to) == std::isinf(from);
  } else {
    to = To(from);
    return static_cast<long double>(to) == static_cast<long double>(from);  // which holds 64 bits
  }
}

// Whether NumPy's elements are values of T as they stand. It takes any byte but 0 for true.
template <Number T>
bool are_values(const void* elements, Int count) {
  bool all = true;
  if constexpr (std::is_same_v<T, bool>) {
    for (Int i = 0; i < count; ++i) all &= static_cast<const unsigned char*>(elements)[i] <= 1;
  } else if constexpr (std::is_same_v<T, Felt>) {
    for (Int i = 0; i < count; ++i) all &= static_cast<const Unsigned*>(elements)[i] < Felt::modulus;
  }
  return all;
}

}  // namespace rewrite::runtime::python

#endif
