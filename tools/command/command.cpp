#include "command.hpp"

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <stdexcept>

#include "depfile.hpp"
#include "output.hpp"

namespace rewrite::command {
namespace {

using namespace std::string_view_literals;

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

void complain(std::string_view message) {
  for (const std::string_view part : {"rewrite: error: "sv, message, "\n"sv}) write_stream(stderr, part);
}

}  // namespace

int Command::perform() {
  ProgressLine progress;
  if (isatty(STDERR_FILENO) != 0) job.progress = [&](std::string_view phrase) { progress.show(phrase); };
  job.statistics = !statistics_path_.empty();
  try {
    if (!has_distinct_outputs()) return bad_usage;
    const Result result = execute();
    progress.clear();
    // What a program printed before it trapped comes first.
    flush_standard_output();
    for (const Diagnostic& diagnostic : result.diagnostics) write_stream(stderr, diagnostic.rendered);
    write_results(result);
    return static_cast<int>(result.status);
  } catch (const std::runtime_error& error) {
    complain(error.what());
  } catch (const std::bad_alloc&) {
    complain("out of memory");
  }
  return static_cast<int>(Status::Failure);
}

std::function<void(std::string_view)> Command::Attachment::receiver() {
  if (path.empty()) return nullptr;
  return [this](std::string_view given) { text = given; };
}

// That of the result, and the others that are asked for.
std::vector<std::string> Command::output_paths() const {
  std::vector<std::string> paths{depfile_path, statistics_path_};
  for (const Attachment& each : attachments) paths.push_back(each.path);
  std::erase(paths, "");
  paths.insert(paths.begin(), output_path);
  return paths;
}

bool Command::has_distinct_outputs() const {
  std::vector<std::string> earlier;
  for (const std::string& path : output_paths()) {
    if (std::ranges::any_of(earlier, [&](const std::string& other) { return are_one_file(other, path); })) {
      complain("two outputs would go to " + path);
      return false;
    }
    earlier.push_back(path);
  }
  return true;
}

void Command::write_results(const Result& result) const {
  for (const std::string& path : output_paths()) refuse_to_overwrite_input(path, result.files);
  // The page of a run that trapped is still a result, and so is the report of a goal that is not proved.
  const bool has_result = result || !result.text.empty();
  const std::string rules =
      result && !depfile_path.empty() ? dependency_rules(output_path, result.files) : "";
  std::vector<Output> outputs;
  if (has_result || output_path.empty()) outputs.push_back({output_path, result.text, result.data});
  if (!rules.empty()) outputs.push_back({depfile_path, rules});
  if (!result.statistics.empty()) outputs.push_back({statistics_path_, result.statistics});
  for (const auto& [path, text] : attachments) {
    if (has_result && !text.empty()) outputs.push_back({path, text});
  }
  write_files(outputs);
}

}  // namespace rewrite::command
