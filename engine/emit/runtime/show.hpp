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

template <class Tensor>
void show_elements(const Tensor& tensor, const Layout& vector) {
  if (tensor.size() == 0) return void(std::fputs(vector.dummy, stdout));
  write("(Vec_init");
  for (const auto& element : tensor) {
    write(" ");
    show(element, *vector.parts.begin());
  }
  write(")");
}

template <class Tensor>
void show_tensor(const Tensor& tensor, const Layout& vector) {
  if (Tensor::rank == 1) return show_elements(tensor, vector);
  if (Tensor::rank == 0) {
    write("(build (tuple) (lam () ");
    show(tensor[0], *vector.parts.begin());
    return write("))");
  }
  write("(let (elements ");
  show_elements(tensor, vector);
  write(") (build (tuple");
  for (int d = 0; d < Tensor::rank; ++d) print(" ", tensor.size(d));
  write(") (lam (");
  for (int d = 1; d <= Tensor::rank; ++d) d == 1 ? print("(i1 : Integer)") : print(" (i", d, " : Integer)");
  write(") (index ");
  for (int d = 1; d < Tensor::rank; ++d) write("(add (mul ");
  write("i1");
  for (int d = 1; d < Tensor::rank; ++d) print(" ", tensor.size(d), ") i", d + 1, ")");
  write(" elements))))");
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
