#include "egraph/extract/layout_specimen.hpp"

#include "support/stack.hpp"

namespace rewrite::egraph {
namespace {

class LayoutReader {
 public:
  LayoutReader(const Layout& layout, TermGraph& source, const Selection& selection, Specimens& specimens)
      : steps_(layout.steps), source_(source), selection_(selection), specimens_(specimens) {}

  // A step has no node if it is a variable, and lacks operands if it passes a tuple whole. The selection has
  // those.
  Specimens::Id of_step(Layout::StepId id, ClassId wanted) {
    const Layout::Step& step = steps_[id];
    if (step.unpacking) return of_step(step.operands[0], wanted);
    if (step.op == no_operator) return selected(wanted);
    if (const auto known = of_steps_.find(id); known != of_steps_.end()) return known->second;
    const Meaning& meaning = source_.vocabulary[step.op];
    std::size_t next = 0;
    return of_steps_[id] = over(step.node, [&](ClassId operand) {
             const bool is_level = meaning.has_level() && operand == step.node.first;
             if (is_level || step.operands.size() != meaning.operands.size()) return selected(operand);
             return of_step(step.operands[next++], operand);
           });
  }

 private:
  Specimens::Id selected(ClassId id) {
    const Node& node = selection_[id].node;
    if (source_.vocabulary[node.op].role == Meaning::Role::Replacement) return selected(node.first);
    if (const auto known = of_classes_.find(id); known != of_classes_.end()) return known->second;
    return of_classes_[id] = over(node, [&](ClassId operand) { return selected(operand); });
  }

  // The node, with `term_for` each of its operands in turn.
  Specimens::Id over(const Node& node, const std::function<Specimens::Id(ClassId)>& term_for) {
    check_stack();
    return specimens_.add(source_.graph.lookup(node), node.mapped([&](ClassId operand) {
      if (operand == no_class) return Specimens::none;
      const Node& inner = selection_[operand].node;
      return inner.op == pair_operator ? over(inner, term_for) : term_for(operand);
    }));
  }

  const std::vector<Layout::Step>& steps_;
  TermGraph& source_;
  const Selection& selection_;
  Specimens& specimens_;
  Map<Layout::StepId, Specimens::Id> of_steps_;
  Map<ClassId, Specimens::Id> of_classes_;
};

}  // namespace

Specimens::Id specimen_of(const Layout& layout, ClassId root, TermGraph& source, const Selection& selection,
                          Specimens& specimens) {
  return LayoutReader(layout, source, selection, specimens).of_step(layout.result, root);
}

}  // namespace rewrite::egraph
