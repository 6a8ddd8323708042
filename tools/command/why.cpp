#include "command.hpp"

namespace rewrite::command {
namespace {

class Why : public Command {
 public:
  Why() : Command("why", "Say where a rule fired, and what stopped it at each near miss") {}

  void declare(Flags& flags) override {
    flags.text("RULE", "", "The name of a rule or an equiv, or else of a test", rule_);
    declare_files(flags);
    declare_output(flags);
    declare_arguments(flags);
    declare_optimising(flags);
  }

 private:
  Result execute() override { return why(job, rule_); }

  std::string rule_;
};

}  // namespace

std::unique_ptr<Command> why_command() { return std::make_unique<Why>(); }

}  // namespace rewrite::command
