#include "api/parallel.hpp"

#include <algorithm>
#include <future>
#include <thread>

#include "front/resolver.hpp"
#include "pipeline/call_sites.hpp"
#include "pipeline/transplant.hpp"
#include "support/stack.hpp"

namespace rewrite {
namespace {

using Share = std::vector<std::size_t>;  // of Program::definitions()

constexpr std::int64_t most_threads = 64;

// A def that a rule brings in catches up with its callees wherever other roots have left them.
bool brings_in_defs(const Step& step) {
  const auto is_def = [](const Function* callee) { return callee->is_def(); };
  return std::ranges::any_of(
      step.rules, [&](const Rule* rule) { return std::ranges::any_of(callees(rule->right), is_def); });
}

bool can_use_twins(Session& session) {
  if (session.program.resolver().derivations().are_requested)
    return false;  // derived defs have no counterparts
  return !session.observers.needs_every_function() && has_stored_inputs(session.job) &&
         std::ranges::none_of(session.optimiser().plan().steps, brings_in_defs);
}

// Runs of neighbours, which tend to call the same functions, of about equal size. None if a root is an
// instance.
std::vector<Share> divide(const Program& program, const std::vector<Function*>& roots, std::size_t count) {
  Map<const Function*, std::size_t> indices;
  for (const Function* function : program.definitions()) indices.emplace(function, indices.size());
  std::size_t total = 0;
  for (const Function* root : roots) total += root->body.size();

  std::vector<Share> shares(count);
  std::size_t before = 0;
  for (const Function* root : roots) {
    if (!indices.contains(root)) return {};
    shares[(before + root->body.size() / 2) * count / total].push_back(indices[root]);
    before += root->body.size();
  }
  std::erase_if(shares, [](const Share& share) { return share.empty(); });
  return shares;
}

std::vector<Function*> roots_of(const Share& share, const Program& program) {
  std::vector<Function*> roots;
  for (const std::size_t index : share) roots.push_back(program.definitions().at(index));
  return roots;
}

std::unique_ptr<Session> optimise_twin(const Job& job, const Share& share, std::size_t twins, Goal goal,
                                       const std::string& until) {
  auto twin = std::make_unique<Session>(job);
  on_large_stack(
      [&] {
        twin->load();
        twin->start_optimiser(goal, until).run(roots_of(share, twin->program));
      },
      twins);
  return twin;
}

void copy_back(Session& twin, const Share& share, Session& session) {
  Transplanter transplanter(twin.program, session.program);
  for (const CallSite& site :
       reachable(sites_of(roots_of(share, twin.program)), [](const Function&) { return true; })) {
    if (!twin.optimiser().has_finished(*site.function)) continue;
    Function& own = transplanter.counterpart(*site.function);
    if (!session.optimiser().has_finished(own))
      session.optimiser().finish_as(own, transplanter.copy(site.function->body));
  }
}

}  // namespace

void optimise_in_shares(Session& session, const std::vector<Function*>& roots, Goal goal,
                        const std::string& until) {
  // Which defs wait depends on all the roots, and the output must not depend on how they are shared out.
  if (session.optimiser().let_callees_wait(roots)) return session.optimiser().run(roots);
  const std::int64_t wanted =
      session.job.threads > 0 ? session.job.threads : std::thread::hardware_concurrency();
  const auto threads = static_cast<std::size_t>(std::min({wanted, most_threads, std::ssize(roots)}));
  const auto shares =
      threads > 1 && can_use_twins(session) ? divide(session.program, roots, threads) : std::vector<Share>();
  if (shares.size() < 2) return session.optimiser().run(roots);

  Job serial = session.job;
  serial.threads = 1;
  std::vector<std::future<std::unique_ptr<Session>>> twins;
  for (const Share& share : std::span(shares).subspan(1)) {
    twins.push_back(std::async(std::launch::async,
                               [&] { return optimise_twin(serial, share, shares.size() - 1, goal, until); }));
  }
  session.optimiser().run(roots_of(shares[0], session.program));
  for (std::size_t i = 0; i < twins.size(); ++i) copy_back(*twins[i].get(), shares[i + 1], session);
}

}  // namespace rewrite
