#include "command.hpp"

namespace rewrite::command {
namespace {

class Emit : public Command {
 public:
  Emit() : Command("emit", "Write the program as one C++20 file") {}

  void declare(Flags& flags) override {
    declare_files(flags);
    declare_output(flags);
    flags.flag("--main", "Write a program rather than a header", is_program_);
    declare_entry(flags, entry_);
    flags.needs("--entry", "--main");
    flags.text("--python", "NAME", "Write the source of a Python module rather than a header",
               options_.python);
    declare_arguments(flags, {"one", "many", "flat"});
    flags.text("--namespace", "NAME", "The C++ namespace [ks]", options_.name_space);
    flags.flag("--stubs", "Write skeletons for the edefs that you must define", options_.stubs);
    flags.text("--header", "FILE", "The emitted header, for the stubs to include", options_.header);
    flags.needs("--header", "--stubs");
    flags.text("--depfile", "FILE", "List the files that were read, for Make or Ninja", depfile_path);
    flags.needs("--depfile", "--output");
    declare_optimising(flags);
  }

 private:
  Result execute() override {
    if (is_program_) options_.entry = entry_;
    return emit(job, options_);
  }

  CppOptions options_;
  Entry entry_;
  bool is_program_ = false;
};

}  // namespace

std::unique_ptr<Command> emit_command() { return std::make_unique<Emit>(); }

}  // namespace rewrite::command
