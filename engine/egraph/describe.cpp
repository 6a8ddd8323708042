#include "egraph/describe.hpp"

#include <fmt/core.h>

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

std::string label_of(Term term) {
  if (!term) return "may become";
  std::string label = name_of(term);
  for (const Term binder : term.binders()) label += fmt::format(" {}", binder.name().text());
  return label;
}

}  // namespace

EGraphSnapshot describe(const TermGraph& graph, Slice<Region> bodies) {
  EGraphSnapshot snapshot;
  Map<ClassId, Node> pairs;
  Map<ClassId, std::size_t> indices;
  for (const auto& [node, owner, stamp] : graph.graph.members()) {
    if (node.op == pair_operator) {
      pairs.emplace(owner, node);
    } else if (indices.emplace(owner, indices.size()).second) {
      snapshot.classes.emplace_back();
    }
  }
  for (const auto& [node, owner, stamp] : graph.graph.members()) {
    if (node.op == pair_operator) continue;
    const Meaning& meaning = graph.vocabulary[node.op];
    EGraphSnapshot::Class& described = snapshot.classes[indices.at(owner)];
    if (meaning.term) described.type = to_string(meaning.term.type());
    std::vector<std::size_t> operands;
    unpack(
        node, meaning.arity(), [&](ClassId pair) { return pairs.at(pair); },
        [&](ClassId operand) { operands.push_back(indices.at(operand)); });
    described.nodes.push_back({label_of(meaning.term), std::move(operands)});
  }
  for (const Region& body : bodies) snapshot.roots.push_back(indices.at(graph.graph.find(body.result)));
  return snapshot;
}

}  // namespace rewrite::egraph
