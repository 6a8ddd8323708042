#include <filesystem>
#include <thread>

#include "command.hpp"
#include "output.hpp"

namespace rewrite::command {
namespace {

using FileTime = std::filesystem::file_time_type;

std::vector<FileTime> times_of(const std::vector<std::string>& files) {
  std::vector<FileTime> times;
  times.reserve(files.size());
  std::error_code ignored;
  for (const std::string& file : files) times.push_back(std::filesystem::last_write_time(file, ignored));
  return times;
}

// Polling also sees an editor that saves by renaming a new file over the old.
void wait_for_change(const std::vector<std::string>& files, FileTime since) {
  const std::vector<FileTime> times = times_of(files);
  for (const FileTime time : times) {
    if (time > since && time <= FileTime::clock::now()) return;
  }
  while (times_of(files) == times) std::this_thread::sleep_for(std::chrono::milliseconds(100));
}

class Test : public Command {
 public:
  Test() : Command("test", "Run the tests in rule files, and search each rule for a counterexample") {}

  void declare(Flags& flags) override {
    flags.positionals("PATH", "A file, or a directory of .rules and .ks files", true,
                      [this](const std::string& path) { job.program.push_back({path}); });
    flags.text("--filter", "TEXT", "Only the tests and rules with this in their name", options_.filter);
    flags.text("--junit", "FILE", "Also write the report as JUnit XML", junit_path_);
    flags.flag("--watch", "Run again whenever a file is saved", watches_);
    flags.count("--seed", "Of the search for counterexamples", options_.seed);
    flags.count("--inputs", "Inputs to try on each rule", options_.inputs);
    flags.count("--solver-effort", "Z3's resource limit for each proof; 0 for no proofs",
                options_.solver_effort);
    declare_loading(flags);
    declare_limits(flags);
  }

  int perform() override {
    for (;;) {
      const FileTime start = FileTime::clock::now();
      const int status = Command::perform();
      if (!watches_) return status;
      write_stream(stderr, "Waiting for a file to be saved.\n");
      for (const Source& source : job.program) files_.push_back(source.path);
      wait_for_change(files_, start);
    }
  }

 private:
  Result execute() override {
    std::string xml;
    if (!junit_path_.empty()) options_.junit = [&](std::string_view text) { xml = text; };
    Result result = test(job, options_);
    files_ = result.files;
    refuse_to_overwrite_input(junit_path_, files_);
    if (!xml.empty()) write_file(junit_path_, xml);
    return result;
  }

  TestOptions options_;
  std::string junit_path_;
  bool watches_ = false;
  std::vector<std::string> files_;  // that the last run read
};

}  // namespace

std::unique_ptr<Command> test_command() { return std::make_unique<Test>(); }

}  // namespace rewrite::command
