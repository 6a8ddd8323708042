#include "command.hpp"
#include "output.hpp"

namespace rewrite::command {

void Command::declare_files(Flags& flags, bool required) {
  flags.positionals("FILE", "Read as one program; - is standard input", required,
                    [this](const std::string& path) { job.program.push_back({path}); });
}

void Command::declare_output(Flags& flags) {
  flags.text("-o,--output", "FILE", "Write the result here; a failed run leaves the file as it was",
             output_path);
}

void Command::declare_until(Flags& flags, std::string& phase) {
  flags.text("--until", "PHASE", "Stop after this phase, rather than before `lower`", phase);
}

void Command::declare_arguments(Flags& flags, const std::vector<std::string>& forms) {
  flags.choice("--args", forms, "The form of parameters and calls", [this](const std::string& form) {
    job.arguments = form == "one" ? Arguments::One : form == "many" ? Arguments::Many : Arguments::Flat;
  });
}

void Command::declare_entry(Flags& flags, Entry& entry) {
  flags.text("--entry", "NAME", "Call this function rather than main, and print its result", entry.name);
  flags.repeated(
      "--arg", "EXPR|@FILE", "An argument of the entry; the file may be a .npy or a .csv",
      [&entry](const std::string& text) {
        const std::string name = "<arg " + std::to_string(entry.arguments.size() + 1) + ">";
        entry.arguments.push_back(text.starts_with('@') ? Source{text.substr(1)} : Source{name, text});
      });
  flags.needs("--arg", "--entry");
}

void Command::declare_loading(Flags& flags) {
  flags.group("Rules");
  flags.repeated("--rules", "FILE", "Rules that run ahead of the shipped ones",
                 [this](const std::string& path) { job.rules.push_back({path}); });
  flags.text("--rules-dir", "DIR", "Replaces the shipped rules directory", job.rules_directory);
  flags.text("--pipeline", "NAME|FILE", "The phases to run: default, constraints or a TOML file",
             job.pipeline);
  flags.choice("--float", {"32", "64"}, "The width of Float in bits",
               [this](const std::string& bits) { job.single_precision = bits == "32"; });
}

void Command::declare_optimising(Flags& flags) {
  declare_loading(flags);
  flags.group("Optimisation");
  flags.choice("-O", {"0", "1", "2", "3"}, "-O0 does not optimise; the other levels are all the default",
               [this](const std::string& level) { job.optimise = level != "0"; });
  declare_disabling(flags);
  flags.repeated("--export", "NAME", "Keep only what these defs need",
                 [this](const std::string& def) { job.exports.push_back(def); });
  flags.flag("--fast-math", "Also use the rules that may change rounding", job.fast_math);
  flags.repeated("--enable", "RULE|FILE", "Use this :fast-math rule, or those of this file, without the rest",
                 [this](const std::string& name) { job.enabled_rules.push_back(name); });
  flags.flag("--parallel", "Run large loops on OpenMP threads in C++", job.parallel);
  flags.count("-j,--jobs", "Threads that optimise defs; 0 is one for each core", job.threads);
  flags.flag("--trace", "Show each firing on standard error",
             [this] { job.trace = [](std::string_view text) { write_stream(stderr, text); }; });
  flags.flag("--verify", "Check and run each function after each phase, and name a rule that breaks it",
             job.verify);
  declare_statistics(flags);
  flags.flag("--degrees", "Show the degree of each constraint, and count multiplications, on standard error",
             [this] { job.degrees = [](std::string_view text) { write_stream(stderr, text); }; });
  declare_saturation_limits(flags);
  declare_limits(flags);
  flags.count("--max-degree", "Degree of a constraint", [this](std::int64_t n) { job.max_degree = n; });
}

void Command::declare_disabling(Flags& flags) {
  flags.repeated("--disable", "RULE", "Leave this rule out",
                 [this](const std::string& rule) { job.disabled_rules.push_back(rule); });
}

void Command::declare_statistics(Flags& flags) {
  flags.text("--stats", "FILE", "Write counts and times as JSON", statistics_path_);
}

void Command::declare_saturation_limits(Flags& flags) {
  flags.group("Limits");
  flags.count("--iterations", "Iterations of a saturation", [this](std::int64_t n) { job.iterations = n; });
  flags.count("--nodes", "Nodes in an e-graph", [this](std::int64_t n) { job.nodes = n; });
  flags.flag("--no-backoff", "Never rest a rule that matches very often", [this] { job.backoff = false; });
}

void Command::declare_reading_limits(Flags& flags) {
  flags.group("Limits");
  flags.count("--max-file-size", "Bytes in a file", job.limits.file_bytes);
  flags.count("--max-nesting", "Depth of brackets", job.limits.nesting);
}

void Command::declare_limits(Flags& flags) {
  declare_reading_limits(flags);
  Limits& limits = job.limits;
  flags.count("--max-instantiation-depth", "Depth of polymorphic instances", limits.instantiation_depth);
  flags.count("--max-type-size", "Parts of a type, with its aliases written out", limits.type_size);
  flags.count("--max-steps", "Rewriting steps for each def and phase", limits.rewrite_steps);
  flags.count("--max-eval-steps", "Steps of one compile-time evaluation", limits.evaluation_steps);
  flags.count("--max-call-depth", "Depth of calls in the interpreter", limits.call_depth);
}

}  // namespace rewrite::command
