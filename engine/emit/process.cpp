#include "emit/process.hpp"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <atomic>
#include <boost/version.hpp>
#include <cstring>
#include <optional>

#define BOOST_PROCESS_USE_STD_FS
#if BOOST_VERSION >= 108600
#define BOOST_PROCESS_VERSION 1
#include <boost/process/v1/args.hpp>
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/env.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/search_path.hpp>
#else
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/env.hpp>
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

// Only the far end is inherited.
struct SocketPair {
  SocketPair() {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
      fail({}, "cannot make a socket: {}", std::strerror(errno));
    near = ends[0];
    far = ends[1];
    fcntl(far, F_SETFD, 0);
  }
  ~SocketPair() {
    close(near);
    close_far();
  }
  SocketPair(const SocketPair&) = delete;
  SocketPair& operator=(const SocketPair&) = delete;

  void close_far() {
    if (far >= 0) close(std::exchange(far, -1));
  }

  int near;
  int far;
};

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
  running_child = 0;
  for (std::size_t i = 0; i < signals.size(); ++i) sigaction(signals[i], &previous_[i], nullptr);
  if (const int signal = received_signal.exchange(0)) std::raise(signal);
}

int Launcher::run(const std::vector<std::string>& words, std::string_view what,
                  const std::function<void(int)>& converse) const {
  namespace process = boost::process;
  const std::string program =
      words[0].find('/') != std::string::npos ? words[0] : process::search_path(words[0]).string();
  std::optional<SocketPair> channel;
  process::environment environment = boost::this_process::environment();
  if (converse) environment["REWRITE_CHANNEL"] = std::to_string(channel.emplace().far);
  std::error_code error;
  process::child child(process::exe = program, process::args = std::vector(words.begin() + 1, words.end()),
                       environment, error);
  running_child = child.id();
  if (channel && !error) {
    channel->close_far();  // so that the near end sees the program end
    converse(channel->near);
  }
  if (!error) child.wait(error);
  running_child = 0;
  if (error) fail({}, "cannot run {}, `{}`: {}", what, words[0], error.message());
  const int status = child.native_exit_code();
  if (WIFSIGNALED(status)) fail({}, "{} was ended by a signal: {}", what, strsignal(WTERMSIG(status)));
  return WEXITSTATUS(status);
}

}  // namespace rewrite
