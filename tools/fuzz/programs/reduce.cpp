#include "reduce.hpp"

#include <algorithm>

#include "tree.hpp"

namespace rewrite::fuzz {
namespace {

// What an expression might become. It knows no types: most of these are rejected, which is quick.
std::vector<Tree> simpler_than(const Tree& tree) {
  static const std::vector<Tree> constants = read_trees("1 1.0 true false (range 2) (Vec_init 1.0)");
  std::vector<Tree> candidates = constants;
  for (std::size_t i = 1; i < tree.items.size(); ++i) {
    const Tree& item = tree.items[i];
    candidates.push_back(item);
    if (item.items.size() > 1) candidates.push_back(item.items.back());
  }
  const std::size_t length = to_text(tree).size();
  std::erase_if(candidates, [&](const Tree& candidate) { return to_text(candidate).size() >= length; });
  return candidates;
}

bool is_type_or_parameter(const Tree& tree) {
  return std::ranges::any_of(tree.items, [](const Tree& item) { return item.atom == ":"; }) ||
         tree.starts_with("Vec") || tree.starts_with("Tuple") || tree.starts_with("Optional");
}

class Reducer {
 public:
  Reducer(const std::string& text, const std::function<bool(const std::string&)>& still_fails)
      : forms_(read_trees(text)), still_fails_(still_fails) {}

  std::string run() {
    for (std::string before; before != to_text(forms_);) {
      before = to_text(forms_);
      for (std::size_t i = forms_.size(); i-- > 0;) {
        if (!try_without(i)) simplify_within(forms_[i]);
      }
    }
    return to_text(forms_);
  }

 private:
  bool try_without(std::size_t index) {
    std::vector<Tree> rest = forms_;
    rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(index));
    if (rest.empty() || !still_fails_(to_text(rest))) return false;
    forms_ = std::move(rest);
    return true;
  }

  bool try_simpler(Tree& tree) {
    for (Tree& candidate : simpler_than(tree)) {
      std::swap(tree, candidate);
      if (still_fails_(to_text(forms_))) return true;
      std::swap(tree, candidate);
    }
    return false;
  }

  void simplify_within(Tree& tree) {
    for (Tree& item : tree.items) {
      if (is_type_or_parameter(item)) continue;
      while (!item.is_atom() && try_simpler(item)) continue;
      simplify_within(item);
    }
  }

  std::vector<Tree> forms_;
  const std::function<bool(const std::string&)>& still_fails_;
};

}  // namespace

std::string reduce(const std::string& text, const std::function<bool(const std::string&)>& still_fails) {
  return Reducer(text, still_fails).run();
}

}  // namespace rewrite::fuzz
