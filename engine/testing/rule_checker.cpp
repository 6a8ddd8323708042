#include "testing/rule_checker.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace rewrite {
namespace {

// A large right side has more paths to reach.
std::int64_t weight_of(const Rule& rule) {
  constexpr std::int64_t nodes_per_share = 25;
  return std::clamp<std::int64_t>(rule.right.size() / nodes_per_share + 1, 1, 4);
}

}  // namespace

// A proof is about values. Operands that trap or print are left to the search, so that always runs.
Verdict RuleChecker::check(const Rule& rule, Slice<Change> examples) {
  using Outcome = Verdict::Outcome;
  const auto verdict = [&](Outcome outcome, std::string summary, std::string details = {}) {
    return Verdict{Verdict::Subject::Rule, rule.name,         rule.position, outcome,
                   std::move(summary),     std::move(details)};
  };
  Search search(program_, catalogue_, rule, effort_.seed);
  const std::int64_t inputs = effort_.inputs * weight_of(rule);
  std::optional<Counterexample> found =
      search.on_made_up_terms(examples.empty() ? inputs : inputs - inputs / 3);
  if (!found) found = search.on_examples(examples, inputs - search.agreed());
  const Proofs proofs = found ? Proofs{found} : prove(rule, search);

  if (proofs.counterexample)
    return verdict(Outcome::Failed, proofs.counterexample->summary, proofs.counterexample->details);
  if (proofs.is_complete) return verdict(Outcome::Proved, "proved");
  if (search.agreed() == 0) return verdict(Outcome::NotChecked, "not checked: " + search.obstacle());
  return verdict(Outcome::Tested,
                 fmt::format("tested on {}{}", counted(static_cast<std::size_t>(search.agreed()), "input"),
                             proofs.remark));
}

RuleChecker::Proofs RuleChecker::prove(const Rule& rule, Search& search) {
  const std::vector<TypeBindings> instances = scalar_instances(rule);
  if (instances.empty() || effort_.solver == 0) return {};
  std::string proved;
  std::string obstacle;
  for (const TypeBindings& types : instances) {
    const Proof proof = prover_.prove(rule, types);
    if (proof.outcome == Proof::Outcome::Refuted) {
      if (auto found = search.at(types, proof.witness)) return {found};
      obstacle = "it rests on more than the solver knows";
    } else if (proof.outcome == Proof::Outcome::Open) {
      obstacle = proof.obstacle;
    } else {
      SmallVector<Type> members;
      for (const auto& [variable, type] : types) members.push_back(type);
      proved += (proved.empty() ? "proved for " : ", ") + to_string(Type::argument_of(members));
    }
  }
  if (obstacle.empty()) return {.is_complete = true};
  return {.remark = fmt::format(" ({}: {})", proved.empty() ? "not proved" : proved + ", but no further",
                                obstacle)};
}

}  // namespace rewrite
