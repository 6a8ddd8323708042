#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "support/error.hpp"
#include "syntax/reader.hpp"

namespace rewrite {

const SourceFile& read_file(const std::filesystem::path& path, Position wanted_at, const Limits& limits,
                            Sources& sources) {
  const bool is_standard_input = path == "-";
  std::string name = is_standard_input ? "<stdin>" : path.string();
  const auto fail_with_errno = [&] {
    const std::string reason = std::generic_category().message(errno);
    sources.add(name, {});  // it is still an input: to watch, and not to write over
    fail(wanted_at, "cannot read {}: {}", name, reason);
  };
  const auto close = [](std::FILE* file) { static_cast<void>(std::fclose(file)); };
  const std::unique_ptr<std::FILE, decltype(close)> opened(
      is_standard_input ? nullptr : std::fopen(path.c_str(), "rb"), close);
  std::FILE* const stream = is_standard_input ? stdin : opened.get();
  if (stream == nullptr) fail_with_errno();

  std::string text;
  std::array<char, 1U << 16U> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), stream)) {
    text.append(block.data(), count);
    if (std::ssize(text) > limits.file_bytes) {
      sources.add(name, {});
      fail(wanted_at, "{} is larger than the file size limit of {} bytes; raise it with --max-file-size",
           name, limits.file_bytes);
    }
  }
  if (std::ferror(stream) != 0) fail_with_errno();
  return sources.add(std::move(name), std::move(text));
}

}  // namespace rewrite
