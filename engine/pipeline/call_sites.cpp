#include "pipeline/call_sites.hpp"

#include "support/containers.hpp"

namespace rewrite {
namespace {

void collect_sites(Term term, Position nearest, Set<const Function*>& seen, std::vector<CallSite>& sites) {
  if (term.is_atom()) return;
  if (term.position()) nearest = term.position();
  if ((term.is(Kind::Call) || term.is(Kind::Stage)) && seen.insert(&term.callee()).second)
    sites.push_back({&term.callee(), nearest});
  for (const Term operand : term.operands()) collect_sites(operand, nearest, seen, sites);
}

// A `lam` may be copied, so a call under one counts as two.
void count_calls(Term term, int weight, Map<const Function*, std::int64_t>& counts) {
  if (term.is(Kind::Call) || term.is(Kind::Stage)) counts[&term.callee()] += weight;
  for (const Term operand : term.operands()) count_calls(operand, term.is(Kind::Lambda) ? 2 : weight, counts);
}

}  // namespace

std::vector<CallSite> sites_in(Term term, Position outside) {
  std::vector<CallSite> sites;
  Set<const Function*> seen;
  if (term) collect_sites(term, outside, seen, sites);
  return sites;
}

std::vector<CallSite> sites_of(Slice<Function*> functions) {
  std::vector<CallSite> sites;
  for (Function* function : functions) sites.push_back({function, function->declaration->position});
  return sites;
}

std::vector<CallSite> reachable(const std::vector<CallSite>& roots,
                                const std::function<bool(const Function&)>& enters) {
  Set<const Function*> seen;
  std::vector<CallSite> found;
  const auto add = [&](const std::vector<CallSite>& sites) {
    for (const CallSite& site : sites) {
      if (seen.insert(site.function).second) found.push_back(site);
    }
  };
  add(roots);
  for (std::size_t next = 0; next < found.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows
    const auto [function, position] = found[next];
    if (!enters(*function)) continue;
    add(sites_in(function->body, position));
    add(sites_in(function->stage, position));
  }
  return found;
}

std::vector<const Function*> called_once(Slice<Function*> roots) {
  const std::vector<CallSite> sites = reachable(sites_of(roots), [](const Function&) { return true; });
  Map<const Function*, std::int64_t> counts;
  for (const Function* root : roots) counts[root] = 2;
  for (const CallSite& site : sites) {
    const Function& caller = *site.function;
    if (caller.body) count_calls(caller.body.body(), caller.is_def() ? 1 : 2, counts);
  }
  std::vector<const Function*> found;
  for (const CallSite& site : sites) {
    const Function& callee = *site.function;
    if (callee.is_def() && !callee.declaration->is_library() && counts[&callee] == 1)
      found.push_back(&callee);
  }
  return found;
}

}  // namespace rewrite
