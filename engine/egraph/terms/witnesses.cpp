#include "egraph/terms/witnesses.hpp"

#include "front/program.hpp"
#include "support/stack.hpp"

namespace rewrite::egraph {

Term Witnesses::of(ClassId id) {
  if (const auto known = terms_.find(id); known != terms_.end()) return known->second;
  check_stack();
  const Node node = tables_.witness(id).node;
  Terms operands;
  for (const ClassId operand : tables_.operands_of(node)) operands.push_back(of(operand));
  const Term term = make(node.op, operands, source_.place_of(id));
  return terms_[id] = term;
}

Term Witnesses::make(Operator op, Slice<Term> operands, Position at) {
  const Meaning& meaning = source_.vocabulary[op];
  if (meaning.role == Meaning::Role::Level) return source_.program.graph.integer(meaning.number);
  if (!meaning.has_level()) return source_.vocabulary.make(op, operands, meaning.term.binders(), at);
  const auto level = static_cast<Level>(operands[0].integer());
  if (meaning.role == Meaning::Role::Variable) return variable(level, meaning.number, meaning.type);
  Terms binders;
  for (const Type type : meaning.binders) binders.push_back(variable(level, binders.size(), type));
  return source_.vocabulary.make(op, operands.subspan(1), binders, at);
}

Term Witnesses::variable(Level level, std::size_t position, Type type) {
  Term& known = variables_[{level, position, type}];
  if (!known)
    known = source_.program.graph.variable_for({}, Symbol(variable_name(level, position, type)), type);
  return known;
}

}  // namespace rewrite::egraph
