#include "lsp/workers.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "lsp/connection.hpp"

namespace rewrite::lsp {
namespace {

constexpr int lane_width = 2;
constexpr int background_niceness = 10;

[[noreturn]] void work_in_fork(const Task& task, pid_t server, int pipe) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != server) _exit(1);
  // Nothing that it imports or prints may touch the protocol.
  dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  if (task.lane == Task::Lane::Background) setpriority(PRIO_PROCESS, 0, background_niceness);
  try {
    task.work([&](const Json& message) { write_all(pipe, serialise(message) + '\n'); });
  } catch (const std::exception& error) {
    write_all(STDERR_FILENO, std::string("rewrite: error: ") + error.what() + '\n');
  } catch (...) {
    _exit(1);
  }
  _exit(0);
}

}  // namespace

void Workers::cancel_all() {
  for (Worker& worker : workers_) stop(worker);
}

Workers::Id Workers::add(Task task) { return workers_.emplace_back(Worker{++last_id_, std::move(task)}).id; }

void Workers::cancel(Id id) {
  if (const auto found = std::ranges::find(workers_, id, &Worker::id); found != workers_.end()) stop(*found);
}

bool Workers::has_urgent_work() const {
  return std::ranges::any_of(
      workers_, [](const Worker& each) { return !each.is_over && each.task.lane != Task::Lane::Background; });
}

bool Workers::wait(int descriptor, int milliseconds) {
  workers_.remove_if([](const Worker& worker) { return worker.is_over; });
  std::erase_if(stopped_, [](pid_t process) { return waitpid(process, nullptr, WNOHANG) != 0; });
  start_waiting();
  std::vector<pollfd> watched{{descriptor, POLLIN, 0}};
  std::vector<Worker*> running;
  for (Worker& worker : workers_) {
    if (worker.pipe < 0) continue;
    watched.push_back({worker.pipe, POLLIN, 0});
    running.push_back(&worker);
  }
  constexpr int until_reaped = 100;
  const bool has_chores = !stopped_.empty() || running.size() < workers_.size();
  if (poll(watched.data(), watched.size(), milliseconds < 0 && has_chores ? until_reaped : milliseconds) <= 0)
    return false;
  for (std::size_t i = 0; i < running.size(); ++i) {
    if (watched[i + 1].revents != 0 && !running[i]->is_over) receive(*running[i]);
  }
  return watched[0].revents != 0;
}

// In order of arrival, so those that run come before those that wait.
void Workers::start_waiting() {
  std::map<Task::Lane, int> counts;
  for (Worker& worker : workers_) {
    if (!worker.is_over && ++counts[worker.task.lane] <= lane_width && worker.process == 0) start(worker);
  }
}

void Workers::start(Worker& worker) {
  std::array<int, 2> ends{-1, -1};
  const pid_t server = getpid();
  worker.process = pipe(ends.data()) == 0 ? fork() : -1;
  if (worker.process == 0) work_in_fork(worker.task, server, ends[1]);
  close(ends[1]);
  worker.pipe = ends[0];
  worker.task.work = nullptr;  // and with it, its copy of the texts
  if (worker.process > 0) return;
  stop(worker);
  worker.task.on_end();
}

void Workers::receive(Worker& worker) {
  std::string& received = worker.received;
  const std::size_t searched = received.size();
  if (!read_some(worker.pipe, received)) {
    stop(worker);
    worker.task.on_end();
    return;
  }
  std::size_t start = 0;
  for (std::size_t end = received.find('\n', searched); end != std::string::npos && !worker.is_over;
       end = received.find('\n', start)) {
    Json message = Json::parse(received.substr(start, end - start));
    worker.task.on_message(message);
    start = end + 1;
  }
  received.erase(0, start);
}

// It does not wait, since a large process takes a while to end.
void Workers::stop(Worker& worker) {
  if (std::exchange(worker.is_over, true)) return;
  if (worker.pipe >= 0) close(std::exchange(worker.pipe, -1));
  if (worker.process <= 0) return;
  kill(worker.process, SIGKILL);
  stopped_.push_back(worker.process);
}

}  // namespace rewrite::lsp
