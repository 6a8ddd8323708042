#include "command.hpp"

#include <unistd.h>

#include <chrono>
#include <stdexcept>

#include "output.hpp"

namespace rewrite::command {
namespace {

// A line on the terminal that appears once the work has taken a while, and is rewritten in place.
class ProgressLine {
 public:
  void show(std::string_view phrase) {
    if (Clock::now() < next_) return;
    next_ = Clock::now() + std::chrono::milliseconds(100);
    write_stream(stderr, "\r\x1b[K" + std::string(phrase) + "\r");
    is_shown_ = true;
  }
  void clear() const {
    if (is_shown_) write_stream(stderr, "\x1b[K");
  }

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point next_ = Clock::now() + std::chrono::seconds(1);
  bool is_shown_ = false;
};

}  // namespace

int Command::perform() {
  ProgressLine progress;
  if (isatty(STDERR_FILENO) != 0) job.progress = [&](std::string_view phrase) { progress.show(phrase); };
  job.statistics = !statistics_path_.empty();
  try {
    const Result result = execute();
    progress.clear();
    // What a program printed before it trapped comes first.
    flush_standard_output();
    for (const Diagnostic& diagnostic : result.diagnostics) write_stream(stderr, diagnostic.rendered);
    write_results(result);
    return static_cast<int>(result.status);
  } catch (const std::runtime_error& error) {
    write_stream(stderr, std::string("rewrite: error: ") + error.what() + "\n");
    return static_cast<int>(Status::Failure);
  }
}

void Command::write_results(const Result& result) const {
  for (const std::string& path : {output_path, depfile_path, statistics_path_})
    refuse_to_overwrite_input(path, result.files);
  // The page of a run that trapped is still a result.
  const bool has_result = result || (result.status == Status::Trapped && !result.text.empty());
  if (has_result || output_path.empty()) write_file(output_path, result.text);
  if (result && !depfile_path.empty()) write_file(depfile_path, dependency_rule(output_path, result.files));
  if (job.statistics) write_file(statistics_path_, result.statistics);
  flush_standard_output();
}

}  // namespace rewrite::command
