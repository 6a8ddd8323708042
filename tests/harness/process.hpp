#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace rewrite::testing {

std::filesystem::path source_directory();
// It holds the command, `rewrite`.
std::filesystem::path build_directory();

std::string read_text(const std::filesystem::path& path);
void write_text(const std::filesystem::path& path, const std::string& text);
std::vector<std::string> lines_of(const std::string& text);

// A temporary directory, removed with all that it holds.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  std::filesystem::path path;
};

struct Finished {
  int status = 0;
  std::string output;
  std::string errors;
};

// Runs a bash command in the directory, with the built `rewrite` on its PATH.
Finished shell(const std::string& command, const std::filesystem::path& directory);

// As one word of a command.
std::string quote(const std::string& text);

}  // namespace rewrite::testing
