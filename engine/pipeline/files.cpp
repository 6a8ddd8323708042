#include "pipeline/files.hpp"

#include <algorithm>

namespace rewrite {

namespace fs = std::filesystem;

bool is_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

bool is_pipeline_name(const fs::path& path) { return !path.has_extension() && !path.has_parent_path(); }

std::vector<fs::path> files_in(const fs::path& directory, std::string_view extension) {
  std::vector<fs::path> files;
  std::error_code ignored;
  for (const fs::path& path : fs::directory_iterator(directory, ignored)) {
    // Editors keep their locks and backups in hidden files.
    if (path.extension() == extension && !path.filename().string().starts_with('.')) files.push_back(path);
  }
  std::ranges::sort(files);
  return files;
}

void note_missing(const fs::path& path, Sources& sources) { sources.add(path.string(), {}); }

}  // namespace rewrite
