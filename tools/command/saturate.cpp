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
    flags.count("--best", "Print this many of the cheapest terms of each def, as NAME, NAME_2, ...",
                options_.best);
    flags.flag("--explain", "Show the proof from each input to its result, as comments", options_.explain);
    flags.text("--proofs", "FILE", "Write those proofs as JSON", proofs_.path);
    flags.text("--egraph", "FILE", "Write the e-graph as the JSON of egraph-serialize", egraph_.path);
    declare_optimising(flags);
  }

 private:
  Result execute() override {
    options_.proofs = proofs_.receiver();
    options_.egraph = egraph_.receiver();
    return saturate(job, options_);
  }

  SaturateOptions options_;
  Attachment& proofs_ = attachments.emplace_back();
  Attachment& egraph_ = attachments.emplace_back();
};

}  // namespace

std::unique_ptr<Command> saturate_command() { return std::make_unique<Saturate>(); }

}  // namespace rewrite::command
