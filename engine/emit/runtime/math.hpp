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

// Not templates: for each call of one, g++ takes time in proportion to the variables in scope.
// clang-format off
inline double exp(double x) { return std::exp(unknown(x)); }
inline double log(double x) { return std::log(unknown(x)); }
inline double sin(double x) { return std::sin(unknown(x)); }
inline double cos(double x) { return std::cos(unknown(x)); }
inline double cosh(double x) { return std::cosh(unknown(x)); }
inline double tanh(double x) { return std::tanh(unknown(x)); }
inline double erf(double x) { return std::erf(unknown(x)); }
inline double expm1(double x) { return std::expm1(unknown(x)); }
inline double log1p(double x) { return std::log1p(unknown(x)); }
inline double tan(double x) { return std::tan(unknown(x)); }
inline double atan2(double y, double x) { return std::atan2(unknown(y), unknown(x)); }
inline double real_pow(double x, double y) { return std::pow(unknown(x), unknown(y)); }
inline double pow(double x, Int n) { return real_pow(x, double(n)); }
inline float exp(float x) { return std::exp(unknown(x)); }
inline float log(float x) { return std::log(unknown(x)); }
inline float sin(float x) { return std::sin(unknown(x)); }
inline float cos(float x) { return std::cos(unknown(x)); }
inline float cosh(float x) { return std::cosh(unknown(x)); }
inline float tanh(float x) { return std::tanh(unknown(x)); }
inline float erf(float x) { return std::erf(unknown(x)); }
inline float expm1(float x) { return std::expm1(unknown(x)); }
inline float log1p(float x) { return std::log1p(unknown(x)); }
inline float tan(float x) { return std::tan(unknown(x)); }
inline float atan2(float y, float x) { return std::atan2(unknown(y), unknown(x)); }
inline float real_pow(float x, float y) { return float(real_pow(double(x), double(y))); }
inline float pow(float x, Int n) { return float(pow(double(x), n)); }
// std::lgamma writes the sign to a global, which two threads must not do at once.
inline double lgamma(double x) { int sign; return ::lgamma_r(unknown(x), &sign); }
inline float lgamma(float x) { int sign; return ::lgammaf_r(unknown(x), &sign); }
// clang-format on

}  // namespace rewrite::runtime

#endif
