#include "emit/process.hpp"

#include <atomic>
#include <boost/version.hpp>
#include <cstring>

#define BOOST_PROCESS_USE_STD_FS
#if BOOST_VERSION >= 108600
#define BOOST_PROCESS_VERSION 1
#include <boost/process/v1/args.hpp>
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/search_path.hpp>
#else
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/search_path.hpp>
#endif

#include "support/error.hpp"

namespace rewrite {
namespace {

std::atomic<pid_t> running_child = 0;
std::atomic<int> received_signal = 0;

void forward_signal(int signal) {
  received_signal = signal;
  if (const pid_t child = running_child; child > 0) kill(child, signal);
}

}  // namespace

Launcher::Launcher() {
  for (std::size_t i = 0; i < signals.size(); ++i) {
    sigaction(signals[i], nullptr, &previous_[i]);
    // Where SIGCHLD is ignored or handled, a child's status is gone before we can ask for it.
    if (signals[i] == SIGCHLD) {
      std::signal(SIGCHLD, SIG_DFL);
    } else if (previous_[i].sa_handler != SIG_IGN) {
      std::signal(signals[i], forward_signal);
    }
  }
}

Launcher::~Launcher() {
  for (std::size_t i = 0; i < signals.size(); ++i) sigaction(signals[i], &previous_[i], nullptr);
  if (const int signal = received_signal.exchange(0)) std::raise(signal);
}

int Launcher::run(const std::vector<std::string>& words, std::string_view what) const {
  namespace process = boost::process;
  const std::string program =
      words[0].find('/') != std::string::npos ? words[0] : process::search_path(words[0]).string();
  std::error_code error;
  process::child child(process::exe = program, process::args = std::vector(words.begin() + 1, words.end()),
                       error);
  running_child = child.id();
  if (!error) child.wait(error);
  running_child = 0;
  if (error) fail({}, "cannot run {}, `{}`: {}", what, words[0], error.message());
  const int status = child.native_exit_code();
  if (WIFSIGNALED(status)) fail({}, "{} was ended by a signal: {}", what, strsignal(WTERMSIG(status)));
  return WEXITSTATUS(status);
}

}  // namespace rewrite
