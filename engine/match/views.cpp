#include "match/views.hpp"

#include <algorithm>

#include "ir/asserts.hpp"
#include "ir/live_work.hpp"
#include "ir/results.hpp"
#include "support/stack.hpp"

namespace rewrite {
namespace {

void add_all(Term term, Parts& parts) {
  check_stack();
  parts.terms.push_back(term);
  for (const Term operand : term.operands()) add_all(operand, parts);
}

// `is_guarded` says that a barrier has been passed.
void add_certain(Term term, bool& is_guarded, Parts& parts) {
  if (term.is_atom()) return;
  check_stack();
  if (is_guarded ? term.is_total() : term.is_pure()) parts.terms.push_back(term);
  for (const Term operand : term.operands().first(term.strict_count()))
    add_certain(operand, is_guarded, parts);
  is_guarded = is_guarded || is_barrier(term);
  if (is_step(term)) add_certain(term.body(), is_guarded, parts);
}

void add_reached(Term term, Parts& parts) {
  parts.terms.push_back(term);
  for (const Term operand : term.operands().first(term.strict_count())) add_reached(operand, parts);
  if (is_step(term)) add_reached(term.body(), parts);
}

const Parts& gathered(std::unique_ptr<Parts>& parts, Term whole, void (*add)(Term, Parts&)) {
  if (parts) return *parts;
  parts = std::make_unique<Parts>();
  parts->whole = whole;
  add(whole, *parts);
  return *parts;
}

}  // namespace

Slice<Term> Parts::like(Term term) const {
  for (const Term each : by_hash_.empty() ? Slice<Term>(terms) : Slice<Term>())
    by_hash_[each.structural_hash()].push_back(each);
  const auto found = by_hash_.find(term.structural_hash());
  return found != by_hash_.end() ? found->second : Slice<Term>();
}

const Parts& Views::all(Term term) { return gathered(known_[term].all, term, add_all); }

const Parts& Views::reached(Term term) { return gathered(known_[term].reached, term, add_reached); }

const Parts& Views::certain(Term term) {
  return gathered(known_[term].certain, term, [](Term whole, Parts& parts) {
    bool is_guarded = false;
    add_certain(whole, is_guarded, parts);
  });
}

const Parts* Views::sources(Term owner) {
  Known& known = known_[owner];
  if (known.sources) return known.has_all_sources ? known.sources.get() : nullptr;
  known.sources = std::make_unique<Parts>();
  Parts& parts = *known.sources;
  if (owner.is(Kind::Unpack)) {
    parts.whole = owner[0];
    parts.terms = results_of(owner[0]);
    known.has_all_sources =
        std::ranges::all_of(parts.terms, [](Term result) { return result.is(Kind::Tuple); });
    return sources(owner);
  }
  known.jumps = jumps_to(owner.label(), owner.body());
  known.has_all_sources = !known.jumps.escapes;
  parts.whole = owner.body();
  parts.terms = known.jumps.all;
  for (const Term let : known.jumps.lets) {
    if (let[0].is_pure()) parts.lets[let.binders()[0]] = let[0];
  }
  return sources(owner);
}

Term Views::twin(Term loop, std::size_t variable) {
  sources(loop);
  Known& known = known_[loop];
  if (known.twins.empty()) known.twins = first_twins(loop, known.jumps);
  return known.twins[variable] != variable ? loop.variables()[known.twins[variable]] : Term();
}

Term Views::live(Term term) {
  Term& live = known_[term].live;
  if (!live) live = live_work(graph_, term);
  return live;
}

}  // namespace rewrite
