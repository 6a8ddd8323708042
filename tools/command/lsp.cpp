#include "command.hpp"
#include "lsp/serve.hpp"

namespace rewrite::command {
namespace {

class Lsp : public Command {
 public:
  Lsp() : Command("lsp", "Be a language server on standard input and output") {}

  void declare(Flags& flags) override {
    flags.positionals("FILE", "Read with every file that is opened", false,
                      [this](const std::string& path) { job.program.push_back({path}); });
    flags.flag("--stdio", "Changes nothing; some clients pass it", [] {});
    declare_loading(flags);
    declare_limits(flags);
  }

 private:
  Result execute() override { return {.status = lsp::serve(job) ? Status::Success : Status::Failure}; }
};

}  // namespace

std::unique_ptr<Command> lsp_command() { return std::make_unique<Lsp>(); }

}  // namespace rewrite::command
