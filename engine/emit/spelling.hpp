#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/containers.hpp"

namespace rewrite::backend {

// The name in letters, digits and `_`, which may be a keyword. Different names give different results.
std::string escaped_name(std::string_view name);

// The identifier that a user's code knows a name by. Different names give different identifiers.
std::string interface_name(std::string_view name);

// An identifier that reads like the name. Different names may give the same one.
std::string readable_name(std::string_view name);

// A keyword, a name of the runtime or a macro of the C library. Neither of those two gives such a name.
bool is_reserved(std::string_view name);
// Of the C library.
bool may_be_macro(std::string_view name);

bool is_identifier_character(char character);

// A C++ string literal for any bytes.
std::string cpp_string(std::string_view text);

// Calls `visit` for each identifier in C++ text that is not inside a literal, a member, or qualified.
template <class Visit>
void for_each_identifier(std::string_view text, Visit visit) {
  for (std::size_t i = 0; i < text.size();) {
    const std::size_t start = i++;
    if (text[start] == '"') {
      while (i < text.size() && text[i] != '"') i += text[i] == '\\' ? 2 : 1;
      ++i;
    } else if (is_identifier_character(text[start])) {
      while (i < text.size() && is_identifier_character(text[i])) ++i;
      const bool selected = start > 0 && (text[start - 1] == '.' || text[start - 1] == ':');
      if (!selected) visit(text.substr(start, i - start));
    }
  }
}

// Hands out identifiers that hide nothing, by numbering: x, x_2, x_3.
class Names {
 public:
  explicit Names(const Names* outer = nullptr) : outer_(outer) {}

  bool is_taken(const std::string& name) const;
  void reserve(const std::string& name) { taken_[name] = true; }
  // Free again after release().
  std::string scoped(const std::string& base);
  // Never handed out before or after, so that it can be declared above code that has been written.
  std::string unique(const std::string& base);

  std::size_t mark() const { return trail_.size(); }
  void release(std::size_t mark);

 private:
  struct Step {
    std::string name;
    std::string base;
    int number;
  };

  const Names* outer_;
  Map<std::string, bool> taken_;  // false once released
  Map<std::string, int> next_scoped_;
  Map<std::string, int> next_unique_;
  std::vector<Step> trail_;
};

}  // namespace rewrite::backend
