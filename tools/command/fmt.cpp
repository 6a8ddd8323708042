#include <algorithm>
#include <filesystem>
#include <stdexcept>

#include "command.hpp"
#include "output.hpp"

namespace rewrite::command {
namespace {

class Fmt : public Command {
 public:
  Fmt() : Command("fmt", "Lay the files out in place, keeping their comments") {}

  void declare(Flags& flags) override {
    flags.positionals("FILE", "A .ks or .rules file; - filters standard input", true,
                      [this](const std::string& path) { job.program.push_back({path}); });
    flags.flag("--check", "Change nothing, and fail if a file would change", only_checks_);
    declare_reading_limits(flags);
  }

 private:
  // A file that fails does not stop the others.
  Result execute() override {
    Result result;
    for (const Source& source : job.program) {
      const Formatted formatted = format(source, job.limits);
      std::ranges::copy(formatted.diagnostics, std::back_inserter(result.diagnostics));
      try {
        if (formatted) deliver(source.path, formatted, result.text);
      } catch (const std::runtime_error& error) {
        result.diagnostics.push_back({.rendered = std::string("rewrite: error: ") + error.what() + '\n'});
      }
    }
    if (!result.diagnostics.empty()) result.status = Status::Failure;
    return result;
  }

  void deliver(const std::string& path, const Formatted& formatted, std::string& output) const {
    if (only_checks_) {
      if (formatted.is_changed)
        throw std::runtime_error((path == "-" ? "<stdin>" : path) + " is not formatted");
    } else if (path == "-" || !std::filesystem::is_regular_file(path)) {  // a pipe has no place to write to
      output += formatted.text;
    } else if (formatted.is_changed) {
      write_files({{path, formatted.text}});
    }
  }

  bool only_checks_ = false;
};

}  // namespace

std::unique_ptr<Command> fmt_command() { return std::make_unique<Fmt>(); }

}  // namespace rewrite::command
