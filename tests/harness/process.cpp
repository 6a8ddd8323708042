#include "harness/process.hpp"

#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace rewrite::testing {

namespace fs = std::filesystem;

fs::path source_directory() { return REWRITE_SOURCE_DIR; }

fs::path build_directory() { return fs::read_symlink("/proc/self/exe").parent_path().parent_path(); }

std::string read_text(const fs::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

void write_text(const fs::path& path, const std::string& text) {
  fs::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << text;
}

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);)
    lines.push_back(line.erase(line.find_last_not_of(' ') + 1));
  return lines;
}

Scratch::Scratch() {
  std::string pattern = fs::temp_directory_path() / "rewrite-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  path = pattern;
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(path, ignored);
}

Finished shell(const std::string& command, const fs::path& directory) {
  const Scratch streams;
  const std::string line = "cd " + quote(directory) + " && PATH=" + quote(build_directory()) +
                           ":\"$PATH\" timeout 600 bash -c " + quote(command) + " </dev/null >" +
                           quote(streams.path / "1") + " 2>" + quote(streams.path / "2");
  const int status = std::system(line.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_text(streams.path / "1"),
          read_text(streams.path / "2")};
}

std::string quote(const std::string& text) {
  std::string word = "'";
  for (const char byte : text) word += byte == '\'' ? std::string("'\\''") : std::string(1, byte);
  return word + "'";
}

}  // namespace rewrite::testing
