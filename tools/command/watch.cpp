#include "watch.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <map>
#include <thread>

#include "output.hpp"

namespace rewrite::command {
namespace {

namespace fs = std::filesystem;

using Time = std::pair<std::time_t, long>;
using Snapshot = std::map<std::string, Time>;

// By the clock that stamps files.
Time now() {
  std::timespec time{};
  clock_gettime(CLOCK_REALTIME_COARSE, &time);
  return {time.tv_sec, time.tv_nsec};
}

// The time of the last change of status, which a rename moves too.
void add_file(const fs::path& file, Snapshot& snapshot) {
  struct stat status{};
  if (stat(file.c_str(), &status) == 0) snapshot[file] = {status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
}

Snapshot snapshot_of(const std::vector<std::string>& paths) {
  Snapshot snapshot;
  std::error_code ignored;
  for (const std::string& path : paths) {
    if (!fs::is_directory(path, ignored)) add_file(path, snapshot);
    for (fs::recursive_directory_iterator entry(path, ignored); entry != end(entry);
         entry.increment(ignored)) {
      if (entry->path().extension() == ".rules" || entry->path().extension() == ".ks")
        add_file(*entry, snapshot);
    }
  }
  return snapshot;
}

}  // namespace

// Polling also sees an editor that saves by renaming a new file over the old.
void watch(const std::function<std::vector<std::string>()>& work) {
  for (;;) {
    const Time start = now();
    const std::vector<std::string> paths = work();
    const Snapshot before = snapshot_of(paths);
    const auto saved_meanwhile = [&](const auto& file) {
      return file.second >= start && file.second <= now();
    };
    if (std::ranges::any_of(before, saved_meanwhile)) continue;
    write_stream(stderr, "Waiting for a file to be saved.\n");
    while (snapshot_of(paths) == before) std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
}

}  // namespace rewrite::command
