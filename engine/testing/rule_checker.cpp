#include "testing/rule_checker.hpp"

#include <algorithm>

#include "counterexample/assumed_facts.hpp"
#include "front/facts.hpp"
#include "support/text.hpp"

namespace rewrite {
namespace {

// A large right side has more paths to reach.
std::int64_t weight_of(const Rule& rule) {
  constexpr std::int64_t nodes_per_share = 25;
  return std::clamp<std::int64_t>(rule.right.size() / nodes_per_share + 1, 1, 4);
}

}  // namespace

bool RuleChecker::has_claim(const Rule& rule) const {
  if (rule.purpose != Rule::Purpose::Infer) return rule.purpose == Rule::Purpose::Rewrite;
  return std::ranges::any_of(program_.facts().named(rule.fact), [&](const FactDeclaration* fact) {
    return fact->holds != nullptr && may_unify(fact->subject, rule.left.type());
  });
}

// An example rests on what the `infer`s found, and a rule is not to blame for those.
Verdict RuleChecker::check(const Rule& rule, Slice<Change> examples) {
  if (rule.fact && program_.facts().find(rule.fact, rule.left.type()) == nullptr) {
    return {Verdict::Subject::Infer, rule.name, rule.position, Verdict::Outcome::NotChecked,
            "not checked: it is about several facts of one name"};
  }
  const std::optional<Rule> plain = with_facts_assumed(program_, rule);
  return plain ? judge(*plain, {}) : judge(rule, examples);
}

// The search always runs, since it alone goes through the matcher.
Verdict RuleChecker::judge(const Rule& rule, Slice<Change> examples) {
  using Outcome = Verdict::Outcome;
  const Verdict::Subject subject = rule.fact ? Verdict::Subject::Infer : Verdict::Subject::Rule;
  const auto verdict = [&](Outcome outcome, std::string summary, std::string details = {}) {
    return Verdict{subject, rule.name, rule.position, outcome, std::move(summary), std::move(details)};
  };
  Search search(program_, catalogue_, rule, effort_.seed);
  const std::int64_t inputs = effort_.inputs * weight_of(rule);
  std::optional<Counterexample> found =
      search.on_made_up_terms(examples.empty() ? inputs : inputs - inputs / 3);
  if (!found) found = search.on_examples(examples, inputs - search.agreed());
  const Proof::Outcome never = found || search.has_fired() ? Proof::Outcome::Refuted : never_applies(rule);
  if (never == Proof::Outcome::Proved)
    return verdict(Outcome::NeverApplies, "never applies: nothing satisfies its guard");
  const Proofs proofs = found ? Proofs{found} : prove(rule, search);

  if (proofs.counterexample)
    return verdict(Outcome::Failed, proofs.counterexample->summary, proofs.counterexample->details);
  if (proofs.is_complete && never == Proof::Outcome::Refuted) return verdict(Outcome::Proved, "proved");
  if (search.agreed() == 0) return verdict(Outcome::NotChecked, "not checked: " + search.obstacle());
  return verdict(Outcome::Tested,
                 fmt::format("tested on {}{}", counted(static_cast<std::size_t>(search.agreed()), "input"),
                             proofs.remark));
}

Proof::Outcome RuleChecker::never_applies(const Rule& rule) {
  if (rule.guard_form == nullptr) return Proof::Outcome::Refuted;
  const std::vector<TypeBindings> instances = typeset_instances(rule);
  Proof::Outcome all =
      instances.empty() || effort_.solver == 0 ? Proof::Outcome::Open : Proof::Outcome::Proved;
  for (auto types = instances.begin(); types != instances.end() && all == Proof::Outcome::Proved; ++types)
    all = prover_.prove_never_applies(rule, *types);
  return all;
}

// A rule about any type is tried at Integer, which can refute it but not prove it.
RuleChecker::Proofs RuleChecker::prove(const Rule& rule, Search& search) {
  const std::vector<TypeBindings> instances = typeset_instances(rule);
  if (instances.empty() || effort_.solver == 0) return {};
  std::string proved;
  std::string obstacle;
  bool is_about_any_type = false;
  for (const TypeBindings& members_only : instances) {
    const std::optional<TypeBindings> scalars = on_scalars(rule, members_only);
    if (!scalars) return {};
    const TypeBindings& types = *scalars;
    const auto typeset_count = std::ranges::distance(members_only);
    is_about_any_type =
        std::ranges::distance(types) > typeset_count || (typeset_count == 0 && rule.left.type().is_generic());
    // An equiv speaks of values; the e-graph itself sees to it that no trap is added.
    const Proof proof = prover_.prove(rule, types, !rule.saturates);
    if (proof.outcome == Proof::Outcome::Refuted) {
      if (auto found = search.at(types, proof.witness)) return {found};
      // An operand that traps for no reason may have kept the rule from firing.
      const Proof plain = prover_.prove(rule, types, false);
      if (auto found =
              plain.outcome == Proof::Outcome::Refuted ? search.at(types, plain.witness) : std::nullopt)
        return {found};
      obstacle = "it rests on more than the solver knows";
    } else if (proof.outcome == Proof::Outcome::Open) {
      obstacle = proof.obstacle;
    } else {
      SmallVector<Type> members;
      for (const auto& [variable, type] : types) members.push_back(type);
      proved += (proved.empty() ? "proved for " : ", ") + to_string(Type::argument_of(members));
    }
  }
  if (is_about_any_type) return {};
  if (obstacle.empty()) return {.is_complete = true};
  return {.remark = fmt::format(" ({}: {})", proved.empty() ? "not proved" : proved + ", but no further",
                                obstacle)};
}

}  // namespace rewrite
