// Compares generated programs for as long as asked, and reduces those that show a fault.

#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <cstring>
#include <list>
#include <sstream>

#include "compare.hpp"
#include "grammar.hpp"
#include "harness/process.hpp"
#include "reduce.hpp"

namespace rewrite::fuzz {
namespace {

constexpr std::uint64_t batch_size = 50;

struct Options {
  std::uint64_t seed = 0;
  std::uint64_t count = 1000;
  std::uint64_t native_every = 19;
  std::size_t jobs = 1;
  bool derivatives = false;
  bool print = false;
  bool unreduced = false;
};

// A comparison in a child process, so that a crash or a hang is a fault like any other.
class Child {
 public:
  Child(std::span<const Sample> samples, const Setting& setting) {
    std::fflush(stdout);
    id_ = fork();
    if (id_ < 0) throw std::system_error(errno, std::generic_category(), "fork");
    if (id_ > 0) return;
    const rlim_t seconds = (setting.native ? 200 : 5 + samples.size()) * (setting.differentiates ? 10 : 1);
    const rlimit limit{seconds, seconds + 1};
    setrlimit(RLIMIT_CPU, &limit);
    const auto [counts, fault] = compare(samples, setting);
    testing::write_text(folder_.path / "counts", fmt::format("{} {} {} {}", counts.finished, counts.trapped,
                                                             counts.too_long, counts.compiled));
    if (fault) {
      testing::write_text(folder_.path / "kind", fault->kind);
      testing::write_text(folder_.path / "details", fault->details);
    }
    _exit(0);
  }

  pid_t id() const { return id_; }

  Comparison await() const {
    int status = 0;
    waitpid(id_, &status, 0);
    if (WIFSIGNALED(status)) return {.fault = Fault{strsignal(WTERMSIG(status))}};
    if (status != 0) return {.fault = Fault{fmt::format("exits with {}", WEXITSTATUS(status))}};
    const auto read = [&](const char* name) { return testing::read_text(folder_.path / name); };
    Counts counts;
    std::istringstream(read("counts")) >> counts.finished >> counts.trapped >> counts.too_long >>
        counts.compiled;
    return {counts, exists(folder_.path / "kind") ? std::optional(Fault{read("kind"), read("details")})
                                                  : std::nullopt};
  }

 private:
  testing::Scratch folder_;
  pid_t id_;
};

Comparison compare_apart(std::span<const Sample> samples, const Setting& setting) {
  return Child(samples, setting).await();
}

void report(Sample sample, const Setting& setting, Fault fault, const Options& options) {
  // Any ill-typed program is rejected, and each try of C++ or of a hang takes seconds.
  if (!options.unreduced && fault.kind != "rejected") {
    Setting needed = setting;
    needed.native = fault.kind.starts_with("C++");
    needed.read_back =
        fault.kind.starts_with("read back") || fault.kind == "opt fails" || fault.details.empty();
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

// The seeds from `seed` to the end of its batch.
std::vector<Sample> batch_from(std::uint64_t seed, std::uint64_t end, const Options& options) {
  std::vector<Sample> samples;
  for (const std::uint64_t batch = seed / batch_size; seed < end && seed / batch_size == batch; ++seed)
    samples.push_back(generate(seed, options.derivatives ? Emphasis::Derivatives
                                     : seed % 3 == 0     ? Emphasis::Pipelines
                                                         : Emphasis::None));
  return samples;
}

int print(const Options& options) {
  fmt::print("{}{}", shared_declarations(), options.derivatives ? derivative_declarations() : "");
  for (std::uint64_t seed = options.seed, end = seed + options.count; seed < end;) {
    for (const Sample& sample : batch_from(seed, end, options)) {
      fmt::print("\n{}", sample.text);
      ++seed;
    }
  }
  return 0;
}

struct Running {
  Running(std::vector<Sample> batch, Setting given)
      : samples(std::move(batch)), setting(std::move(given)), child(samples, setting) {}

  std::vector<Sample> samples;
  Setting setting;
  Child child;
};

int run(const Options& options) {
  Counts total;
  int faults = 0;
  std::list<Running> running;
  for (std::uint64_t seed = options.seed, end = seed + options.count; seed < end || !running.empty();) {
    if (seed < end && running.size() < options.jobs) {
      const std::uint64_t batch = seed / batch_size;
      Setting setting = setting_for(batch);
      setting.differentiates = options.derivatives;
      setting.native = options.native_every > 0 && batch % options.native_every == options.native_every - 1;
      seed += running.emplace_back(batch_from(seed, end, options), setting).samples.size();
      continue;
    }
    siginfo_t ended{};
    waitid(P_ALL, 0, &ended, WEXITED | WNOWAIT);
    const auto done =
        std::ranges::find(running, ended.si_pid, [](const Running& each) { return each.child.id(); });
    const auto [counts, fault] = done->child.await();
    total = {total.finished + counts.finished, total.trapped + counts.trapped,
             total.too_long + counts.too_long, total.compiled + counts.compiled};
    if (fault) faults += find_faults(done->samples, done->setting, *fault, options);
    running.erase(done);
  }
  fmt::print(
      "{} programs, {} also as C++: in the reference {} finished, {} trapped and {} ran too long; {} "
      "faults\n",
      options.count, total.compiled, total.finished, total.trapped, total.too_long, faults);
  return faults == 0 ? 0 : 1;
}

}  // namespace
}  // namespace rewrite::fuzz

int main(int argc, char** argv) {
  rewrite::fuzz::Options options;
  CLI::App app(
      "Compares generated programs with a reference evaluator: at -O0, optimised, read back and as C++.");
  app.option_defaults()->always_capture_default();
  app.add_option("--seed", options.seed, "The seed of the first program; the next has the next");
  app.add_option("--count", options.count, "How many programs");
  app.add_option("--native-every", options.native_every, "Compile one batch in so many, or none for 0");
  app.add_option("-j,--jobs", options.jobs, "How many batches at once")->check(CLI::PositiveNumber);
  app.add_flag("--derivatives", options.derivatives, "Programs that differentiate");
  app.add_flag("--print", options.print, "Only print the programs");
  app.add_flag("--unreduced", options.unreduced, "Report a program as it was generated");
  CLI11_PARSE(app, argc, argv);
  return options.print ? rewrite::fuzz::print(options) : rewrite::fuzz::run(options);
}
