#include "smt/prover.hpp"

#include <algorithm>

#include "counterexample/instances.hpp"
#include "eval/felt.hpp"
#include "smt/formula.hpp"

namespace rewrite {
namespace {

constexpr std::size_t most_instances = 64;

// Multiplying out first settles the laws of a ring, which are hopeless bit by bit.
constexpr std::string_view strategy =
    "(then simplify fpa2bv (using-params simplify :som true :flat true :hoist_mul false) (if is-qfbv qfbv "
    "smt))";

bool is_number_or_bool(Type type) { return type.kind() <= TypeKind::Felt && !type.is(TypeKind::String); }

// The query for one rule at one choice of types.
class Query {
 public:
  Query(Program& program, const Rule& rule, const TypeBindings& types)
      : program_(program), rule_(rule), types_(types), formula_(program.single_precision) {
    for (const RuleParameter& parameter : rule.parameters) {
      variables.push_back(program.graph.variable(parameter.name, substitute(parameter.type, types)));
      assignments_.push_back({{variables.back()}});
      names.push_back(formula_.declare(variables.back()));
    }
  }

  std::string text() {
    const Term left_term = term_of(*rule_.left_form);
    const Term right_term = term_of(*rule_.right_form);
    if (left_term.type() != right_term.type()) throw BeyondSolver{"its sides differ in type"};
    const Formula::Run left = formula_.run(left_term);
    const Formula::Run right = formula_.run(right_term);
    const std::string guard = rule_.guard_form != nullptr ? truth(rule_.guard) : "true";
    const std::string same = Formula::equal(left.value, right.value, left_term.type(), true);
    const auto breaks = [&](const Formula::Run& from, const Formula::Run& to) {
      return fmt::format("(and (not {}) (or {} (not {})))", from.traps, to.traps, same);
    };
    const bool reverses = rule_.is_equivalence && can_rewrite(rule_, rule_.right, rule_.left);
    const bool advances = can_rewrite(rule_, rule_.left, rule_.right);
    return fmt::format("{}(assert {})\n(assert (or {} {}))\n", formula_.definitions(), guard,
                       advances ? breaks(left, right) : "false", reverses ? breaks(right, left) : "false");
  }

  Terms variables;
  std::vector<std::string> names;

 private:
  Term term_of(const Form& form) { return fill_in(program_, rule_, form, types_, assignments_); }

  // What a guard asks of the shape of a term, as `$const` does, says nothing of its value.
  std::string truth(const Guard& guard) {
    if (guard.kind == Guard::Kind::Condition) {
      try {
        return formula_.run(term_of(*guard.form)).value.scalar;
      } catch (const Error&) {
        return formula_.unknown_truth();
      }
    }
    std::string all = guard.kind == Guard::Kind::All   ? "(and"
                      : guard.kind == Guard::Kind::Any ? "(or"
                                                       : "(not";
    for (const Guard& part : guard.parts) all += " " + truth(part);
    return all + ")";
  }

  Program& program_;
  const Rule& rule_;
  const TypeBindings& types_;
  Formula formula_;
  std::vector<Assignment> assignments_;
};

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

std::vector<TypeBindings> scalar_instances(const Rule& rule) {
  const bool is_about_any_type = rule.constraints.empty() && rule.left.type().is_generic();
  if (rule.fast_math || rule.on_definition || is_about_any_type) return {};
  std::vector<TypeBindings> instances(1);
  for (const TypeConstraint& constraint : rule.constraints) {
    if (instances.size() * constraint.members.size() > most_instances) return {};
    for (const TypeBindings& earlier : std::exchange(instances, {})) {
      for (const Type member : constraint.members)
        instances.emplace_back(earlier).bind(constraint.variable, member);
    }
  }
  const auto is_scalar_at = [&](const TypeBindings& types) {
    return std::ranges::all_of(rule.parameters, [&](const RuleParameter& parameter) {
      return !parameter.is_sequence && is_number_or_bool(substitute(parameter.type, types));
    });
  };
  return std::ranges::all_of(instances, is_scalar_at) ? instances : std::vector<TypeBindings>();
}

Proof Prover::prove(const Rule& rule, const TypeBindings& types) {
  try {
    Query query(program_, rule, types);
    return solve(query.text(), query.variables, query.names);
  } catch (const BeyondSolver& beyond) {
    return {.obstacle = beyond.reason};
  } catch (const Error& error) {
    return {.obstacle = error.what()};
  }
}

Proof Prover::solve(const std::string& problem, Slice<Term> variables,
                    const std::vector<std::string>& names) {
  if (!solver_) solver_ = Solver::open();
  Solver* solver = solver_->get();
  if (solver == nullptr) return {.obstacle = "Z3 is not installed"};
  const std::string answer =
      solver->run(fmt::format("(reset)\n(set-option :rlimit {})\n{}(check-sat-using {})\n",
                              std::clamp<std::int64_t>(effort_, 1, INT32_MAX), problem, strategy));
  if (answer == "unsat\n") return {Proof::Outcome::Proved};
  if (answer != "sat\n") return {.obstacle = "the solver reached its limit"};
  Proof proof{Proof::Outcome::Refuted};
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::string text = solver->run(fmt::format("(eval {} :completion true)", names[i]));
    proof.witness.push_back(read_value(text, variables[i].type(), program_.single_precision));
  }
  return proof;
}

}  // namespace rewrite
