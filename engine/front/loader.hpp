#pragma once

#include <filesystem>
#include <map>
#include <vector>

#include "front/declarations.hpp"
#include "support/arena.hpp"
#include "support/error.hpp"
#include "syntax/reader.hpp"

namespace rewrite {

class Program;

// Reads files and their imports, and later enters their declarations into the Program.
class Loader {
 public:
  explicit Loader(Program& program) : program_(program) {}

  const SourceFile& add_file(const std::filesystem::path& path, Origin origin, Position wanted_at = {});
  void add(const SourceFile& file, Origin origin);
  std::span<const Form> read(const SourceFile& file);
  std::vector<const SourceFile*> with_imports(const SourceFile& file) const;

  // Declares all that has been added since the last call, and gives the new monomorphic defs. Their bodies
  // are left for the Resolver to complete.
  std::vector<Function*> declare(std::vector<Problem>& problems);
  // The mistakes that reading found, and those of the problems that are not just their consequences.
  std::vector<Problem> with_syntax_errors(std::vector<Problem> problems);

 private:
  void add_form(const Form& form, Origin origin, const SourceFile& file);
  void take_off_foralls(TopLevel& top);
  void read_function(const TopLevel& top);
  void declare_function(Declaration declaration);
  bool repeats_library(const Declaration& declaration) const;

  Program& program_;
  Arena forms_;
  std::map<std::filesystem::path, const SourceFile*> files_;
  Map<const SourceFile*, std::vector<const SourceFile*>> imports_;
  std::vector<TopLevel> pending_;
  std::vector<Problem> unreadable_;  // these may have lost declarations
  std::vector<Problem> syntax_errors_;
  std::vector<Reading::Span> damaged_;
  std::vector<const Declaration*> declared_;
};

}  // namespace rewrite
