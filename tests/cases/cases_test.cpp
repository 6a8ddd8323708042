// Runs each tests/cases/TOPIC/NAME.ks against its `;@` lines, which docs/testing.md describes.
#include <regex>

#include "harness/file_tests.hpp"
#include "harness/process.hpp"

namespace rewrite::testing {
namespace {

namespace fs = std::filesystem;

struct CommandCheck {
  std::string arguments;
  int status = 0;
  std::vector<std::string> shows;
  std::vector<std::string> hides;
};

struct Case {
  std::vector<std::string> prints;
  std::string traps;
  std::string options;
  bool native = false;
  bool optimised_only = false;
  std::vector<CommandCheck> commands;
};

void add_expectation(const std::string& key, const std::string& value, Case& wanted) {
  if (key == "prints") return wanted.prints.push_back(value);
  if (key == "rewrite") return wanted.commands.push_back({value});
  const bool has_command = !wanted.commands.empty();
  if (key == "traps") {
    wanted.traps = value;
  } else if (key == "options") {
    wanted.options = value;
  } else if (key == "native") {
    wanted.native = true;
  } else if (key == "optimised-only") {
    wanted.optimised_only = true;
  } else if (key == "exits" && has_command) {
    wanted.commands.back().status = std::stoi(value);
  } else if (key == "shows" && has_command) {
    wanted.commands.back().shows.push_back(value);
  } else if (key == "hides" && has_command) {
    wanted.commands.back().hides.push_back(value);
  } else {
    FAIL("unknown or misplaced expectation: " << key);
  }
}

Case read_case(const fs::path& file) {
  const std::regex expectation(";@ ([a-z-]+) ?(.*)");
  Case wanted;
  for (const std::string& line : lines_of(read_text(file))) {
    std::smatch parts;
    if (std::regex_match(line, parts, expectation)) add_expectation(parts[1], parts[2], wanted);
  }
  return wanted;
}

bool occurs(const std::string& pattern, const std::string& text) {
  return std::regex_search(text, std::regex(pattern));
}

class CaseRunner {
 public:
  explicit CaseRunner(const fs::path& file) : file_(file), wanted_(read_case(file)) {}

  void run() const {
    const bool has_main = !wanted_.prints.empty() || !wanted_.traps.empty();
    if (!has_main && wanted_.commands.empty()) FAIL("the case expects nothing");
    if (has_main) check_main();
    for (const CommandCheck& command : wanted_.commands) check_command(command);
  }

 private:
  Finished execute(const std::string& command) const {
    return shell("file=" + quote(file_.filename()) + " out=" + quote(scratch_.path / "out") + "; " + command,
                 file_.parent_path());
  }

  void check_run(const std::string& command) const {
    const Finished finished = execute(command);
    INFO(command << "\n" << finished.errors);
    CHECK(finished.status == (wanted_.traps.empty() ? 0 : 3));
    CHECK(lines_of(finished.output) == wanted_.prints);
    if (!wanted_.traps.empty()) CHECK(occurs(wanted_.traps, finished.errors));
  }

  void check_main() const {
    const std::string input = " \"$file\" " + wanted_.options;
    const std::string level = wanted_.optimised_only ? "" : " -O0";
    if (!wanted_.optimised_only) check_run("rewrite run -O0" + input);
    check_run("rewrite run" + input);
    if (wanted_.traps.empty()) {
      const std::string width = occurs("--float 32", wanted_.options) ? " --float 32" : "";
      check_run("rewrite opt" + input + " | rewrite run -" + level + width);
      check_run("rewrite opt --until lower" + input + " | rewrite run - -O0" + width);
    }
    if (wanted_.native) {
      check_run("rewrite emit --main -o $out.cpp" + input +
                " && ${CXX:-c++} -std=c++20 -Wall -Wextra -Werror -fsanitize=address,undefined"
                " -fno-sanitize-recover=all $out.cpp -o $out.exe && $out.exe");
    }
  }

  void check_command(const CommandCheck& command) const {
    fs::remove(scratch_.path / "out");
    const Finished finished = execute("rewrite " + command.arguments);
    const std::string text = finished.output + finished.errors + read_text(scratch_.path / "out");
    INFO("rewrite " << command.arguments << "\n" << text.substr(0, 4000));
    CHECK(finished.status == command.status);
    for (const std::string& pattern : command.shows) {
      CAPTURE(pattern);
      CHECK(occurs(pattern, text));
    }
    for (const std::string& pattern : command.hides) {
      CAPTURE(pattern);
      CHECK_FALSE(occurs(pattern, text));
    }
  }

  fs::path file_;
  Case wanted_;
  Scratch scratch_;
};

const bool registered = [] {
  const fs::path base = source_directory() / "tests/cases";
  for (const fs::path& topic : fs::directory_iterator(base)) {
    if (!fs::is_directory(topic)) continue;
    for (const fs::path& file : fs::directory_iterator(topic)) {
      if (file.extension() != ".ks") continue;
      register_file_test(file, base, [](const fs::path& each) { CaseRunner(each).run(); });
    }
  }
  return true;
}();

}  // namespace
}  // namespace rewrite::testing
