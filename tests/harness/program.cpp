#include "harness/program.hpp"

#include <algorithm>
#include <stdexcept>

#include "harness/process.hpp"
#include "pipeline/files.hpp"

namespace rewrite::testing {

void load(Program& program, std::string text) {
  for (const char* folder : {"rules", "rules/derivatives"}) {
    for (const auto& path : files_in(source_directory() / folder, ".rules"))
      program.add_file(path, Origin::Library);
  }
  program.add_text("test.ks", std::move(text), Origin::Program);
  program.check();
}

Function& definition(const Program& program, std::string_view name) {
  const auto found = std::ranges::find(program.definitions(), Symbol(name), &Function::name);
  if (found == program.definitions().end()) throw std::runtime_error("no def named " + std::string(name));
  return **found;
}

Job job_for(std::string text) {
  return {.program = {{"test.ks", std::move(text)}}, .rules_directory = source_directory() / "rules"};
}

std::string text_of(const Result& result) {
  if (!result) throw std::runtime_error(errors_of(result));
  return result.text;
}

std::string errors_of(const Result& result) {
  std::string text;
  for (const Diagnostic& diagnostic : result.diagnostics) text += diagnostic.rendered;
  return text;
}

}  // namespace rewrite::testing
