#ifndef REWRITE_RUNTIME_LASTING
#define REWRITE_RUNTIME_LASTING

#include <mutex>
#include <unordered_set>

#include "owned.hpp"

namespace rewrite::runtime {

// The same characters, in memory that lasts as long as the process, since a std::string_view cannot own any.
// Equal strings share one copy.
template <class String>
String lasting(String text) {
  static std::mutex mutex;
  static auto& copies = *new std::unordered_set<String>;
  const std::lock_guard<std::mutex> lock(mutex);
  if (const auto known = copies.find(text); known != copies.end()) return *known;
  char* copy = new char[text.size() + 1]{};
  text.copy(copy, text.size());
  return *copies.emplace(copy, text.size()).first;
}

}  // namespace rewrite::runtime

#endif
