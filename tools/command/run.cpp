#include "command.hpp"
#include "output.hpp"

namespace rewrite::command {
namespace {

class Run : public Command {
 public:
  Run() : Command("run", "Optimise and run main, or another function") {}

  void declare(Flags& flags) override {
    declare_files(flags);
    declare_output(flags);
    declare_entry(flags, options_.entry);
    flags.flag("--native", "Compile to C++ with $CXX and run that", options_.native);
    declare_arguments(flags, {"one", "many", "flat"});
    declare_optimising(flags);
  }

 private:
  Result execute() override {
    options_.output = [](std::string_view text) { write_stream(stdout, text); };
    // Without an entry, a .csv is whatever the program prints.
    if (const DataFormat format = data_format_of(output_path);
        format != DataFormat::Csv || !options_.entry.name.empty())
      options_.result_format = format;
    if (output_path.empty() || options_.result_format != DataFormat::Expression) return run(job, options_);
    Result result;
    std::string printed = capture_standard_output([&] { result = run(job, options_); });
    if (result) {
      result.text = std::move(printed);
    } else {
      write_stream(stdout, printed);
    }
    return result;
  }

  RunOptions options_;
};

}  // namespace

std::unique_ptr<Command> run_command() { return std::make_unique<Run>(); }

}  // namespace rewrite::command
