#pragma once

#include <array>
#include <csignal>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace rewrite {

// Runs other programs. While it lives, a signal to stop goes to the one that is running, and this process
// takes the signal afterwards, so that what was made in between can be cleaned up.
class Launcher {
 public:
  Launcher();
  ~Launcher();
  Launcher(const Launcher&) = delete;
  Launcher& operator=(const Launcher&) = delete;

  // Gives the exit status. If there is none, it throws an Error that calls the program `what`.
  // With `converse`, the program finds the number of a socket in REWRITE_CHANNEL, and that is called
  // meanwhile with the other end.
  int run(const std::vector<std::string>& words, std::string_view what,
          const std::function<void(int socket)>& converse = {}) const;

 private:
  static constexpr std::array signals{SIGINT, SIGTERM, SIGHUP, SIGCHLD};
  std::array<struct sigaction, signals.size()> previous_{};
};

}  // namespace rewrite
