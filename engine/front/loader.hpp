#pragma once

#include <filesystem>
#include <map>
#include <vector>

#include "front/top_level.hpp"
#include "support/arena.hpp"
#include "support/error.hpp"
#include "syntax/reader.hpp"

namespace rewrite {

struct Mentions;

// Reads files and their imports into top-level forms.
class Loader {
 public:
  Loader(const Limits& limits, Sources& sources) : limits_(limits), sources_(sources) {}

  const SourceFile& add_file(const std::filesystem::path& path, Origin origin, Position wanted_at = {});
  void add(const SourceFile& file, Origin origin);
  std::span<const Form> read(const SourceFile& file);
  std::vector<const SourceFile*> with_imports(const SourceFile& file) const;

  // What has been added since the last call.
  std::vector<TopLevel> take_forms(std::vector<Problem>& problems);
  // Adds what each take_forms() of `original` gave, in turn, and calls `check` after each.
  void replay(const Loader& original, const std::function<void()>& check);
  // The mistakes that reading found, and those of the problems that are not just their consequences.
  std::vector<Problem> with_syntax_errors(std::vector<Problem> problems);

  std::map<std::filesystem::path, std::string_view> unsaved;  // see Program::set_unsaved()
  Mentions* mentions = nullptr;                               // see Program::mentions()

 private:
  void add_form(const Form& form, Origin origin, const SourceFile& file);

  const Limits& limits_;
  Sources& sources_;
  Arena forms_;
  std::map<std::filesystem::path, const SourceFile*> files_;
  Map<const SourceFile*, std::vector<const SourceFile*>> imports_;
  std::vector<TopLevel> pending_;
  std::vector<std::vector<TopLevel>> taken_;
  std::vector<Problem> unreadable_;  // these may have lost declarations
  std::vector<Problem> syntax_errors_;
  std::vector<Reading::Span> damaged_;
};

}  // namespace rewrite
