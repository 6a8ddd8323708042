// An Expr as text. It may be ill typed, so it cannot go through the printer of terms.
#include <fmt/format.h>

#include "embed/node.hpp"
#include "support/stack.hpp"
#include "syntax/literal.hpp"

namespace rewrite::inline v1 {
namespace {

class ExprWriter {
 public:
  explicit ExprWriter(std::size_t most_nodes) : nodes_left_(most_nodes) {}

  void write(const Expr& expr) {
    if (nodes_left_ == 0) return put("...");
    --nodes_left_;
    const Slice<Expr> operands = expr.operands();
    switch (expr.kind()) {
      using enum Expr::Kind;
      case Integer: return put(std::to_string(*expr.as_integer()));
      case Float: return put(float_literal(*expr.as_float()));
      case Bool: return put(*expr.as_bool() ? "true" : "false");
      case String: return put(string_literal(expr.name()));
      case Variable: return put(expr.name());
      case Dummy: return list({"$dummy", to_string(expr.type())}, {});
      case Tuple: return list({"tuple"}, operands);
      case Get: return list({fmt::format("get${}${}", *expr.component() + 1, width(operands[0]))}, operands);
      case Apply: return list({}, operands);
      case Lambda: return list({"lam", parameters(expr)}, operands);
      case Let: return binding("let", {expr.binders()[0].name()}, expr);
      case Unpack: return binding("let", {names(expr)}, expr);
      case If: return list({"if"}, operands);
      case Assert: return list({"assert"}, operands);
      case Loop: return loop(expr);
      case Join: return binding("$join", {expr.name(), parameters(expr)}, expr);
      case Stream: return list({"stream"}, operands);
      default: return list({expr.name()}, operands);
    }
  }

  std::string text;

 private:
  void put(std::string_view word) {
    if (!text.empty() && text.back() != '(') text += ' ';
    text += word;
  }

  void open(Slice<std::string_view> words) {
    put("(");
    for (const std::string_view word : words) put(word);
  }

  void close_after(Slice<Expr> operands) {
    for (const Expr& operand : operands) {
      const bool is_cut = nodes_left_ == 0;
      write(operand);
      if (is_cut) break;
    }
    text += ')';
  }

  void list(Slice<std::string_view> words, Slice<Expr> operands) {
    open(words);
    close_after(operands);
  }

  // (HEAD (WORD ... VALUE) BODY)
  void binding(std::string_view head, Slice<std::string_view> words, const Expr& expr) {
    open({head});
    list(words, {expr.operands()[0]});
    close_after({expr.operands()[1]});
  }

  void loop(const Expr& expr) {
    open({"loop", expr.name(), "("});
    for (std::size_t i = 0; i < std::min(expr.binders().size(), expr.operands().size() - 1); ++i)
      list({expr.binders()[i].name()}, {expr.operands()[i]});
    text += ')';
    close_after({expr.operands().back()});
  }

  static std::string names(const Expr& expr) {
    std::string all;
    for (const Expr& each : expr.binders()) all += (all.empty() ? "" : " ") + each.name();
    return "(" + all + ")";
  }

  static std::string parameters(const Expr& expr) {
    std::string all;
    for (const Expr& each : expr.binders())
      all += fmt::format("{}({} : {})", all.empty() ? "" : " ", each.name(), to_string(each.type()));
    return expr.binders().size() == 1 ? all : "(" + all + ")";
  }

  static std::string width(const Expr& tuple) {
    return tuple.node().type ? std::to_string(tuple.node().type.size()) : "?";
  }

  std::size_t nodes_left_;
};

}  // namespace

std::string to_string(const Expr& expr, std::size_t most_nodes) {
  ExprWriter writer(most_nodes);
  on_large_stack([&] { writer.write(expr); });
  return std::move(writer.text);
}

std::string to_string(const ExprType& type) {
  if (type.operands.empty() && type.name != "Tuple") return type.name.empty() ? "?" : type.name;
  std::string text = "(" + type.name;
  for (const ExprType& operand : type.operands) text += " " + to_string(operand);
  return text + ")";
}

}  // namespace rewrite::inline v1
