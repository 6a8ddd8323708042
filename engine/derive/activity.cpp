#include "derive/activity.hpp"

#include <algorithm>

#include "derive/leaves.hpp"

namespace rewrite::derive {
namespace {

using Edges = Map<Term, Terms>;

// Which variables that hold Floats flow straight into which.
class Flow {
 public:
  void add(const Block& block) {
    for (const Step& step : block.steps) {
      for (const Block& inner : step.blocks) add(inner);
      if (step.kind == Step::Kind::Loop) {
        each_to_its_own(step.inputs, step.binders);
        each_to_its_own(step.blocks[0].results, step.binders);
        each_to_its_own(step.binders, step.variables);
      } else if (step.kind == Step::Kind::If || step.kind == Step::Kind::Sum) {
        for (const Block& inner : step.blocks) each_to_its_own(inner.results, step.variables);
      } else {
        for (const Term from : step.kind == Step::Kind::Build ? step.blocks[0].results : step.inputs) {
          for (const Term to : step.variables) link(from, to);
        }
      }
    }
  }

  Edges forwards;
  Edges backwards;

 private:
  void each_to_its_own(Slice<Term> from, Slice<Term> to) {
    for (std::size_t i = 0; i < from.size(); ++i) link(from[i], to[i]);
  }
  void link(Term from, Term to) {
    if (!from.is(Kind::Variable) || !holds_float(from.type()) || !holds_float(to.type())) return;
    forwards[from].push_back(to);
    backwards[to].push_back(from);
  }
};

Set<Term> reached_from(Slice<Term> start, const Edges& edges) {
  Set<Term> reached;
  for (Terms pending = joined({start}); !pending.empty();) {
    const Term variable = pending.back();
    pending.pop_back();
    const auto next = edges.find(variable);
    if (reached.insert(variable).second && next != edges.end())
      pending.insert(pending.end(), next->second.begin(), next->second.end());
  }
  return reached;
}

}  // namespace

Activity::Activity(const Block& block, Slice<Term> varied, Slice<Term> asked) {
  Flow flow;
  flow.add(block);
  varied_ = reached_from(varied, flow.forwards);
  asked_ = reached_from(asked, flow.backwards);
}

bool Activity::is_active(Term atom) const {
  return varied_.contains(atom) && asked_.contains(atom) && holds_float(atom.type());
}

bool Activity::is_active(const Step& step) const {
  return std::ranges::any_of(step.variables, [&](Term variable) { return is_active(variable); });
}

void Activity::collect_active(const Block& block, Terms& found) const {
  const auto collect = [&](Slice<Term> atoms) {
    std::ranges::copy_if(atoms, std::back_inserter(found), [&](Term atom) { return is_active(atom); });
  };
  for (const Step& step : block.steps) {
    if (!is_active(step)) continue;
    collect(step.inputs);
    for (const Block& inner : step.blocks) collect_active(inner, found);
  }
  collect(block.results);
}

Terms Activity::reached_by(const Step& step) const {
  Terms found;
  for (const Block& block : step.blocks) collect_active(block, found);
  Set<Term> seen;
  Terms outside;
  for (const Term variable : found) {
    if (step.value.uses(variable).any && seen.insert(variable).second) outside.push_back(variable);
  }
  return outside;
}

}  // namespace rewrite::derive
