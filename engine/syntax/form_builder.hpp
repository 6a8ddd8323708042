#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "rewrite/limits.hpp"
#include "support/arena.hpp"
#include "support/error.hpp"
#include "syntax/reader.hpp"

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
  // If a quote is missing, the string that has probably swallowed the declarations after it.
  const char* runaway_string() const { return lacks_quote_ ? first_string_over_list_ : nullptr; }
  Reading finish();

 private:
  struct OpenList {
    const char* bracket;
    std::size_t first_item;
  };

  Position position_of(const char* byte) const;
  Position end_of_file() const { return position_of(file_.text.data() + file_.text.size()); }
  void add(Form::Kind kind, std::string_view token, Symbol text, std::int64_t bits);
  void report(const char* where, std::string message, std::vector<Note> notes = {});
  [[noreturn]] void give_up(const char* where, std::string message, std::vector<Note> notes = {});
  bool is_list_at_margin(const Form& form) const;
  bool is_unpaired_already(Position begin, Position end) const;
  void close_innermost();
  void close_unclosed();
  void add_damaged_forms();

  const SourceFile& file_;
  const Limits& limits_;
  Arena& arena_;
  std::vector<Form> items_;  // of all the open lists, outermost first
  std::vector<OpenList> open_;
  std::vector<const char*> comments_;
  std::vector<Problem> problems_;
  std::vector<Position> mistakes_;  // of the problems inside lists, even those that are not kept
  std::vector<Reading::Span> damaged_;
  Position last_at_margin_;                       // of the top-level lists
  const char* first_string_over_list_ = nullptr;  // one of whose lines starts with `(`
  bool lacks_quote_ = false;
  std::vector<Position> unpairing_;  // of the problems that leave the brackets of their form unpaired
};

}  // namespace rewrite
