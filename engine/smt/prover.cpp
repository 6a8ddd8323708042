#include "smt/prover.hpp"

#include <algorithm>

#include "eval/felt.hpp"
#include "smt/query.hpp"

namespace rewrite {
namespace {

constexpr std::size_t most_instances = 64;

// Multiplying out first settles the laws of a ring, which are hopeless bit by bit.
constexpr std::string_view strategy =
    "(then simplify fpa2bv (using-params simplify :som true :flat true :hoist_mul false) (if is-qfbv qfbv "
    "smt))";

// Of "true", "false", "#x..." or, for a Felt, a decimal number.
Value read_value(const std::string& text, Type type, bool single_precision) {
  if (type == Type::boolean()) return Value::of_bool(text.starts_with("true"));
  if (type.is(TypeKind::Felt))
    return Value::of_felt(std::strtoull(text.c_str(), nullptr, 10) % felt::modulus);
  const std::uint64_t bits = std::strtoull(text.c_str() + std::min<std::size_t>(2, text.size()), nullptr, 16);
  if (type == Type::integer()) return Value::of_integer(static_cast<std::int64_t>(bits));
  return Value::of_float(single_precision ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                                          : std::bit_cast<double>(bits));
}

}  // namespace

std::vector<TypeBindings> typeset_instances(const Rule& rule) {
  std::vector<TypeBindings> instances(1);
  for (const TypeConstraint& constraint : rule.constraints) {
    if (constraint.members.empty()) continue;
    if (instances.size() * constraint.members.size() > most_instances) return {};
    for (const TypeBindings& earlier : std::exchange(instances, {})) {
      for (const Type member : constraint.members)
        instances.emplace_back(earlier).bind(constraint.variable, member);
    }
  }
  return instances;
}

std::optional<TypeBindings> on_scalars(const Rule& rule, TypeBindings types) {
  if (rule.fast_math || rule.on_definition) return std::nullopt;
  for (const RuleParameter& parameter : rule.parameters) {
    const Type type = substitute(parameter.type, types);
    if (parameter.is_sequence || (!type.is(TypeKind::Variable) && !type.is_number_or_bool()))
      return std::nullopt;
    if (type.is(TypeKind::Variable)) types.bind(type.name(), Type::integer());
  }
  return types;
}

Proof Prover::prove(const Rule& rule, const TypeBindings& types, bool hazards) {
  try {
    Query query(program_, rule, types, hazards);
    Proof proof = solve(query.rule_is_wrong());
    if (proof.outcome != Proof::Outcome::Refuted) return proof;
    const auto value_of = [&](const std::string& name, Type type) {
      return read_value(solver_->run(fmt::format("(eval {} :completion true)", name)), type,
                        program_.single_precision);
    };
    for (const auto& [type, name, may] : query.unknowns) {
      proof.witness.push_back({value_of(name, type), value_of(may.traps, Type::boolean()).boolean(),
                               value_of(may.prints, Type::boolean()).boolean()});
    }
    return proof;
  } catch (const BeyondSolver& beyond) {
    return {.obstacle = beyond.reason};
  } catch (const Error& error) {
    return {.obstacle = error.what()};
  }
}

Proof::Outcome Prover::prove_never_applies(const Rule& rule, const TypeBindings& types) {
  return solve(Query(program_, rule, types, false).guard_holds()).outcome;
}

// Proved means that it has no solution.
Proof Prover::solve(const std::string& problem) {
  try {
    if (!solver_ && missing_solver_.empty()) solver_.emplace();
  } catch (const Error& error) {
    missing_solver_ = error.what();
  }
  if (!solver_) return {.obstacle = "Z3 is missing"};
  const std::string answer =
      solver_->run(fmt::format("(reset)\n(set-option :rlimit {})\n{}(check-sat-using {})\n",
                               std::clamp<std::int64_t>(effort_, 1, INT32_MAX), problem, strategy));
  if (answer == "unsat\n") return {Proof::Outcome::Proved};
  return answer == "sat\n" ? Proof{Proof::Outcome::Refuted}
                           : Proof{.obstacle = "the solver reached its limit"};
}

}  // namespace rewrite
