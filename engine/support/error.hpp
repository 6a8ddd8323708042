#pragma once

#include <fmt/format.h>

#include <exception>
#include <string>
#include <string_view>
#include <vector>

#include "support/source.hpp"

namespace rewrite {

struct Note {
  Position position;
  std::string message;
};

// One thing that is wrong with the user's input.
struct Problem {
  Position position;
  std::string message;
  std::vector<Note> notes;
  bool is_warning = false;
};

// Thrown for bad input. A stage that can go on collects its problems and throws them together.
class Error : public std::exception {
 public:
  explicit Error(std::vector<Problem> all) : problems(std::move(all)) {}
  Error(Position position, std::string message, std::vector<Note> notes = {})
      : problems{{position, std::move(message), std::move(notes)}} {}
  const char* what() const noexcept override { return problems.front().message.c_str(); }

  std::vector<Problem> problems;
};

template <class... Arguments>
[[noreturn]] void fail(Position position, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  throw Error(position, fmt::format(format, std::forward<Arguments>(arguments)...));
}

// "; did you mean `sum`?" for the candidate that `name` most likely misspells, or "".
std::string suggest(std::string_view name, const std::vector<std::string_view>& candidates);
// The same, or else "; expected one of: ..." with all of them.
std::string suggest_or_list(std::string_view name, const std::vector<std::string_view>& candidates);

}  // namespace rewrite
