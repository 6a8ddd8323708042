#include "command.hpp"

namespace rewrite::command {
namespace {

class Test : public Command {
 public:
  Test() : Command("test", "Run the tests in rule files, and search each rule for a counterexample") {}

  void declare(Flags& flags) override {
    flags.positionals("PATH", "A file, or a directory of .rules and .ks files", true,
                      [this](const std::string& path) { job.program.push_back({path}); });
    flags.text("--filter", "TEXT", "Only the tests and rules with this in their name", options_.filter);
    declare_loading(flags);
    declare_limits(flags);
  }

 private:
  Result execute() override { return test(job, options_); }

  TestOptions options_;
};

}  // namespace

std::unique_ptr<Command> test_command() { return std::make_unique<Test>(); }

}  // namespace rewrite::command
