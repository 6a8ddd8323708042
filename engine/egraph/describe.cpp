#include "egraph/describe.hpp"

#include <fmt/format.h>

#include "ir/function.hpp"
#include "print/printer.hpp"
#include "print/variable_names.hpp"

namespace rewrite::egraph {
namespace {

std::string name_of(Term term) {
  switch (term.kind()) {
    case Kind::Call:
    case Kind::Stage: return std::string(term.callee().name.text());
    case Kind::Apply: return "apply";
    case Kind::Jump: return "recur";
    default: return term.is_atom() ? to_string(term) : form_name(term);
  }
}

std::string label_of(const Meaning& meaning, Level level) {
  if (meaning.role == Meaning::Role::Replacement) return "may become";
  if (meaning.role == Meaning::Role::Variable) return variable_name(level, meaning.number, meaning.type);
  if (meaning.role == Meaning::Role::Sequence) return "let";
  std::string label = name_of(meaning.term);
  for (std::size_t i = 0; level != 0 && i < meaning.binders.size(); ++i)
    label += " " + variable_name(level, i, meaning.binders[i]);
  for (const Term binder : level == 0 ? meaning.term.binders() : std::span<const Term>())
    label += fmt::format(" {}", binder.name().text());
  return label;
}

}  // namespace

void describe(const TermGraph& graph, Slice<Region> bodies, EGraphSnapshot& snapshot) {
  Map<ClassId, Node> pairs;
  Map<ClassId, std::size_t> indices;
  for (const auto& [node, owner, stamp] : graph.graph.members()) {
    if (node.op == pair_operator) {
      pairs.emplace(owner, node);
    } else if (graph.vocabulary[node.op].role != Meaning::Role::Level &&
               indices.emplace(owner, snapshot.classes.size()).second) {
      snapshot.classes.emplace_back();
    }
  }
  for (const auto& [node, owner, stamp] : graph.graph.members()) {
    if (!indices.contains(owner)) continue;
    const Meaning& meaning = graph.vocabulary[node.op];
    EGraphSnapshot::Class& described = snapshot.classes[indices.at(owner)];
    if (meaning.type) described.type = to_string(meaning.type);
    std::vector<std::size_t> operands;
    unpack(
        node, meaning.arity(), [&](ClassId pair) { return pairs.at(pair); },
        [&](ClassId operand) {
          if (indices.contains(operand)) operands.push_back(indices.at(operand));
        });
    described.nodes.push_back(
        {label_of(meaning, meaning.has_level() ? graph.level_at(node.first) : 0), std::move(operands),
         static_cast<double>(graph.vocabulary.prices().of(node)) / unit_cost, graph.graph.is_subsumed(node)});
  }
  for (const Region& body : bodies) snapshot.roots.push_back(indices.at(graph.graph.find(body.result)));
}

}  // namespace rewrite::egraph
