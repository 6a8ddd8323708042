#include "counterexample/guard_solver.hpp"

#include <algorithm>

#include "counterexample/instances.hpp"

namespace rewrite {
namespace {

constexpr int most_tries = 200;
constexpr std::int64_t steps_per_condition = 10'000;
constexpr std::int64_t room_for_solutions = 20'000;

bool has_meta_form(const Form& form) {
  return (form.is_name() && form.text.text().starts_with('$')) ||
         std::ranges::any_of(form.items, has_meta_form);
}

void add_conditions(const Guard& guard, std::vector<const Guard*>& conditions) {
  if (guard.kind == Guard::Kind::All) {
    for (const Guard& part : guard.parts) add_conditions(part, conditions);
  } else if (guard.form != nullptr && !has_meta_form(*guard.form)) {
    conditions.push_back(&guard);
  }
}

bool reads_variable(const Guard& guard, Term variable) {
  return (guard.term && guard.term.uses(variable).any) ||
         std::ranges::any_of(guard.parts, [&](const Guard& part) { return reads_variable(part, variable); });
}

// A Bool expression with the value of the guard.
Term condition_of(Program& program, const Rule& rule, const Guard& guard, const TypeBindings& types,
                  Slice<Assignment> assignments) {
  if (guard.kind == Guard::Kind::Condition) return fill_in(program, rule, guard.term, types, assignments);
  Graph& graph = program.graph;
  const Term yes = graph.boolean(true);
  const Term no = graph.boolean(false);
  Term all = guard.kind == Guard::Kind::Any ? no : yes;
  for (const Guard& each : guard.parts) {
    const Term part = condition_of(program, rule, each, types, assignments);
    all = guard.kind == Guard::Kind::Not   ? graph.branch(part, no, yes)
          : guard.kind == Guard::Kind::All ? graph.branch(all, part, no)
                                           : graph.branch(all, yes, part);
  }
  return all;
}

}  // namespace

std::vector<const Guard*> conditions_on_values(const Rule& rule) {
  std::vector<const Guard*> conditions;
  add_conditions(rule.guard, conditions);
  return conditions;
}

GuardSolver::GuardSolver(Program& program, const Rule& rule, const Palette& palette)
    : program_(program),
      rule_(rule),
      palette_(palette),
      guards_(conditions_on_values(rule)),
      testbed_(program, steps_per_condition, true) {}

std::vector<std::optional<Value>> GuardSolver::values(const TypeBindings& types, Choices& choices) {
  const Problem& problem = problem_at(types);
  if (std::mt19937_64* random = choices.chance()) choices.follow(solve(problem, *random));
  const Try drawn = draw(problem, choices);
  std::vector<std::optional<Value>> by_slot(rule_.parameters.size());
  for (std::size_t i = 0; i < problem.slots.size(); ++i) by_slot[problem.slots[i]] = drawn.values[i];
  return by_slot;
}

const GuardSolver::Problem& GuardSolver::problem_at(const TypeBindings& types) {
  std::vector<std::size_t> slots;
  SmallVector<Type> slot_types;
  for (std::size_t slot = 0; slot < rule_.parameters.size(); ++slot) {
    const RuleParameter& parameter = rule_.parameters[slot];
    const Type type = substitute(parameter.type, types);
    const auto reads = [&](const Guard* guard) { return reads_variable(*guard, parameter.variable); };
    if (parameter.is_sequence || type.is_generic() || type.holds_function() ||
        std::ranges::none_of(guards_, reads))
      continue;
    slots.push_back(slot);
    slot_types.push_back(type);
  }
  const auto [entry, is_new] = problems_.try_emplace(Type::tuple(slot_types), Problem{slots});
  Problem& problem = entry->second;
  if (!is_new) return problem;

  // Tensors go first, because the generator often takes an Integer from the sizes that it has made.
  std::ranges::stable_partition(problem.slots, [&](std::size_t slot) {
    return substitute(rule_.parameters[slot].type, types).holds_tensor();
  });
  std::vector<Assignment> assignments(rule_.parameters.size());
  for (const std::size_t slot : problem.slots) {
    const RuleParameter& parameter = rule_.parameters[slot];
    problem.variables.push_back(program_.graph.variable(parameter.name, substitute(parameter.type, types)));
    assignments[slot].terms = {problem.variables.back()};
  }
  for (const Guard* guard : guards_) {
    try {
      problem.conditions.push_back(program_.graph.lambda(
          problem.variables, condition_of(program_, rule_, *guard, types, assignments)));
    } catch (const Error&) {
      continue;  // it reads a function or a sequence, and is left to chance
    }
  }
  return problem;
}

GuardSolver::Try GuardSolver::draw(const Problem& problem, Choices& choices, Slice<Tape> kept) const {
  Try drawn;
  ValueGenerator generator(choices, palette_, room_for_solutions);
  for (std::size_t i = 0; i <= problem.variables.size(); ++i) {
    if (i < kept.size()) choices.follow(kept[i]);
    const std::ptrdiff_t start = std::ssize(choices.taken());
    if (i > 0) {
      drawn.values.push_back(generator.value(problem.variables[i - 1].type()));
    } else if (choices.one_in(4)) {
      generator.make_sizes_agree();
    }
    drawn.tapes.emplace_back(choices.taken().begin() + start, choices.taken().end());
  }
  return drawn;
}

// Draws one value again at a time, and keeps it unless more conditions then fail.
Tape GuardSolver::solve(const Problem& problem, std::mt19937_64& random) {
  std::vector<Tape> best;
  std::ptrdiff_t fewest = PTRDIFF_MAX;
  for (int i = 0; i < most_tries && fewest > 0 && !problem.variables.empty(); ++i) {
    std::vector<Tape> kept = best;
    if (!kept.empty()) kept[1 + random() % problem.variables.size()].clear();
    Choices choices({}, &random);
    Try drawn = draw(problem, choices, kept);
    const std::ptrdiff_t failures = std::ranges::count_if(problem.conditions, [&](Term condition) {
      const Behaviour behaviour = testbed_.run(condition, drawn.values);
      return behaviour.end != Behaviour::End::Value || !behaviour.value.boolean();
    });
    if (failures > fewest) continue;
    fewest = failures;
    best = std::move(drawn.tapes);
  }
  Tape whole;
  for (const Tape& part : best) whole.insert(whole.end(), part.begin(), part.end());
  return whole;
}

}  // namespace rewrite
