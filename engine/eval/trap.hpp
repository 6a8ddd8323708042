#pragma once

#include <exception>
#include <string>
#include <vector>

#include "support/error.hpp"

namespace rewrite {

// The running program failed. It is reported as `file:line:column: error: message`, with exit status 3.
class Trap : public std::exception {
 public:
  Trap(Position at, std::string text) : position(at), message(std::move(text)) {}
  const char* what() const noexcept override { return message.c_str(); }

  Position position;  // inside the library, that of the nearest call from outside it
  std::string message;
  std::vector<Note> calls;  // that led to it, innermost first; see InterpreterOptions::traces_calls
};

// A tensor that this machine could never hold. It stops a run as a trap does, but its exit status is 1.
class TooLarge : public Trap {
 public:
  explicit TooLarge(Position at) : Trap(at, "out of memory") {}
};

}  // namespace rewrite
