#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace rewrite::fuzz {

// An S-expression that can be edited.
struct Tree {
  std::string atom;  // empty for a list
  std::vector<Tree> items;
  bool has_brackets = false;

  bool is_atom() const { return !atom.empty(); }
  bool starts_with(std::string_view word) const { return !items.empty() && items[0].atom == word; }
  bool operator==(const Tree&) const = default;
};

// The top-level forms of a text. Throws an Error if it cannot be read.
std::vector<Tree> read_trees(const std::string& text);

std::string to_text(const Tree& tree);
// Each on a line of its own.
std::string to_text(const std::vector<Tree>& trees);

}  // namespace rewrite::fuzz
