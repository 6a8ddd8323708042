#include "command.hpp"

namespace rewrite::command {
namespace {

class Prove : public Command {
 public:
  Prove() : Command("prove", "Decide each goal under the rules of its file, and show its proof") {}

  void declare(Flags& flags) override {
    declare_files(flags);
    declare_output(flags);
    flags.text("--proofs", "FILE", "Also write the proofs as JSON", proofs_.path);
    declare_statistics(flags);
    declare_loading(flags);
    declare_disabling(flags);
    declare_saturation_limits(flags);
    declare_limits(flags);
  }

 private:
  Result execute() override { return prove(job, {.proofs = proofs_.receiver()}); }

  Attachment& proofs_ = attachments.emplace_back();
};

}  // namespace

std::unique_ptr<Command> prove_command() { return std::make_unique<Prove>(); }

}  // namespace rewrite::command
