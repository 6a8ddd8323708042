#pragma once

#include <functional>
#include <optional>
#include <string>

namespace rewrite {

// Compiles a program that emit_cpp() wrote with the compiler that CXX names, or else `c++`, and runs it on
// this process's standard streams. Gives its exit status, which is 3 if it trapped. It leaves no file
// behind. A compiler that is missing or fails, or a program that a signal ends, is an Error.
// `converse` is called while the program runs, with the other end of its runtime/channel.hpp.
int run_native(const std::string& source, bool parallel, const std::function<void(int socket)>& converse);

// The same, but gives what the program writes to standard output, or nothing if it fails, crashes or uses up
// its time.
std::optional<std::string> output_of_native(const std::string& source, int cpu_seconds);

}  // namespace rewrite
