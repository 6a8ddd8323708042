#include "command.hpp"
#include "output.hpp"
#include "watch.hpp"

namespace rewrite::command {
namespace {

class Test : public Command {
 public:
  Test() : Command("test", "Run the tests in rule files, and search each rule for a counterexample") {}

  void declare(Flags& flags) override {
    flags.positionals("PATH", "A file, or a directory of .rules and .ks files", true,
                      [this](const std::string& path) { job.program.push_back({path}); });
    flags.text("--filter", "TEXT", "Only the tests and rules with this in their name", options_.filter);
    flags.text("--junit", "FILE", "Also write the report as JUnit XML", junit_path_);
    flags.flag("--native", "Also compile each edef's :cpp, and compare it with its :means", options_.native);
    flags.flag("--derivatives", "Also compare each [fwd f] and [rev f] with finite differences",
               options_.derivatives);
    flags.flag("--watch", "Run again whenever a file is saved", watches_);
    flags.count("--seed", "Of the search for counterexamples", options_.seed);
    flags.count("--inputs", "Inputs to try on each rule", options_.inputs);
    flags.count("--solver-effort", "Z3's resource limit for each proof; 0 for no proofs",
                options_.solver_effort);
    declare_loading(flags);
    declare_limits(flags);
  }

  int perform() override {
    if (!watches_) return Command::perform();
    watch([this] {
      Command::perform();
      return files_;
    });
  }

 private:
  Result execute() override {
    std::string xml;
    if (!junit_path_.empty()) options_.junit = [&](std::string_view text) { xml = text; };
    Result result = test(job, options_);
    files_ = result.files;
    files_.insert(files_.end(), result.missing_files.begin(), result.missing_files.end());
    for (const Source& source : job.program) files_.push_back(source.path);
    refuse_to_overwrite_input(junit_path_, files_);
    if (!xml.empty()) write_files({{junit_path_, xml}});
    return result;
  }

  TestOptions options_;
  std::string junit_path_;
  bool watches_ = false;
  std::vector<std::string> files_;  // that the last run read, or looked for
};

}  // namespace

std::unique_ptr<Command> test_command() { return std::make_unique<Test>(); }

}  // namespace rewrite::command
