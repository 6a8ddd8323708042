#pragma once

#include <cstdio>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace rewrite::command {

// A failure stays on the stream, for flush_standard_output() to find.
void write_stream(std::FILE* stream, std::string_view text);

// The rest throw std::runtime_error.

void flush_standard_output();

// The file holds either all of the text or what it held before. "" and "-" are standard output.
void write_file(const std::string& path, std::string_view text);

void refuse_to_overwrite_input(const std::string& path, const std::vector<std::string>& inputs);

// What `work` and the processes that it starts write to standard output.
std::string capture_standard_output(const std::function<void()>& work);

// A rule in Make's syntax, which says that the target depends on the files.
std::string dependency_rule(const std::string& target, const std::vector<std::string>& files);

}  // namespace rewrite::command
