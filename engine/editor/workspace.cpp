#include "editor/workspace.hpp"

#include <set>

#include "syntax/reader.hpp"

namespace rewrite::editor {
namespace {

bool is_source(const Path& path) {
  return path.extension() == ".ks" || path.extension() == ".kso" || path.extension() == ".rules";
}

}  // namespace

Path identity_of(const Path& path) {
  std::error_code failure;
  const Path canonical = std::filesystem::weakly_canonical(path, failure);
  return failure ? path : canonical;
}

std::string Workspace::text_of(const Path& file) const {
  if (const auto buffer = buffers.find(identity_of(file)); buffer != buffers.end()) return *buffer->second;
  return read_bytes(file, {}, job.limits);
}

void Workspace::set_text(const Path& file, std::string text) {
  buffers[identity_of(file)] = std::make_shared<const std::string>(std::move(text));
}

std::vector<Path> Workspace::files() const {
  namespace fs = std::filesystem;
  std::set<Path> found;
  for (const auto& buffer : buffers) found.insert(buffer.first);
  std::error_code ignored;
  for (const Path& folder : folders) {
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied,
                                                ignored);
         entry != end(entry); entry.increment(ignored)) {
      const Path& path = entry->path();
      if (path.filename().string().starts_with('.')) {
        entry.disable_recursion_pending();
      } else if (is_source(path) && entry->is_regular_file(ignored)) {
        found.insert(identity_of(path));
      }
    }
  }
  return {found.begin(), found.end()};
}

}  // namespace rewrite::editor
