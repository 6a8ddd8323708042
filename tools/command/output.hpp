#pragma once

#include <cstdio>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rewrite/result.hpp"

namespace rewrite::command {

// A failure stays on the stream, for flush_standard_output() to find.
void write_stream(std::FILE* stream, std::string_view text);

// The rest throw std::runtime_error. Among their paths, "" and "-" are standard output.

void flush_standard_output();

struct Output {
  std::string path;
  std::string_view text;
  std::span<const SharedBytes> data = {};  // follows the text
};

// Either each file gets all of its text, or each keeps what it held. A stream, which cannot be taken back,
// is written before any file.
void write_files(const std::vector<Output>& outputs);

// Whether writing both would lose one of them.
bool are_one_file(const std::string& first, const std::string& second);

void refuse_to_overwrite_input(const std::string& path, const std::vector<std::string>& inputs);

// What `work` and the processes that it starts write to standard output.
std::string capture_standard_output(const std::function<void()>& work);

}  // namespace rewrite::command
