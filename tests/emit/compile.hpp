#pragma once

#include <string>

#include "harness/catch.hpp"
#include "harness/process.hpp"
#include "harness/program.hpp"

namespace rewrite::testing {

inline constexpr std::string_view strict = " -std=c++20 -Wall -Wextra -Werror ";

// The header for a program, or with `entry` the C++ program.
inline std::string emitted(const Job& job, std::optional<Entry> entry = std::nullopt) {
  return text_of(emit(job, {.entry = std::move(entry)}));
}

// Compiles main.cpp in the folder, which must give no warning, and runs it.
inline Finished compile_and_run(const Scratch& folder, const std::string& flags = {},
                                const std::string& compiler = "${CXX:-c++}") {
  const Finished compiled = shell(compiler + std::string(strict) + flags + " main.cpp -o main", folder.path);
  INFO(compiled.errors.substr(0, 4000));
  REQUIRE(compiled.status == 0);
  return shell("./main", folder.path);
}

inline Finished compile_and_run(const std::string& source, const std::string& flags = {},
                                const std::string& compiler = "${CXX:-c++}") {
  const Scratch folder;
  write_text(folder.path / "main.cpp", source);
  return compile_and_run(folder, flags, compiler);
}

// The C++ of the program's own functions, without the runtime.
inline std::string code_of(const Job& job) {
  const std::string text = emitted(job);
  return text.substr(text.find("inline namespace"));
}

}  // namespace rewrite::testing
