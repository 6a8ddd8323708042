#include "depfile.hpp"

#include <filesystem>
#include <stdexcept>

namespace rewrite::command {
namespace {

namespace fs = std::filesystem;

std::string escaped_for_make(const std::string& path) {
  if (path.find_first_of("\t\n\r") != std::string::npos || path.ends_with('\\'))
    throw std::runtime_error("a depfile cannot hold the name `" + path + "`");
  std::string text;
  std::size_t backslashes = 0;
  for (const char byte : path) {
    if (byte == ' ' || byte == '#' || byte == ':') text.append(backslashes + 1, '\\');
    if (byte == '$') text += '$';
    text += byte;
    backslashes = byte == '\\' ? backslashes + 1 : 0;
  }
  return text;
}

// Make compares names as text, so a file must be spelled as the rule that makes it would spell it. A build
// that gives an absolute target may run the command in any folder.
std::string spelling_of(const fs::path& file, const fs::path& target) {
  const fs::path whole = target.is_absolute() ? fs::absolute(file) : file;
  const fs::path normal = whole.lexically_normal();
  std::error_code ignored;
  return fs::equivalent(whole, normal, ignored) ? normal : whole;  // `link/..` is not `.`
}

}  // namespace

std::string dependency_rules(const std::string& target, const std::vector<std::string>& files) {
  std::string text = escaped_for_make(target) + ":";
  std::string phony;
  for (const std::string& file : files) {
    const std::string name = escaped_for_make(spelling_of(file, target));
    text += " \\\n  " + name;
    phony += name + ":\n";
  }
  return text + "\n" + phony;
}

}  // namespace rewrite::command
