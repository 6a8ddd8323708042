#include "output.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <deque>
#include <filesystem>
#include <stdexcept>
#include <system_error>
#include <tuple>

#include "rewrite/data_format.hpp"

namespace rewrite::command {
namespace {

namespace fs = std::filesystem;

void require(bool succeeded, const std::string& path) {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), "cannot write " + path);
}

// Where a path leads, through its symbolic links. The file need not exist.
struct Destination {
  explicit Destination(const std::string& given) : file(given) {
    constexpr int most_links = 40;
    if (given.empty() || given == "-") {
      file = "/proc/self/fd/1";
      descriptor = STDOUT_FILENO;
    }
    std::error_code error;
    status = fs::status(file, error);
    for (int links = 0; descriptor < 0; ++links) {
      const fs::path folder = fs::canonical(fs::absolute(file).parent_path(), error);
      errno = links > most_links ? ELOOP : error.value();
      require(errno == 0, given);
      file = folder / file.filename();
      if (!fs::is_symlink(file, error)) break;
      // As /dev/stdout does. The file behind it is someone else's to truncate, or to append to.
      if (folder == fs::canonical("/proc/self/fd")) descriptor = std::stoi(file.filename());
      file = folder / fs::read_symlink(file);
    }
  }

  // A device or a pipe cannot be replaced either.
  bool is_stream() const { return descriptor >= 0 || (fs::exists(status) && !fs::is_regular_file(status)); }

  fs::path file;
  fs::file_status status;
  int descriptor = -1;  // if it is one that this process has open
};

void write_and_close(int descriptor, const Output& output) {
  const std::string name = output.path.empty() ? "standard output" : output.path;
  std::FILE* const file = descriptor < 0 ? nullptr : fdopen(descriptor, "wb");
  require(file != nullptr, name);
  write_stream(file, output.text);
  for (const SharedBytes& piece : output.data) write_stream(file, piece.bytes);
  const bool written = std::ferror(file) == 0;
  require(std::fclose(file) == 0 && written, name);
}

// A large file is written sooner into blocks that it already has, but then ext4 does not flush it before it
// replaces another. So this is only for a .npy, which is never a source, and says how long it should be. A
// failure here is left for the write to find.
void reserve_room(int descriptor, std::span<const SharedBytes> data) {
  std::size_t bytes = 0;
  for (const SharedBytes& piece : data) bytes += piece.bytes.size();
  std::ignore = fallocate(descriptor, FALLOC_FL_KEEP_SIZE, 0, static_cast<off_t>(bytes));
}

mode_t mode_for(const fs::file_status& existing) {
  if (fs::exists(existing)) return static_cast<mode_t>(existing.permissions());
  const mode_t mask = umask(0);
  umask(mask);
  return 0666U & ~mask;
}

// New contents for files, each in a temporary file beside it. Signals wait until none of those is left.
class Replacements {
 public:
  Replacements() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &mask_);
  }
  ~Replacements() {
    for (const auto& [temporary, target] : pending_) unlink(temporary.c_str());
    pthread_sigmask(SIG_SETMASK, &mask_, nullptr);
  }
  Replacements(const Replacements&) = delete;
  Replacements& operator=(const Replacements&) = delete;

  void add(const Output& output, const Destination& destination) {
    pending_.emplace_front(destination.file.parent_path() / ".rewrite-XXXXXX", destination.file);
    const int descriptor = mkstemp(pending_.front().first.data());
    require(descriptor >= 0, output.path);
    // Only root may give a file away, so for anyone else this can fail.
    if (struct stat old{}; stat(destination.file.c_str(), &old) == 0)
      std::ignore = fchown(descriptor, old.st_uid, old.st_gid);
    require(fchmod(descriptor, mode_for(destination.status)) == 0, output.path);
    if (data_format_of(output.path) == DataFormat::Npy) reserve_room(descriptor, output.data);
    write_and_close(descriptor, output);
  }
  // The first that was added goes last.
  void commit() {
    for (; !pending_.empty(); pending_.pop_front()) {
      const auto& [temporary, target] = pending_.front();
      require(std::rename(temporary.c_str(), target.c_str()) == 0, target);
    }
  }

 private:
  std::deque<std::pair<std::string, std::string>> pending_;
  sigset_t mask_{};
};

}  // namespace

void write_stream(std::FILE* stream, std::string_view text) {
  if (!text.empty()) static_cast<void>(std::fwrite(text.data(), 1, text.size(), stream));
}

void flush_standard_output() {
  require(std::fflush(stdout) == 0 && std::ferror(stdout) == 0, "standard output");
}

void write_files(const std::vector<Output>& outputs) {
  std::vector<std::pair<Output, Destination>> files;
  for (const Output& output : outputs) {
    const Destination to(output.path);
    if (!to.is_stream()) {
      files.emplace_back(output, to);
    } else if (to.descriptor < 0 || !output.text.empty() || !output.data.empty()) {
      write_and_close(to.descriptor < 0 ? open(output.path.c_str(), O_WRONLY) : dup(to.descriptor), output);
    }
  }
  Replacements replacements;
  for (const auto& [output, destination] : files) replacements.add(output, destination);
  replacements.commit();
}

bool are_one_file(const std::string& first, const std::string& second) {
  const Destination one(first);
  const Destination other(second);
  std::error_code ignored;
  return !(one.is_stream() && other.is_stream()) &&
         (one.file == other.file || fs::equivalent(one.file, other.file, ignored));
}

void refuse_to_overwrite_input(const std::string& path, const std::vector<std::string>& inputs) {
  for (const std::string& input : inputs) {
    std::error_code ignored;
    if (path != "-" && fs::is_regular_file(input, ignored) && fs::equivalent(input, path, ignored))
      throw std::runtime_error("will not write over " + path + ", which is an input");
  }
}

std::string capture_standard_output(const std::function<void()>& work) {
  const int memory = memfd_create("output", MFD_CLOEXEC);
  const int original = dup(STDOUT_FILENO);
  require(memory >= 0 && original >= 0 && dup2(memory, STDOUT_FILENO) >= 0, "the program's output");
  work();
  require(std::fflush(stdout) == 0 && std::ferror(stdout) == 0, "the program's output");
  std::string text(static_cast<std::size_t>(lseek(memory, 0, SEEK_END)), '\0');
  // One read gives at most 2 GB.
  for (ssize_t done = 0, count = 0; done < std::ssize(text); done += count) {
    count = pread(memory, text.data() + done, static_cast<std::size_t>(std::ssize(text) - done), done);
    require(count > 0, "the program's output");
  }
  dup2(original, STDOUT_FILENO);
  close(original);
  close(memory);
  return text;
}

}  // namespace rewrite::command
