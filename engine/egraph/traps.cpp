#include "egraph/traps.hpp"

#include <algorithm>

#include "ir/function.hpp"
#include "support/containers.hpp"

namespace rewrite::egraph {
namespace {

// Why a term may trap, with its lets seen through as the e-graph sees through them.
class TrapSources {
 public:
  TrapSources(Term term, Slice<Term> holes) : holes_(holes) { visit(term, true); }

  Set<Term> certain;        // the holes that it is sure to evaluate
  bool has_others = false;  // holes that it may evaluate, or nodes of its own

 private:
  void visit(Term term, bool is_certain) {
    if (term.is(Kind::Variable)) {
      const auto value = values_.find(term);
      if (value != values_.end() && followed_.insert({term, is_certain}).second)
        visit(value->second, is_certain);
    } else if (std::ranges::find(holes_, term) != holes_.end()) {
      if (!may_trap(term)) return;
      if (is_certain && !term.type().holds_function()) {
        certain.insert(term);
      } else {
        has_others = true;
      }
    } else if (term.is(Kind::Let)) {
      values_.emplace(term.binders()[0], term[0]);
      visit(term.body(), is_certain);
    } else {
      has_others = has_others || traps_itself(term);
      for (std::size_t i = 0; i < term.operands().size(); ++i)
        visit(term[i], is_certain && i < term.strict_count());
    }
  }

  static bool traps_itself(Term term) {
    if (!may_trap(term)) return false;
    if (term.is(Kind::Call) || term.is(Kind::Stage)) return has_any(term.callee().traits, Traits::MayTrap);
    return term.is(Kind::Assert) || term.is(Kind::Loop) || term.is(Kind::Apply);
  }

  Slice<Term> holes_;
  Map<Term, Term> values_;
  Set<std::pair<Term, bool>> followed_;
};

}  // namespace

bool may_trap(Term term) { return has_any(term.traits() | term.latent(), Traits::MayTrap); }

Relation relate(Term before, Term after, Slice<Term> holes) {
  if (!may_trap(before) && !may_trap(after)) return Relation::Equal;
  const TrapSources old_sources(before, holes);
  const TrapSources new_sources(after, holes);
  if (!std::ranges::all_of(new_sources.certain,
                           [&](Term hole) { return old_sources.certain.contains(hole); })) {
    return Relation::AddsTrap;
  }
  const bool alike = !old_sources.has_others && !new_sources.has_others &&
                     old_sources.certain.size() == new_sources.certain.size();
  return alike ? Relation::Equal : Relation::Replaces;
}

}  // namespace rewrite::egraph
