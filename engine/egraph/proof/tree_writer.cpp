#include "egraph/proof/tree_writer.hpp"

#include <algorithm>

#include "front/program.hpp"
#include "support/assign.hpp"
#include "support/stack.hpp"

namespace rewrite::egraph {

TreeWriter::TreeWriter(const TermGraph& source, const Trees& trees, Slice<Term> parameters)
    : terms_(source.program.graph),
      vocabulary_(source.vocabulary),
      trees_(trees),
      parameters_(parameters),
      named_(parameters.begin(), parameters.end()) {}

std::uint64_t TreeWriter::size_of(Tree tree) {
  if (tree == 0) return 0;
  if (const auto known = sizes_.find(tree); known != sizes_.end()) return known->second;
  check_stack();
  std::uint64_t size = 1;
  for (const Tree operand : trees_[tree].operands()) size += size_of(operand);
  return sizes_[tree] = std::min<std::uint64_t>(size, UINT32_MAX);
}

Term TreeWriter::write(Tree tree) {
  check_stack();
  if (depth_ > 0) return write_node(trees_[tree]);
  if (const auto known = written_.find(tree); known != written_.end()) return known->second;
  return written_[tree] = write_node(trees_[tree]);
}

Term TreeWriter::write_node(const Node& node) {
  const Meaning& meaning = vocabulary_[node.op];
  if (meaning.role == Meaning::Role::Variable) {
    const Term variable = bound_[{level_of(node.first), meaning.number, meaning.type}];
    return variable ? variable : stand_in(meaning.type);
  }
  if (meaning.is(Kind::Variable))
    return named_.contains(meaning.term) ? meaning.term : stand_in(meaning.type);
  SmallVector<Tree> parts;
  unpack(
      node, meaning.arity(), [&](Tree pair) { return trees_[pair]; },
      [&](Tree part) { parts.push_back(part); });
  if (meaning.role == Meaning::Role::Binder) return write_binder(meaning, node.op, parts);

  const Slice<Term> binders = meaning.term.binders();
  Terms operands;
  for (const Tree part : Slice<Tree>(parts).first(meaning.strict_count())) operands.push_back(write(part));
  const Assign inside(depth_, depth_ + binders.size());
  named_.insert(binders.begin(), binders.end());
  for (const Tree part : Slice<Tree>(parts).subspan(operands.size())) operands.push_back(write(part));
  for (const Term binder : binders) named_.erase(binder);
  return vocabulary_.make(node.op, operands, binders, {});
}

Term TreeWriter::write_binder(const Meaning& meaning, Operator op, Slice<Tree> parts) {
  const Level level = level_of(parts[0]);
  Terms operands;
  for (const Tree part : parts.subspan(1, meaning.strict_count())) operands.push_back(write(part));
  Terms binders;
  Terms hidden;
  for (const Type type : meaning.binders) {
    const std::size_t position = binders.size();
    binders.push_back(terms_.variable_for({}, name_of(meaning, level, position), type));
    hidden.push_back(std::exchange(bound_[{level, position, type}], binders.back()));
  }
  const Assign inside(depth_, depth_ + 1);
  for (const Tree part : parts.subspan(1 + operands.size())) operands.push_back(write(part));
  for (std::size_t i = 0; i < hidden.size(); ++i) bound_[{level, i, meaning.binders[i]}] = hidden[i];
  return vocabulary_.make(op, operands, binders, {});
}

// The operator keeps the names of the first binder that had it. Inner binders are told apart by their level.
Symbol TreeWriter::name_of(const Meaning& meaning, Level level, std::size_t position) {
  const Slice<Term> written = meaning.term.binders();
  if (level == 1 && written.size() == meaning.binders.size()) return written[position].name();
  return Symbol(variable_name(level, position, meaning.binders[position]));
}

Term TreeWriter::stand_in(Type type) const {
  const auto parameter = std::ranges::find(parameters_, type, &Term::type);
  if (parameter != parameters_.end()) return *parameter;
  return type.kind() < TypeKind::String ? terms_.literal(type, 0) : terms_.dummy(type);
}

}  // namespace rewrite::egraph
