#include "derive/activity.hpp"

#include <algorithm>

#include "derive/leaves.hpp"
#include "support/assign.hpp"

namespace rewrite::derive {
namespace {

using Edges = Map<Term, Terms>;

// Which variables that hold Floats flow straight into which.
class Flow {
 public:
  void add(const Block& block) {
    for (const Step& step : block.steps) {
      for (const Term variable : joined({step.variables, step.binders})) branch_of_[variable] = branch_;
      for (const Term counter : step.binders) counters_.insert(counter);
      if (step.kind == Step::Kind::If) {
        for (const Block& side : step.blocks) {
          const Assign entered(branch_, &side);
          add(side);
          each_to_its_own(side.results, step.variables);
        }
        continue;
      }
      for (const Block& inner : step.blocks) add(inner);
      if (step.kind == Step::Kind::Loop) {
        each_to_its_own(step.inputs, step.binders);
        each_to_its_own(step.blocks[0].results, step.binders);
        each_to_its_own(step.binders, step.variables);
      } else if (step.kind == Step::Kind::Sum) {
        each_to_its_own(step.blocks[0].results, step.variables);
      } else {
        for (const Term from : step.kind == Step::Kind::Build ? step.blocks[0].results : step.inputs) {
          for (const Term to : step.variables) link(from, to, chooses(step));
        }
      }
    }
  }

  Edges forwards;
  Edges backwards;
  Edges backwards_without_choice;

 private:
  // A routine may branch, and a read at a computed index picks one element from many.
  bool chooses(const Step& step) const {
    const auto is_computed = [&](Term index) { return !counters_.contains(index); };
    return step.kind == Step::Kind::Invoke ||
           (step.calls(Primitive::Index) &&
            std::any_of(step.inputs.begin(), step.inputs.end() - 1, is_computed));
  }
  void each_to_its_own(Slice<Term> from, Slice<Term> to) {
    for (std::size_t i = 0; i < from.size(); ++i) link(from[i], to[i], false);
  }
  void link(Term from, Term to, bool is_chosen) {
    if (!from.is(Kind::Variable) || !holds_float(from.type()) || !holds_float(to.type())) return;
    forwards[from].push_back(to);
    backwards[to].push_back(from);
    if (!is_chosen && branch_of_[from] == branch_) backwards_without_choice[to].push_back(from);
  }

  const Block* branch_ = nullptr;  // the innermost
  Map<Term, const Block*> branch_of_;
  Set<Term> counters_;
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

Activity::Activity(const Block& block, Slice<Term> varied, Slice<Term> asked, Slice<Term> used) {
  Flow flow;
  flow.add(block);
  varied_ = reached_from(varied, flow.forwards);
  asked_ = reached_from(asked, flow.backwards);
  used_ = reached_from(used, flow.backwards_without_choice);
}

bool Activity::is_active(Term atom) const {
  return varied_.contains(atom) && asked_.contains(atom) && holds_float(atom.type());
}

bool Activity::is_active(const Step& step) const {
  return std::ranges::any_of(step.variables, [&](Term variable) { return is_active(variable); });
}

Terms Activity::reached_by(const Step& step) {
  if (const auto known = reached_.find(&step); known != reached_.end()) return known->second;
  Set<Term> seen;
  Terms outside;
  const auto collect = [&](Slice<Term> atoms) {
    for (const Term atom : atoms) {
      if (is_active(atom) && step.value.uses(atom).any && seen.insert(atom).second) outside.push_back(atom);
    }
  };
  for (const Block& block : step.blocks) {
    for (const Step& inner : block.steps) {
      if (!is_active(inner)) continue;
      collect(inner.inputs);
      if (!inner.blocks.empty()) collect(reached_by(inner));
    }
    collect(block.results);
  }
  return reached_[&step] = outside;
}

}  // namespace rewrite::derive
