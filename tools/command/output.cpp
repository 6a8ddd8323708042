#include "output.hpp"

#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <stdexcept>
#include <system_error>

namespace rewrite::command {
namespace {

namespace fs = std::filesystem;

void require(bool succeeded, const std::string& path) {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), "cannot write " + path);
}

bool write_and_close(std::FILE* file, std::string_view text) {
  if (file == nullptr) return false;
  write_stream(file, text);
  const bool written = std::ferror(file) == 0;
  return std::fclose(file) == 0 && written;
}

mode_t mode_for(const fs::file_status& existing) {
  if (fs::exists(existing)) return static_cast<mode_t>(existing.permissions());
  const mode_t mask = umask(0);
  umask(mask);
  return 0666U & ~mask;
}

std::string escaped_for_make(const std::string& path) {
  std::string text;
  for (const char byte : fs::absolute(path).lexically_normal().string()) {
    if (byte == ' ' || byte == '#') text += '\\';
    if (byte == '$') text += '$';
    text += byte;
  }
  return text;
}

}  // namespace

void write_stream(std::FILE* stream, std::string_view text) {
  if (!text.empty()) static_cast<void>(std::fwrite(text.data(), 1, text.size(), stream));
}

void flush_standard_output() {
  require(std::fflush(stdout) == 0 && std::ferror(stdout) == 0, "standard output");
}

void write_file(const std::string& path, std::string_view text) {
  if (path.empty() || path == "-") return write_stream(stdout, text);
  std::error_code ignored;
  const fs::file_status existing = fs::status(path, ignored);
  // A device or a pipe cannot be replaced.
  if (fs::exists(existing) && !fs::is_regular_file(existing)) {
    return require(write_and_close(std::fopen(path.c_str(), "wb"), text), path);
  }
  const std::string target = fs::exists(existing) ? fs::canonical(path).string() : path;
  std::string temporary = fs::path(target).parent_path() / ".rewrite-XXXXXX";
  const int descriptor = mkstemp(temporary.data());
  require(descriptor >= 0, path);
  const bool replaced = fchmod(descriptor, mode_for(existing)) == 0 &&
                        write_and_close(fdopen(descriptor, "wb"), text) &&
                        std::rename(temporary.c_str(), target.c_str()) == 0;
  const int reason = errno;
  if (!replaced) unlink(temporary.c_str());
  errno = reason;
  require(replaced, path);
}

void refuse_to_overwrite_input(const std::string& path, const std::vector<std::string>& inputs) {
  for (const std::string& input : inputs) {
    std::error_code ignored;
    if (fs::equivalent(input, path, ignored))
      throw std::runtime_error("will not write over " + path + ", which is an input");
  }
}

std::string capture_standard_output(const std::function<void()>& work) {
  const int memory = memfd_create("output", MFD_CLOEXEC);
  const int original = dup(STDOUT_FILENO);
  require(memory >= 0 && original >= 0 && dup2(memory, STDOUT_FILENO) >= 0, "the program's output");
  work();
  flush_standard_output();
  std::string text(static_cast<std::size_t>(lseek(memory, 0, SEEK_END)), '\0');
  require(pread(memory, text.data(), text.size(), 0) == std::ssize(text), "the program's output");
  dup2(original, STDOUT_FILENO);
  close(original);
  close(memory);
  return text;
}

std::string dependency_rule(const std::string& target, const std::vector<std::string>& files) {
  std::string text = escaped_for_make(target) + ":";
  for (const std::string& file : files) text += " \\\n  " + escaped_for_make(file);
  return text + "\n";
}

}  // namespace rewrite::command
