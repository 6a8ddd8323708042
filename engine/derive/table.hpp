#pragma once

#include "front/program.hpp"

namespace rewrite::derive {

enum class Mode : std::uint8_t { Forward, Reverse };

// What is declared about the derivative of a function: by the program, or in the library's table.
struct Entry {
  enum class Kind : std::uint8_t {
    None,
    Own,         // is called, with the types of `Tangent`
    Library,     // is inlined, with inner tangents
    Transposed,  // likewise, but it is the reverse of a function of scalars, and serves forwards
  };

  Kind kind = Kind::None;
  Function* function = nullptr;

  explicit operator bool() const { return kind != Kind::None; }
};

// Such a function's reverse entry is a row of slopes, each times the weight.
inline bool is_of_scalars(const Function& function) {
  return !function.argument.holds_tensor() && function.result == Type::floating();
}

class Table {
 public:
  Table(Program& program, Mode mode) : program_(program), mode_(mode) {}

  Entry entry(const Function& function);
  // The same for a call that cannot do without, or else an Error.
  Entry required(const Function& function, Position at);

 private:
  Entry find(const Function& function);
  Function* own(const Function& function, std::string_view prefix);
  void refuse_misfits(const Function& function, std::string_view prefix, Type tangent) const;
  Function* listed(const Function& function, std::string_view prefix, Type tangent);
  Function* declared(const Function& function, std::string_view prefix, Type tangent, Origin origin);

  Program& program_;
  Mode mode_;
  Map<const Function*, Entry> entries_;
};

}  // namespace rewrite::derive
