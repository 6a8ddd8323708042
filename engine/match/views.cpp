#include "match/views.hpp"

#include "ir/live_work.hpp"
#include "support/stack.hpp"

namespace rewrite {
namespace {

void add_all(Term term, Parts& parts) {
  check_stack();
  parts.terms.push_back(term);
  for (const Term operand : term.operands()) add_all(operand, parts);
}

// What may trap cannot go ahead of an effect or an assert, which `is_guarded` says has been passed.
void add_certain(Term term, bool& is_guarded, Parts& parts) {
  if (term.is_atom()) return;
  check_stack();
  if (is_guarded ? term.is_total() : term.is_pure()) parts.terms.push_back(term);
  for (const Term operand : term.operands().first(term.strict_count()))
    add_certain(operand, is_guarded, parts);
  if (term.is(Kind::Assert)) is_guarded = true;
  if (is_step(term)) add_certain(term.body(), is_guarded, parts);
  if (term.has_effect()) is_guarded = true;
}

}  // namespace

Slice<Term> Parts::like(Term term) const {
  for (const Term each : by_hash_.empty() ? Slice<Term>(terms) : Slice<Term>())
    by_hash_[each.structural_hash()].push_back(each);
  const auto found = by_hash_.find(term.structural_hash());
  return found != by_hash_.end() ? found->second : Slice<Term>();
}

const Parts& Views::all(Term term) {
  std::unique_ptr<Parts>& parts = known_[term].all;
  if (parts) return *parts;
  parts = std::make_unique<Parts>();
  parts->whole = term;
  add_all(term, *parts);
  return *parts;
}

const Parts& Views::certain(Term term) {
  std::unique_ptr<Parts>& parts = known_[term].certain;
  if (parts) return *parts;
  parts = std::make_unique<Parts>();
  parts->whole = term;
  bool is_guarded = false;
  add_certain(term, is_guarded, *parts);
  return *parts;
}

const Parts* Views::jumps(Term owner) {
  Known& known = known_[owner];
  if (!known.jumps) {
    known.to_label = jumps_of(owner);
    known.jumps = std::make_unique<Parts>();
    known.jumps->whole = owner.body();
    known.jumps->terms = known.to_label.all;
    for (const Term let : known.to_label.lets) {
      if (let[0].is_pure()) known.jumps->lets[let.binders()[0]] = let[0];
    }
  }
  return known.to_label.escapes ? nullptr : known.jumps.get();
}

Term Views::twin(Term loop, std::size_t variable) {
  jumps(loop);
  Known& known = known_[loop];
  if (known.twins.empty()) known.twins = first_twins(loop, known.to_label);
  return known.twins[variable] != variable ? loop.variables()[known.twins[variable]] : Term();
}

Term Views::live(Term term) {
  Term& live = known_[term].live;
  if (!live) live = live_work(graph_, term);
  return live;
}

}  // namespace rewrite
