#include "egraph/proof/prover.hpp"

#include "egraph/proof/shortcuts.hpp"
#include "egraph/proof/tree_writer.hpp"

namespace rewrite::egraph {
namespace {

constexpr std::int64_t most_replay_work = 1 << 22;
constexpr std::uint64_t most_written_nodes = 10'000'000;
constexpr std::size_t shortening_work_of_a_run = 100'000;

// It may fire on any term that fits, and not only beside others.
bool stands_alone(const Law& law) { return law.rule->rule->with_form == nullptr; }

}  // namespace

ChainProver::ChainProver(const TermGraph& source, const Ledger& ledger, std::size_t proofs, std::size_t own)
    : source_(source),
      replay_(ledger, trees_),
      shortening_work_(
          static_cast<std::int64_t>(shortening_work_of_a_run / proofs + source.node_count() / own / 2)) {
  for (const Law& law : ledger.laws()) {
    if (law.is_plain && stands_alone(law)) plain_laws_.push_back({&law});
  }
}

ProofChain ChainProver::prove(Specimens::Id from, Specimens::Id to, Slice<Term> parameters) {
  std::optional<Replay::Outcome> found = replay_.between(from, to, most_replay_work);
  if (!found) return {};
  std::vector<Lemma>& lemmas = found->lemmas;
  std::erase_if(lemmas, [](const Lemma& lemma) { return !stands_alone(*lemma.law); });
  // Sorting the laws is work too.
  if (found->steps.size() > 1 && std::ssize(plain_laws_) < shortening_work_)
    lemmas.insert(lemmas.end(), plain_laws_.begin(), plain_laws_.end());
  const TreeSteps steps =
      take_shortcuts(trees_, found->start, std::move(found->steps), lemmas, shortening_work_);

  TreeWriter writer(source_, trees_, parameters);
  std::uint64_t size = writer.size_of(found->start);
  for (const TreeStep& step : steps) size += writer.size_of(step.result);
  if (size > most_written_nodes) return {};
  ProofChain chain{writer.write(found->start)};
  for (const auto& [law, is_reversed, result] : steps) {
    if (law == nullptr) continue;
    const Term term = writer.write(result);
    // The two may differ only in variables for which the same term stands in.
    if (!equal(term, chain.steps.empty() ? chain.start : chain.steps.back().term))
      chain.steps.push_back({law->rule->rule, is_reversed != law->rule->is_reversed, term});
  }
  return chain;
}

}  // namespace rewrite::egraph
