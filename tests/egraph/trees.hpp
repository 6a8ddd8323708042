#pragma once

#include <fmt/format.h>

#include <random>
#include <string>
#include <vector>

#include "harness/program.hpp"

namespace rewrite::testing {

// An Integer term or pattern, with bound variables as de Bruijn indices.
struct Tree {
  enum class Sort : std::uint8_t {
    Call,      // of `name`
    Literal,   // `number`
    Bound,     // the variable of the binder that is `number` binders out
    If,        // on `(small OPERAND)`
    Over,      // a call that takes a `lam`, whose body is the operand
    Variable,  // of a rule: `name`
    Body,      // `(b i)`, for the innermost binder
  };

  Sort sort = Sort::Literal;
  std::string name;
  int number = 0;
  std::vector<Tree> operands;

  friend bool operator==(const Tree&, const Tree&) = default;
};

constexpr std::string_view tree_operators = R"(
(edef leaf Integer (Tuple))
(edef one Integer Integer)
(edef two Integer (Integer Integer))
(edef three Integer (Integer Integer Integer))
(edef small Bool Integer)
(edef over Integer ((Lam Integer Integer)))
)";

// `stem` starts the names of the bound variables.
inline std::string text_of(const Tree& tree, char stem = 'i', int depth = 0) {
  const auto operand = [&](std::size_t i) { return text_of(tree.operands[i], stem, depth); };
  switch (tree.sort) {
    case Tree::Sort::Literal: return std::to_string(tree.number);
    case Tree::Sort::Bound: return fmt::format("{}{}", stem, depth - tree.number);
    case Tree::Sort::Variable: return tree.name;
    case Tree::Sort::Body: return fmt::format("(b {}{})", stem, depth);
    case Tree::Sort::If: return fmt::format("(if (small {}) {} {})", operand(0), operand(1), operand(2));
    case Tree::Sort::Over:
      return fmt::format("(over (lam ({}{} : Integer) {}))", stem, depth + 1,
                         text_of(tree.operands[0], stem, depth + 1));
    default: break;
  }
  std::string text = "(" + tree.name;
  for (std::size_t i = 0; i < tree.operands.size(); ++i) text += " " + operand(i);
  return text + ")";
}

class TreeMaker {
 public:
  explicit TreeMaker(unsigned seed) : random_(seed) {}

  int below(int count) { return static_cast<int>(random_() % static_cast<unsigned>(count)); }

  // It may use the variables of the `binders` around it. Its leaves may be any of `leaves`.
  Tree node(int height, int binders, const std::vector<Tree>& leaves = {}) {
    static const std::vector<std::pair<Tree, int>> heads{
        {{Tree::Sort::Call, "one"}, 1},   {{Tree::Sort::Call, "two"}, 2}, {{Tree::Sort::Call, "two"}, 2},
        {{Tree::Sort::Call, "three"}, 3}, {{Tree::Sort::If}, 3},          {{Tree::Sort::Over}, 1}};
    auto [tree, arity] = heads[static_cast<std::size_t>(below(static_cast<int>(heads.size())))];
    while (arity-- > 0)
      tree.operands.push_back(any(height - 1, binders + (tree.sort == Tree::Sort::Over ? 1 : 0), leaves));
    return tree;
  }

  Tree any(int height, int binders, const std::vector<Tree>& leaves = {}) {
    if (height > 0 && below(3) != 0) return node(height, binders, leaves);
    if (!leaves.empty() && below(4) != 0)
      return leaves[static_cast<std::size_t>(below(static_cast<int>(leaves.size())))];
    if (binders > 0 && below(2) == 0) return {.sort = Tree::Sort::Bound, .number = below(binders)};
    return below(3) == 0 ? Tree{Tree::Sort::Call, "leaf"} : Tree{.number = below(2)};
  }

 private:
  std::mt19937 random_;
};

inline std::vector<const Rule*> own_rules(const Program& program) {
  std::vector<const Rule*> own;
  for (const Rule& rule : program.rules) {
    if (rule.origin == Origin::Program) own.push_back(&rule);
  }
  return own;
}

}  // namespace rewrite::testing
