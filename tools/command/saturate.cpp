#include "command.hpp"

namespace rewrite::command {
namespace {

class Saturate : public Command {
 public:
  Saturate() : Command("saturate", "Print the cheapest form of each def under the program's own rules") {}

  void declare(Flags& flags) override {
    declare_files(flags);
    declare_output(flags);
    declare_arguments(flags);
    declare_optimising(flags);
  }

 private:
  Result execute() override { return saturate(job); }
};

}  // namespace

std::unique_ptr<Command> saturate_command() { return std::make_unique<Saturate>(); }

}  // namespace rewrite::command
