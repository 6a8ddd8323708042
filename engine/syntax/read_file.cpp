#include <cerrno>
#include <cstdio>
#include <limits>
#include <memory>
#include <system_error>
#include <utility>
#include <vector>

#include "support/error.hpp"
#include "support/large_vector.hpp"
#include "syntax/reader.hpp"

namespace rewrite {

std::string name_of_file(const std::filesystem::path& path) {
  return path == "-" ? "<stdin>" : path.string();
}

std::string read_bytes(const std::filesystem::path& path, Position wanted_at, const Limits& limits) {
  const bool is_standard_input = path == "-";
  const std::string name = name_of_file(path);
  const auto fail_with_errno = [&] {
    const std::string reason = std::generic_category().message(errno);
    fail(wanted_at, "cannot read {}: {}", name, reason);
  };
  const auto close = [](std::FILE* file) { static_cast<void>(std::fclose(file)); };
  const std::unique_ptr<std::FILE, decltype(close)> opened(
      is_standard_input ? nullptr : std::fopen(path.c_str(), "rb"), close);
  std::FILE* const stream = is_standard_input ? stdin : opened.get();
  if (stream == nullptr) fail_with_errno();

  const auto check_size = [&](std::uintmax_t bytes) {
    const bool is_over_limit = std::cmp_greater(bytes, limits.file_bytes);
    if (!is_over_limit && bytes < std::numeric_limits<std::uint32_t>::max()) return;
    if (!is_over_limit) fail(wanted_at, "cannot read {}: the input as a whole is larger than 4 GB", name);
    fail(wanted_at, "{} is larger than the file size limit of {} bytes; raise it with --max-file-size", name,
         limits.file_bytes);
  };
  // A regular file is refused before any of it is read.
  std::string text;
  std::error_code has_no_size;
  if (const std::uintmax_t bytes = std::filesystem::file_size(path, has_no_size);
      !has_no_size && !is_standard_input) {
    check_size(bytes);
    text.reserve(bytes);
    prefer_huge_pages(text.data(), bytes);
  }

  std::vector<char> block(1U << 16U);
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), stream)) {
    text.append(block.data(), count);
    check_size(text.size());
  }
  if (std::ferror(stream) != 0) fail_with_errno();
  return text;
}

std::string read_input(const std::string& name, Sources& sources, const std::function<std::string()>& read) {
  try {
    return read();
  } catch (const Error&) {
    sources.add(name, {});
    throw;
  }
}

const SourceFile& read_file(const std::filesystem::path& path, Position wanted_at, const Limits& limits,
                            Sources& sources) {
  const std::string name = name_of_file(path);
  return sources.add(name, read_input(name, sources, [&] { return read_bytes(path, wanted_at, limits); }));
}

}  // namespace rewrite
