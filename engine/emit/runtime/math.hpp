#ifndef REWRITE_RUNTIME_MATH
#define REWRITE_RUNTIME_MATH

#include <cmath>

#include "base.hpp"

namespace rewrite::runtime {

// A compiler that knows an operand computes the function itself, and may round otherwise than libm does.
template <class T>
T unknown(T x) {
  const volatile T hidden = x;
  return hidden;
}

// clang-format off
template <class T> T exp(T x) { return std::exp(unknown(x)); }
template <class T> T log(T x) { return std::log(unknown(x)); }
template <class T> T sin(T x) { return std::sin(unknown(x)); }
template <class T> T cos(T x) { return std::cos(unknown(x)); }
template <class T> T cosh(T x) { return std::cosh(unknown(x)); }
template <class T> T tanh(T x) { return std::tanh(unknown(x)); }
template <class T> T erf(T x) { return std::erf(unknown(x)); }
template <class T> T lgamma(T x) { return std::lgamma(unknown(x)); }
template <class T> T pow(T x, Int n) { return T(std::pow(unknown(double(x)), unknown(double(n)))); }
// clang-format on

}  // namespace rewrite::runtime

#endif
