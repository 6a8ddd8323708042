#pragma once

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "flags.hpp"
#include "rewrite/rewrite.hpp"

namespace rewrite::command {

constexpr int bad_usage = 2;

// A subcommand: its options, and the call of the library that they describe.
class Command {
 public:
  Command(std::string word, std::string purpose) : name(std::move(word)), summary(std::move(purpose)) {}
  virtual ~Command() = default;

  virtual void declare(Flags& flags) = 0;
  // Executes the command, writes its result and diagnostics, and gives the exit status.
  virtual int perform();

  const std::string name;
  const std::string summary;

 protected:
  // A file that an option asks for beside the result. They are all written together.
  struct Attachment {
    std::string path;
    std::string text;

    // Null if the option was not given.
    std::function<void(std::string_view)> receiver();
  };

  virtual Result execute() = 0;

  // The options that several commands have.
  void declare_files(Flags& flags, bool required = true);
  void declare_output(Flags& flags);
  void declare_until(Flags& flags, std::string& phase);
  void declare_arguments(Flags& flags, const std::vector<std::string>& forms = {"one", "many"});
  static void declare_entry(Flags& flags, Entry& entry);
  void declare_loading(Flags& flags);
  void declare_optimising(Flags& flags);  // includes the next four
  void declare_disabling(Flags& flags);
  void declare_statistics(Flags& flags);
  void declare_saturation_limits(Flags& flags);
  void declare_limits(Flags& flags);  // includes the next
  void declare_reading_limits(Flags& flags);

  Job job;
  std::string output_path;  // empty for standard output
  std::string depfile_path;
  std::deque<Attachment> attachments;

 private:
  std::vector<std::string> output_paths() const;
  bool has_distinct_outputs() const;
  void write_results(const Result& result) const;

  std::string statistics_path_;
};

// Parses the command line, and performs the command that it names.
int dispatch(const std::vector<std::unique_ptr<Command>>& commands, int argc, char** argv);

std::unique_ptr<Command> check_command();
std::unique_ptr<Command> fmt_command();
std::unique_ptr<Command> lsp_command();
std::unique_ptr<Command> opt_command();
std::unique_ptr<Command> emit_command();
std::unique_ptr<Command> run_command();
std::unique_ptr<Command> test_command();
std::unique_ptr<Command> saturate_command();
std::unique_ptr<Command> prove_command();
std::unique_ptr<Command> why_command();
std::unique_ptr<Command> graph_command();
std::unique_ptr<Command> tap_command();
std::unique_ptr<Command> rules_command();

}  // namespace rewrite::command
