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

}  // namespace rewrite
