// A compiler with an expression type of its own, which leaves the algebra to rules.
// usage: calculator calculator.rules
#include <bit>
#include <iostream>
#include <map>
#include <rewrite/engine.hpp>

using rewrite::Expr;

// A number, a variable, or an operator with two operands.
struct Tree {
  std::string text;
  std::vector<Tree> operands = {};
  int column = 0;
};

std::string show(const Tree& tree) {
  if (tree.operands.empty()) return tree.text;
  return "(" + show(tree.operands[0]) + " " + tree.text + " " + show(tree.operands[1]) + ")";
}

const std::map<std::string, std::string> functions{{"+", "add"}, {"*", "mul"}, {"<", "lt"}, {"<<", "shl"}};

Expr to_expr(const Tree& tree) {
  if (tree.operands.empty()) {
    const bool is_number = tree.text[0] >= '0' && tree.text[0] <= '9';
    return is_number ? Expr::integer(std::stoll(tree.text)) : Expr::variable(tree.text, "Integer");
  }
  return Expr::call(functions.at(tree.text), {to_expr(tree.operands[0]), to_expr(tree.operands[1])})
      .at({"input", 1, tree.column});
}

// Work that a result shares has a `let`. A Tree cannot share, so it gets copies.
Tree to_tree(const Expr& expr, std::map<std::string, Tree>& shared) {
  if (const auto number = expr.as_integer()) return {std::to_string(*number)};
  const std::vector<Expr>& operands = expr.operands();
  if (expr.kind() == Expr::Kind::Variable)
    return shared.contains(expr.name()) ? shared.at(expr.name()) : Tree{expr.name()};
  if (expr.kind() == Expr::Kind::Let) {
    shared[expr.binders()[0].name()] = to_tree(operands[0], shared);
    const Tree body = to_tree(operands[1], shared);
    shared.erase(expr.binders()[0].name());
    return body;
  }
  for (const auto& [sign, function] : functions) {
    if (function == expr.name()) return {sign, {to_tree(operands[0], shared), to_tree(operands[1], shared)}};
  }
  throw std::runtime_error("a rule made " + to_string(expr));
}

// What only C++ knows. An operand that is not a constant arrives as a term.
std::optional<Expr> is_power_of_two(const std::vector<Expr>& operands) {
  const std::int64_t n = operands[0].as_integer().value_or(0);
  return Expr::boolean(n > 0 && std::has_single_bit(static_cast<std::uint64_t>(n)));
}

std::optional<Expr> log2_of(const std::vector<Expr>& operands) {
  const auto n = operands[0].as_integer();
  if (!n) return std::nullopt;
  return Expr::integer(std::countr_zero(static_cast<std::uint64_t>(*n)));
}

// Our machine multiplies faster if the second operand is a constant.
std::optional<Expr> multiply_cycles(const std::vector<Expr>& operands) {
  return Expr::integer(operands[0].as_integer() ? 3 : 5);
}

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  rewrite::Job job;
  job.rules_directory = REWRITE_RULES_DIR;
  job.rules = {{argv[1]}};
  const rewrite::Outcome<rewrite::Engine> engine = rewrite::Engine::load(
      job, {{"is_power_of_two", is_power_of_two}, {"log2", log2_of}, {"multiply_cycles", multiply_cycles}});
  std::cerr << engine.rendered();
  if (!engine) return 1;

  const Tree x{"x"};
  const std::vector<Tree> inputs{{"+", {{"*", {x, {"3"}}}, {"*", {{"5"}, x}}}},
                                 {"*", {{"7"}, {"+", {x, {"0"}}}}},
                                 {"+", {{"<", {x, {"1"}}, 4}, {"2"}}, 9}};
  for (const Tree& input : inputs) {
    const rewrite::Outcome<Expr> best = engine->saturate(to_expr(input));
    std::cout << show(input);
    if (std::map<std::string, Tree> shared; best) {
      std::cout << " is " << show(to_tree(*best, shared)) << '\n';
    } else {
      std::cout << " is wrong at column " << best.diagnostics[0].column << ": " << best.diagnostics[0].message
                << '\n';
    }
  }
}
