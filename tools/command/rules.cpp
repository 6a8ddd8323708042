#include "command.hpp"

namespace rewrite::command {
namespace {

class Rules : public Command {
 public:
  Rules() : Command("rules", "List the loaded rules with their file, line and phases") {}

  void declare(Flags& flags) override {
    declare_files(flags, false);
    declare_output(flags);
    declare_arguments(flags);
    declare_optimising(flags);
  }

 private:
  Result execute() override { return list_rules(job); }
};

}  // namespace

std::unique_ptr<Command> rules_command() { return std::make_unique<Rules>(); }

}  // namespace rewrite::command
