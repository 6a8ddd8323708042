#pragma once

#include <sys/types.h>

#include <list>

#include "lsp/protocol.hpp"

namespace rewrite::lsp {

// Note [Forked tasks]
// The server holds texts and never runs the engine. Each task runs in a fork of it, and sends JSON back
// through a pipe. So work is abandoned at any point by a signal, a task that runs out of memory or stack ends
// only itself, and the symbols and types that half-typed text gives rise to, which last as long as a process,
// go with it.
struct Task {
  // A few tasks of each lane run at once, and none waits for those of another.
  enum class Lane : std::uint8_t { Diagnosis, Request, Optimisation, Background };
  using Send = std::function<void(const Json&)>;

  Lane lane;
  std::function<void(const Send&)> work;  // in the fork, which may be made later
  std::function<void(Json&)> on_message;
  std::function<void()> on_end;  // however it ended, unless it was cancelled
};

class Workers {
 public:
  using Id = std::uint64_t;  // never 0

  Workers() = default;
  ~Workers() { cancel_all(); }
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;

  Id add(Task task);
  // Does nothing to a task that has ended.
  void cancel(Id id);
  void cancel_all();
  bool has_urgent_work() const;

  // Starts what can start, waits for the descriptor or a task, and passes on what the tasks have sent. Says
  // whether the descriptor can be read. A negative descriptor is none, and a negative time has no end.
  bool wait(int descriptor, int milliseconds);

 private:
  struct Worker {
    Id id;
    Task task;
    pid_t process = 0;
    int pipe = -1;
    std::string received;
    bool is_over = false;
  };

  void start_waiting();
  void start(Worker& worker);
  void receive(Worker& worker);
  void stop(Worker& worker);

  std::list<Worker> workers_;
  std::vector<pid_t> stopped_;  // and not yet reaped
  Id last_id_ = 0;
};

}  // namespace rewrite::lsp
