#include "command.hpp"

namespace rewrite::command {
namespace {

class Opt : public Command {
 public:
  Opt() : Command("opt", "Print the optimised program") {}

  void declare(Flags& flags) override {
    declare_files(flags);
    declare_output(flags);
    declare_until(flags, until_);
    declare_arguments(flags);
    declare_optimising(flags);
  }

 private:
  Result execute() override { return optimise(job, until_); }

  std::string until_;
};

}  // namespace

std::unique_ptr<Command> opt_command() { return std::make_unique<Opt>(); }

}  // namespace rewrite::command
