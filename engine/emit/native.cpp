#include "emit/native.hpp"

#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <sstream>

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

std::atomic<pid_t> running_child = 0;
std::atomic<int> received_signal = 0;

// While it lives, a signal to stop goes to the child. This process takes it after it has cleaned up.
class ForwardedSignals {
 public:
  ForwardedSignals() {
    for (std::size_t i = 0; i < signals.size(); ++i) {
      previous_[i] = std::signal(signals[i], [](int signal) {
        received_signal = signal;
        if (const pid_t child = running_child; child > 0) kill(child, signal);
      });
    }
  }
  ~ForwardedSignals() {
    for (std::size_t i = 0; i < signals.size(); ++i) std::signal(signals[i], previous_[i]);
    if (const int signal = received_signal.exchange(0)) std::raise(signal);
  }
  ForwardedSignals(const ForwardedSignals&) = delete;
  ForwardedSignals& operator=(const ForwardedSignals&) = delete;

 private:
  static constexpr std::array signals{SIGINT, SIGTERM, SIGHUP};
  std::array<void (*)(int), signals.size()> previous_{};
};

// Gives the exit status.
int run(std::vector<std::string> words, std::string_view what) {
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  pid_t child = 0;
  if (const int error = posix_spawnp(&child, arguments[0], nullptr, nullptr, arguments.data(), environ)) {
    fail({}, "cannot run {}, `{}`: {}", what, words[0], std::strerror(error));
  }
  running_child = child;
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  running_child = 0;
  if (WIFSIGNALED(status)) fail({}, "{} was ended by a signal: {}", what, strsignal(WTERMSIG(status)));
  return WEXITSTATUS(status);
}

// CXX may hold options or a launcher, as it may for make.
std::vector<std::string> compiler() {
  const char* chosen = std::getenv("CXX");
  if (chosen != nullptr && access(chosen, X_OK) == 0) return {chosen};
  std::istringstream text(chosen != nullptr ? chosen : "");
  std::vector<std::string> words{std::istream_iterator<std::string>(text), {}};
  return words.empty() ? std::vector<std::string>{"c++"} : words;
}

// So that the program can recurse as deeply as the interpreter lets it.
void raise_stack_limit() {
  constexpr rlim_t wanted = rlim_t{1} << 30U;
  rlimit limit{};
  if (getrlimit(RLIMIT_STACK, &limit) != 0 || limit.rlim_cur >= wanted) return;
  limit.rlim_cur = std::min(wanted, limit.rlim_max);
  setrlimit(RLIMIT_STACK, &limit);
}

}  // namespace

int run_native(const std::string& source, bool parallel) {
  const ForwardedSignals signals;
  const ScratchFolder folder;
  const std::string file = folder.path / "main.cpp";
  const std::string program = folder.path / "main";
  if (!(std::ofstream(file) << source << std::flush)) fail({}, "cannot write {}", file);

  std::vector<std::string> command = compiler();
  command.insert(command.end(),
                 {"-std=c++20", "-O2", "-ffp-contract=off", "-iquote", ".", file, "-o", program});
  if (parallel) command.emplace_back("-fopenmp");
  raise_stack_limit();
  if (run(command, "the C++ compiler") != 0) fail({}, "the C++ compiler, `{}`, failed", command[0]);
  std::fflush(stdout);
  return run({program}, "the compiled program");
}

}  // namespace rewrite
