#ifndef REWRITE_RUNTIME_SHOW
#define REWRITE_RUNTIME_SHOW

#include <charconv>
#include <cstdlib>
#include <initializer_list>

#include "print.hpp"

// Writes a value as an expression that reads back.
namespace rewrite::runtime {

// What the text needs to know of a type.
struct Layout {
  const char* dummy;
  std::initializer_list<Layout> parts;
};

template <class T>
void show(const T& value, const Layout& layout);

template <class T>
void show_float(T value) {
  if (value - value != 0)
    return void(std::fputs(value != value ? "$nan" : value > 0 ? "$inf" : "-$inf", stdout));
  char text[64] = {};
  char* end = std::to_chars(text, text + 63, value, std::chars_format::scientific).ptr;
  if (T(std::atof(text)) != value) return show_float(double(value));
  char* letter = end;
  while (*letter != 'e') --letter;
  const int exponent = std::atoi(letter + 1);
  if (exponent < -4 || exponent >= 16) return void(std::fputs(text, stdout));

  const char* digit = text;
  if (*digit == '-') std::putchar(*digit++);
  for (int place = exponent < 0 ? 0 : exponent; place >= -1 || digit < letter; --place) {
    if (*digit == '.') ++digit;
    if (place == -1) std::putchar('.');
    std::putchar(place <= exponent && digit < letter ? *digit++ : '0');
  }
}

template <class String>
void show_string(const String& text) {
  write("\"");
  for (const char byte : text) {
    const char letter = byte == '\n' ? 'n' : byte == '\t' ? 't' : byte == '\r' ? 'r' : byte;
    if (letter != byte || byte == '"' || byte == '\\') {
      std::printf("\\%c", letter);
    } else {
      std::printf(static_cast<unsigned char>(byte) < ' ' || byte == 127 ? "\\x%02x" : "%c", byte);
    }
  }
  write("\"");
}

template <class Tensor, class Iterator>
void show_rows(const Tensor& tensor, int axis, Iterator& next, const Layout& element) {
  if (axis == Tensor::rank) return show(*next++, element);
  write("[");
  for (Int i = 0; i < tensor.size(axis); ++i) {
    if (i > 0) write(" ");
    show_rows(tensor, axis + 1, next, element);
  }
  write("]");
}

template <class Tensor>
void show_elements(const Tensor& tensor, const Layout& element) {
  write("(Vec_init");
  for (const auto& each : tensor) {
    write(" ");
    show(each, element);
  }
  write(")");
}

template <class Tensor>
void show_tensor(const Tensor& tensor, const Layout& layout) {
  const Layout& element = *layout.parts.begin();
  auto next = tensor.begin();
  const bool is_empty = next == tensor.end();
  if (Tensor::rank == 1)
    return is_empty ? void(std::fputs(layout.dummy, stdout)) : show_elements(tensor, element);
  const bool is_constant = is_empty || Tensor::rank == 0;
  // The brackets of an element would read as further dimensions.
  constexpr bool holds_matrices = requires { requires std::remove_cvref_t<decltype(*next)>::rank > 1; };
  if (!is_constant && !holds_matrices) return show_rows(tensor, 0, next, element);

  is_constant ? write("(constVec (tuple") : write("($reshape (tuple");
  for (int axis = 0; axis < Tensor::rank; ++axis) print(" ", tensor.size(axis));
  write(") ");
  if (is_empty) {
    std::fputs(element.dummy, stdout);
  } else {
    is_constant ? show(*next, element) : show_elements(tensor, element);
  }
  write(")");
}

template <class T>
void show(const T& value, const Layout& layout) {
  if constexpr (std::is_same_v<T, bool>) {
    value ? write("true") : write("false");
  } else if constexpr (std::is_integral_v<T>) {
    write(value);
  } else if constexpr (std::is_floating_point_v<T>) {
    show_float(value);
  } else if constexpr (requires { value.residue; }) {
    print("(felt ", Int(value.residue >> 63 != 0 ? value.residue - T::modulus : value.residue), ")");
  } else if constexpr (requires { value.present; }) {
    if (!value.present) return void(std::fputs(layout.dummy, stdout));
    write("(some ");
    show(value.value, *layout.parts.begin());
    write(")");
  } else if constexpr (requires { T::rank; }) {
    show_tensor(value, layout);
  } else if constexpr (requires { T::arity; }) {
    write("(tuple");
    const Layout* part = layout.parts.begin();
    value.each([&](const auto& component) {
      write(" ");
      show(component, *part++);
    });
    write(")");
  } else if constexpr (requires { value.substr(0); }) {
    show_string(value);
  } else {
    std::fputs(layout.dummy, stdout);
  }
}

}  // namespace rewrite::runtime

#endif
