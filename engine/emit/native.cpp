#include "emit/native.hpp"

#include <unistd.h>

#include <cstring>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <sstream>

#include "emit/process.hpp"
#include "support/error.hpp"

namespace rewrite {
namespace {

class ScratchFolder {
 public:
  ScratchFolder() {
    std::error_code error;
    std::string name = (std::filesystem::temp_directory_path(error) / "rewrite-XXXXXX").string();
    if (error || mkdtemp(name.data()) == nullptr) {
      fail({}, "cannot make a temporary folder: {}", error ? error.message() : std::strerror(errno));
    }
    path = name;
  }
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  std::filesystem::path path;
};

// CXX may hold options or a launcher, as it may for make.
std::vector<std::string> compiler() {
  const char* chosen = std::getenv("CXX");
  if (chosen != nullptr && access(chosen, X_OK) == 0) return {chosen};
  std::istringstream text(chosen != nullptr ? chosen : "");
  std::vector<std::string> words{std::istream_iterator<std::string>(text), {}};
  return words.empty() ? std::vector<std::string>{"c++"} : words;
}

// Gives the path of the program.
std::string build(const std::string& source, bool parallel, const Launcher& launcher,
                  const ScratchFolder& folder) {
  const std::string file = folder.path / "main.cpp";
  std::string program = folder.path / "main";
  if (!(std::ofstream(file) << source << std::flush))
    fail({}, "cannot write {}: {}", file, std::strerror(errno));

  std::vector<std::string> command = compiler();
  command.insert(command.end(), {"-std=c++20", "-O2", "-iquote", ".", file, "-o", program});
  if (parallel) command.emplace_back("-fopenmp");
  if (launcher.run(command, "the C++ compiler") != 0) fail({}, "the C++ compiler, `{}`, failed", command[0]);
  return program;
}

}  // namespace

int run_native(const std::string& source, bool parallel, const std::function<void(int)>& converse) {
  const Launcher launcher;
  const ScratchFolder folder;
  const std::string program = build(source, parallel, launcher, folder);
  std::fflush(stdout);
  return launcher.run({program}, "the compiled program", converse);
}

std::optional<std::string> output_of_native(const std::string& source, int cpu_seconds) {
  const Launcher launcher;
  const ScratchFolder folder;
  const std::string program = build(source, false, launcher, folder);
  const std::string path = folder.path / "output";
  const std::string script =
      R"(exec 2>/dev/null; ulimit -c 0; ulimit -t "$2"; "$0" </dev/null >"$1" || exit 1)";
  if (launcher.run({"/bin/sh", "-c", script, program, path, std::to_string(cpu_seconds)}, "the shell") != 0)
    return std::nullopt;
  std::ifstream written(path);
  return std::string(std::istreambuf_iterator<char>(written), {});
}

}  // namespace rewrite
