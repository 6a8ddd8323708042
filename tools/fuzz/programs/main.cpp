// Compares generated programs for as long as asked, and reduces those that show a fault.

#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <cstring>

#include "compare.hpp"
#include "grammar.hpp"
#include "harness/process.hpp"
#include "reduce.hpp"

namespace rewrite::fuzz {
namespace {

constexpr std::uint64_t batch_size = 25;

struct Options {
  std::uint64_t seed = 0;
  std::uint64_t count = 1000;
  std::uint64_t native_every = 20;
  bool print = false;
  bool unreduced = false;
};

// In a child process, so that a crash or a hang is a fault like any other.
Comparison compare_apart(std::span<const Sample> samples, const Setting& setting) {
  const testing::Scratch folder;
  std::fflush(stdout);
  const pid_t child = fork();
  if (child < 0) throw std::system_error(errno, std::generic_category(), "fork");
  if (child == 0) {
    const rlim_t seconds = setting.native ? 200 : 5 + samples.size();
    const rlimit limit{seconds, seconds + 1};
    setrlimit(RLIMIT_CPU, &limit);
    const Comparison comparison = compare(samples, setting);
    if (comparison.fault) {
      testing::write_text(folder.path / "kind", comparison.fault->kind);
      testing::write_text(folder.path / "details", comparison.fault->details);
    }
    _exit(comparison.finished);
  }
  int status = 0;
  waitpid(child, &status, 0);
  if (WIFSIGNALED(status)) return {.fault = Fault{strsignal(WTERMSIG(status))}};
  if (!exists(folder.path / "kind")) return {WEXITSTATUS(status)};
  return {.fault =
              Fault{testing::read_text(folder.path / "kind"), testing::read_text(folder.path / "details")}};
}

void report(Sample sample, const Setting& setting, Fault fault, const Options& options) {
  // Any ill-typed program is rejected, and each try of C++ or of a hang takes seconds.
  if (!options.unreduced && fault.kind != "rejected") {
    Setting needed = setting;
    needed.native = fault.kind.starts_with("C++");
    sample.text = reduce(sample.text, [&](const std::string& text) {
      const Sample smaller{sample.seed, text};
      const std::optional<Fault> found = compare_apart({&smaller, 1}, needed).fault;
      if (found && found->kind == fault.kind) fault = *found;
      return found && found->kind == fault.kind;
    });
  }
  fmt::print("seed {}{}: {}\n{}{}\n\n", sample.seed, setting.describe(), fault.kind, sample.text,
             fault.details);
}

// Halves a batch that shows a fault until one program is left. Gives the number of faults.
int find_faults(std::span<const Sample> samples, const Setting& setting, const Fault& fault,
                const Options& options) {
  if (samples.size() == 1) {
    report(samples[0], setting, fault, options);
    return 1;
  }
  int count = 0;
  for (const auto half : {samples.first(samples.size() / 2), samples.subspan(samples.size() / 2)}) {
    if (const auto found = compare_apart(half, setting).fault)
      count += find_faults(half, setting, *found, options);
  }
  if (count > 0) return count;
  fmt::print("seeds {} to {} together{}: {}\n{}\n\n", samples.front().seed, samples.back().seed,
             setting.describe(), fault.kind, fault.details);
  return 1;
}

int run(const Options& options) {
  if (options.print) fmt::print("{}", shared_declarations());
  int finished = 0;
  int faults = 0;
  std::size_t compiled = 0;
  for (std::uint64_t seed = options.seed, end = seed + options.count; seed < end;) {
    const std::uint64_t batch = seed / batch_size;
    std::vector<Sample> samples;
    for (; seed < end && seed / batch_size == batch; ++seed) {
      samples.push_back(generate(seed, seed % 3 == 0 ? Emphasis::Pipelines : Emphasis::None));
      if (options.print) fmt::print("\n{}", samples.back().text);
    }
    if (options.print) continue;
    Setting setting = setting_for(batch);
    setting.native = options.native_every > 0 && batch % options.native_every == 0;
    const Comparison comparison = compare_apart(samples, setting);
    finished += comparison.finished;
    compiled += setting.native ? samples.size() : 0;
    if (comparison.fault) faults += find_faults(samples, setting, *comparison.fault, options);
  }
  if (options.print) return 0;
  fmt::print("{} programs, {} also as C++, {} ran to their end at -O0, {} faults\n", options.count, compiled,
             finished, faults);
  return faults == 0 ? 0 : 1;
}

}  // namespace
}  // namespace rewrite::fuzz

int main(int argc, char** argv) {
  rewrite::fuzz::Options options;
  CLI::App app("Compares generated programs at -O0, optimised, read back and as C++.");
  app.option_defaults()->always_capture_default();
  app.add_option("--seed", options.seed, "The seed of the first program; the next has the next");
  app.add_option("--count", options.count, "How many programs");
  app.add_option("--native-every", options.native_every, "Compile one batch in so many, or none for 0");
  app.add_flag("--print", options.print, "Only print the programs");
  app.add_flag("--unreduced", options.unreduced, "Report a program as it was generated");
  CLI11_PARSE(app, argc, argv);
  return rewrite::fuzz::run(options);
}
