#include "command.hpp"

namespace rewrite::command {
namespace {

class Check : public Command {
 public:
  Check() : Command("check", "Parse and type-check") {}

  void declare(Flags& flags) override {
    declare_files(flags);
    declare_loading(flags);
    declare_limits(flags);
  }

 private:
  Result execute() override { return check(job); }
};

}  // namespace

std::unique_ptr<Command> check_command() { return std::make_unique<Check>(); }

}  // namespace rewrite::command
