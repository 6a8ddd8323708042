#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "rewrite/limits.hpp"
#include "support/arena.hpp"
#include "support/error.hpp"
#include "syntax/form.hpp"

namespace rewrite {

// Turns tokens into forms, with the open lists on an explicit stack. Each token is a view of the file's text.
class FormBuilder {
 public:
  FormBuilder(const SourceFile& file, const Limits& limits, Arena& arena)
      : file_(file), limits_(limits), arena_(arena) {}

  void open(std::string_view token);
  void close(std::string_view token);
  void name(std::string_view token);
  void integer(std::string_view token);
  void floating(std::string_view token);
  void string(std::string_view token);
  void bad_number(std::string_view token);
  void unclosed_string(std::string_view token);
  void stray(std::string_view token);
  void open_comment(std::string_view token);
  void close_comment(std::string_view token);

  bool in_comment() const { return !comments_.empty(); }
  std::span<const Form> finish();

 private:
  struct OpenList {
    const char* bracket;
    std::size_t first_item;
  };

  Position position_of(const char* byte) const;
  void add(Form::Kind kind, std::string_view token, Symbol text, std::int64_t bits);
  void report(const char* where, std::string message, std::vector<Note> notes = {});
  [[noreturn]] void give_up(const char* where, std::string message, std::vector<Note> notes = {});
  std::size_t read_escape(std::string_view escape, std::string& text);

  const SourceFile& file_;
  const Limits& limits_;
  Arena& arena_;
  std::vector<Form> items_;  // of all the open lists, outermost first
  std::vector<OpenList> open_;
  std::vector<const char*> comments_;
  std::vector<Problem> problems_;
};

}  // namespace rewrite
