#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace rewrite::inline v1 {

struct Diagnostic {
  enum class Severity : std::uint8_t { Error, Warning, Note };

  Severity severity = Severity::Error;
  std::string file;  // empty if it concerns no place in a file
  int line = 0;      // from 1
  int column = 0;    // from 1, in characters
  std::string message;
  std::vector<Diagnostic> notes;
  std::string rendered;  // as the command prints it, with the source line and the notes
  int end_line = 0;      // of the span that it marks
  int end_column = 0;    // the first after that span
};

// The values are the command's exit statuses.
enum class Status : std::uint8_t { Success = 0, Failure = 1, Trapped = 3 };

struct SharedBytes {
  std::string_view bytes;
  std::shared_ptr<const void> owner;  // keeps them alive
};

struct Result {
  Status status = Status::Success;
  std::string text;  // what was asked for
  std::vector<Diagnostic> diagnostics;
  std::string statistics;                  // JSON, if the job asked for it
  std::vector<std::string> files;          // every file that was read, for a build system
  std::vector<std::string> missing_files;  // those that were looked for in vain
  std::vector<SharedBytes> data;  // the pieces of a .npy or .csv file, in order, if that was asked for

  explicit operator bool() const { return status == Status::Success; }
};

}  // namespace rewrite::inline v1
