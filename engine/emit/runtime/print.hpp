#ifndef REWRITE_RUNTIME_PRINT
#define REWRITE_RUNTIME_PRINT

#include <cstdio>
#include <type_traits>

#include "base.hpp"

namespace rewrite::runtime {

template <class T>
void write(const T& value);

template <class Tensor>
void write_rows(const Tensor& tensor, int dimension, Int& next) {
  std::putchar('[');
  for (Int i = 0; i < tensor.size(dimension); ++i) {
    if (i > 0) write(", ");
    if (dimension + 1 < Tensor::rank) {
      write_rows(tensor, dimension + 1, next);
    } else {
      write(tensor[next++]);
    }
  }
  std::putchar(']');
}

// Types are told apart by their members, so that this needs none that the program does not use.
template <class T>
void write(const T& value) {
  if constexpr (std::is_array_v<T>) {
    std::fwrite(value, 1, sizeof value - 1, stdout);
  } else if constexpr (std::is_integral_v<T>) {
    std::printf("%lld", static_cast<long long>(value));
  } else if constexpr (std::is_floating_point_v<T>) {
    value == value ? void(std::printf("%g", double(value))) : write("nan");
  } else if constexpr (requires { value.residue; }) {
    std::printf("%llu", static_cast<unsigned long long>(value.residue));
  } else if constexpr (requires { value.present; }) {
    value.present ? write(value.value) : write("missing");
  } else if constexpr (requires { T::rank; }) {
    Int next = 0;
    T::rank == 0 ? write(value[0]) : write_rows(value, 0, next);
  } else if constexpr (requires { T::arity; }) {
    int count = 0;
    value.each([&](const auto& component) {
      if (count++ > 0) write(",");
      write(component);
    });
  } else if constexpr (requires { value.substr(0); }) {
    for (const char byte : value) std::putchar(byte);
  }
}

template <class... T>
Int print(const T&... values) {
  (write(values), ...);
  return 0;
}

}  // namespace rewrite::runtime

#endif
