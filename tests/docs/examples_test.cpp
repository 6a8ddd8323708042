// Runs the examples of the README and of each page in docs/, as docs/testing.md describes.
#include <regex>
#include <span>

#include "harness/file_tests.hpp"
#include "harness/process.hpp"
#include "syntax/reader.hpp"

namespace rewrite::testing {
namespace {

namespace fs = std::filesystem;
using Lines = std::span<const std::string>;

std::string joined(Lines lines) {
  std::string text;
  for (const std::string& line : lines) text += line + "\n";
  return text;
}

// A wanted line of `...` stands for any number of lines, and `...` at the end of one for the rest of it.
bool matches(Lines wanted, Lines got) {
  if (wanted.empty()) return got.empty();
  const std::string& line = wanted.front();
  if (line.ends_with("...") && line.find_first_not_of(' ') == line.size() - 3) {
    return matches(wanted.subspan(1), got) || (!got.empty() && matches(wanted, got.subspan(1)));
  }
  if (got.empty()) return false;
  const bool is_same =
      line.ends_with("...") ? got.front().starts_with(line.substr(0, line.size() - 3)) : got.front() == line;
  return is_same && matches(wanted.subspan(1), got.subspan(1));
}

void run_transcript(Lines lines, const fs::path& directory) {
  const auto is_prompt = [](const std::string& line) { return line.starts_with("$ "); };
  for (auto next = lines.begin(); next != lines.end();) {
    REQUIRE(is_prompt(*next));
    std::string command = next++->substr(2);
    while (command.ends_with('\\') && next != lines.end()) command += "\n" + *next++;
    const Lines wanted(next, std::find_if(next, lines.end(), is_prompt));
    next += std::ssize(wanted);

    const Finished finished = shell("exec 2>&1; " + command, directory);
    INFO("$ " << command << "\n" << finished.output << "--- but the page says:\n" << joined(wanted));
    CHECK(matches(wanted, lines_of(finished.output)));
    if (wanted.empty()) CHECK(finished.status == 0);
  }
}

void run_block(const std::string& language, Lines lines, const fs::path& directory) {
  const std::regex file_name(R"((?:;+|#|//) ([\w./-]+\.\w+))");
  std::smatch name;
  if (language == "console") {
    run_transcript(lines, directory);
  } else if (!lines.empty() && std::regex_match(lines.front(), name, file_name)) {
    write_text(directory / name.str(1), joined(lines));
  } else if (language == "lisp") {
    Sources sources;
    Arena arena;
    INFO(joined(lines));
    CHECK_NOTHROW(read_forms(sources.add("example", joined(lines)), {}, arena));
  }
}

void run_page(const fs::path& page) {
  const Scratch scratch;
  for (const char* folder : {"docs", "rules"}) {
    fs::copy(source_directory() / folder, scratch.path / folder, fs::copy_options::recursive);
  }
  write_text(scratch.path / "tools/run", "#!/bin/sh\nexec rewrite \"$@\"\n");
  fs::permissions(scratch.path / "tools/run", fs::perms::owner_all);

  const std::vector<std::string> lines = lines_of(read_text(page));
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    if (!line->starts_with("```")) continue;
    const auto end = std::find(line + 1, lines.end(), line->substr(0, line->find_first_not_of('`')));
    INFO("the block at line " << line - lines.begin() + 1);
    REQUIRE(end != lines.end());
    run_block(line->substr(line->rfind('`') + 1), {line + 1, end}, scratch.path);
    line = end;
  }
}

const bool registered = [] {
  register_file_test(source_directory() / "README.md", source_directory(), run_page);
  for (const fs::path& page : fs::directory_iterator(source_directory() / "docs")) {
    if (page.extension() == ".md") register_file_test(page, source_directory(), run_page);
  }
  return true;
}();

}  // namespace
}  // namespace rewrite::testing
