#include "command.hpp"

namespace rewrite::command {
namespace {

class Tap : public Command {
 public:
  Tap() : Command("tap", "Run the program, and write a page that shows its flow and values") {}

  void declare(Flags& flags) override {
    declare_files(flags);
    declare_output(flags);
    declare_entry(flags, options_.entry);
    declare_until(flags, options_.until);
    flags.count("--max-run-steps", "Steps of each run that is watched", options_.run_steps);
    declare_optimising(flags);
  }

 private:
  Result execute() override { return tap(job, options_); }

  TapOptions options_;
};

}  // namespace

std::unique_ptr<Command> tap_command() { return std::make_unique<Tap>(); }

}  // namespace rewrite::command
