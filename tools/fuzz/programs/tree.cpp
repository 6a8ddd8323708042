#include "tree.hpp"

#include "syntax/reader.hpp"

namespace rewrite::fuzz {
namespace {

Tree tree_of(const Form& form) {
  if (!form.is_list() && form.kind != Form::Kind::Brackets) return {to_string(form)};
  Tree tree{.has_brackets = !form.is_list()};
  for (const Form& item : form.items) tree.items.push_back(tree_of(item));
  return tree;
}

}  // namespace

std::vector<Tree> read_trees(const std::string& text) {
  Sources sources;
  Arena arena;
  std::vector<Tree> trees;
  for (const Form& form : read_forms(sources.add("", text), {}, arena)) trees.push_back(tree_of(form));
  return trees;
}

std::string to_text(const Tree& tree) {
  if (tree.is_atom()) return tree.atom;
  std::string text;
  for (const Tree& item : tree.items) text += (text.empty() ? "" : " ") + to_text(item);
  return tree.has_brackets ? "[" + text + "]" : "(" + text + ")";
}

std::string to_text(const std::vector<Tree>& trees) {
  std::string text;
  for (const Tree& tree : trees) text += to_text(tree) + "\n";
  return text;
}

}  // namespace rewrite::fuzz
