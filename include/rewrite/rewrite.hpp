#pragma once

#include "rewrite/data_format.hpp"
#include "rewrite/job.hpp"
#include "rewrite/result.hpp"

// One function for each command. A call reads the job's files afresh, and reports bad input in its Result
// rather than by throwing. To load rules once and work on terms, see engine.hpp.
namespace rewrite::inline v1 {

std::string_view version();

// Reads and type-checks, and warns of likely mistakes in rules.
Result check(const Job& job);

// The optimised program as `.ks`, up to `lower` or through the phase named `until`.
Result optimise(const Job& job, const std::string& until = {});

struct SaturateOptions {
  std::int64_t best = 1;                         // how many terms to give for each def
  bool explain = false;                          // adds the proof of each result, as comments
  std::function<void(std::string_view)> proofs;  // is handed those proofs as JSON
  std::function<void(std::string_view)> egraph;  // is handed the e-graph, as the JSON of egraph-serialize
};

// The cheapest form of each def under the program's own rules alone, as `.ks`.
Result saturate(const Job& job);
Result saturate(const Job& job, const SaturateOptions& options);

struct ProveOptions {
  std::function<void(std::string_view)> proofs;  // is handed the proofs as JSON
};

// Decides each goal of the job's program. The text is the report, and the status is Failure unless all are
// proved.
Result prove(const Job& job, const ProveOptions& options = {});

// The call that a run makes: of `main`, or else of the named function, whose result is then printed.
struct Entry {
  std::string name;
  std::vector<Source> arguments;  // expressions, or data where data_format_of() the path says so
};

struct CppOptions {
  std::string name_space = "ks";
  std::optional<Entry> entry;  // makes it a program rather than a header
  bool stubs = false;          // skeletons for the edefs that the user must define, instead
  std::string header;          // for the stubs to include; without it they declare what they need
  std::string python;          // the name of a Python module, which makes it the source of that module
};

// One self-contained C++20 file.
Result emit(const Job& job, const CppOptions& options = {});

struct RunOptions {
  Entry entry;
  // Takes what the program prints, as it goes. Without it, that is gathered in Result::text.
  std::function<void(std::string_view)> output;
  // Compiles to C++ and runs that. The program then writes to this process's own standard streams.
  bool native = false;
  // With Npy or Csv, the entry's result is not printed, and Result::data is that file of it.
  DataFormat result_format = DataFormat::Expression;
};

Result run(const Job& job, const RunOptions& options = {});

struct GraphOptions {
  std::string until;               // as for optimise()
  bool egraph = false;             // the e-graph of saturate(), or of the phase `until`
  std::int64_t drawn_nodes = 500;  // of the e-graph
};

// Graphviz DOT.
Result graph(const Job& job, const GraphOptions& options = {});

struct TapOptions {
  Entry entry;
  std::string until;  // as for optimise()
  std::int64_t run_steps = 50'000'000;
};

// An HTML page that shows the program's flow and its values. A run that traps still gives its page.
Result tap(const Job& job, const TapOptions& options = {});

struct TestOptions {
  std::string filter;                           // only the tests and rules with this in their name
  std::int64_t seed = 1;                        // of the search for counterexamples
  std::int64_t inputs = 400;                    // how many it tries on each rule
  std::int64_t solver_effort = 2'000'000;       // Z3's resource limit for each proof; 0 for no proofs
  std::function<void(std::string_view)> junit;  // is handed the report, or else the errors, as JUnit XML
  bool native = false;       // also compiles each edef's `:cpp`, to compare it with its `:means`
  bool derivatives = false;  // also compares each `[fwd f]` and `[rev f]` with finite differences
};

// Runs the tests of the job's program, which may name directories, and checks each of its rules. The text
// is the report, and the status is Failure if anything failed.
Result test(const Job& job, const TestOptions& options = {});

// Optimises the program, and says where the rule fired and what stopped it at each near miss, there
// and in the tests that fail. Given the name of a test instead, it says that of each of the test's rules.
Result why(const Job& job, const std::string& name);

// A table of the loaded rules, with the file, line and phases of each.
Result list_rules(const Job& job);

struct Formatted : Result {
  bool is_changed = false;  // the text differs from the source's bytes
};

// The source in the standard layout, with its comments. It needs only to parse, and no file is written.
Formatted format(const Source& source, const Limits& limits = {});

}  // namespace rewrite::inline v1
