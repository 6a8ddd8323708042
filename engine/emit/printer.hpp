#pragma once

#include "emit/code.hpp"
#include "emit/unit.hpp"

namespace rewrite::backend {

// Prints the definition of one routine. It decides nothing but names and layout, and reads none of its text
// again.
class DefinitionPrinter {
 public:
  DefinitionPrinter(Unit& unit, const Definition& definition);
  std::string text() &&;

 private:
  // print_statements.cpp
  void line(std::string_view text);
  void list(const Statements& statements);
  void nested(const Statements& statements);
  void compound(const std::string& head, const Statements& body);
  void statement(const Statement& statement);
  std::string simple(const Statement& statement);
  std::string declaration(const Statement& statement);
  std::string update(const Statement& statement);
  std::string assignment(const Statement& statement);
  void branch(const Statement& choice);
  void block(const Statement& block);
  void loop(const Statement& loop);
  void closure(const Statement& closure);
  std::string parameters(const std::vector<Variable*>& variables);
  std::string declared(const Variable* variable, const std::string& type);
  const std::string& name_of(const Label* label);

  // print_expressions.cpp
  Code expression(const Expression& value);
  Codes operands(const std::vector<Expression>& expressions);
  Code condition(const Expression& test, bool is_negated);
  Code constant(Term term);
  Code routine_call(const Expression& value);
  Code primitive(const Expression& value);
  Code arithmetic(const Expression& value, const Codes& operands);
  Code scalar_function(const Expression& value, const Codes& operands);
  Code tensor_primitive(const Expression& value, Codes operands);
  Code runtime_call(std::string_view part, std::string_view name, Codes operands, Term trapping = {});
  Code where(Term term);
  // The operator that C++ has for the call, or "".
  static std::string_view operator_of(const Expression& value);

  Unit& unit_;
  const Definition& definition_;
  Runtime& runtime_;
  const std::vector<int> mentions_;
  Names names_;
  std::vector<std::string> variables_;
  Map<const Label*, std::string> labels_;
  std::string position_parameter_;
  std::string text_;
  std::size_t depth_ = 0;
};

}  // namespace rewrite::backend
