#include "library.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <set>
#include <vector>

#include "syntax/reader.hpp"

namespace rewrite::fuzz {
namespace {

// The text of the declarations of each name. What is always needed stands under the empty name.
using Declarations = std::map<std::string, std::string, std::less<>>;

std::string_view innermost_name(const Form& name) {
  if (name.is_name()) return name.text.text();
  return innermost_name(name[1].kind == Form::Kind::Brackets ? name[1] : name[0]);
}

void add(const Form& whole, Declarations& declarations) {
  const Form& form = whole.starts_with("forall") ? whole.items.back() : whole;
  const auto starts = [&](std::string_view word) { return form.starts_with(word); };
  if (std::ranges::any_of(std::array{"rule", "equiv", "test", "import"}, starts)) return;
  const std::string text = to_string(whole) + "\n";
  const bool is_core = starts("typeset") || text.find(":primitive") != std::string::npos;
  declarations[is_core ? "" : std::string(innermost_name(form[1]))] += text;
}

Declarations read_library() {
  const std::filesystem::directory_iterator folder(REWRITE_SOURCE_DIR "/rules");
  Declarations declarations;
  Sources sources;
  Arena arena;
  for (const std::filesystem::path& file : std::set<std::filesystem::path>(begin(folder), end(folder))) {
    if (file.extension() != ".rules") continue;
    for (const Form& form : read_forms(read_file(file, {}, {}, sources), {}, arena)) add(form, declarations);
  }
  return declarations;
}

}  // namespace

std::string library_for(std::string_view text) {
  static const Declarations all = read_library();
  std::string library = all.at("");
  std::set<std::string_view> added{""};
  // The plain meaning of any stage runs from `elements` to `collect`.
  for (std::vector<std::string_view> unread{text, "elements collect"}; !unread.empty();) {
    std::string_view rest = unread.back();
    unread.pop_back();
    while (!rest.empty()) {
      const std::string_view word = rest.substr(0, rest.find_first_of("()[] \n"));
      rest.remove_prefix(std::min(word.size() + 1, rest.size()));
      const auto found = all.find(word);
      if (found == all.end() || !added.insert(word).second) continue;
      library += found->second;
      unread.push_back(found->second);
    }
  }
  return library;
}

}  // namespace rewrite::fuzz
