#include "smt/query.hpp"

#include <algorithm>

namespace rewrite {
namespace {

bool is_expressible(Type type) {
  if (type.is(TypeKind::Tuple)) return std::ranges::all_of(type.operands(), is_expressible);
  return type.is_number_or_bool() || (type.is(TypeKind::Tensor) && !type.is_generic());
}

// Of a tensor only the size is expressed, so the type of its elements does not matter.
Type with_any_elements(Type type) {
  const bool has_rank = type.is(TypeKind::Tensor) && type[0].is(TypeKind::Rank);
  return has_rank && type.is_generic() ? Type::tensor(type.rank(), Type::integer()) : type;
}

// See Note [Effects].
bool is_strict_operand(Term variable, Term term) {
  const bool binds = term.is(Kind::Let) || term.is(Kind::Unpack);
  return (!binds && std::ranges::count(term.operands().first(term.strict_count()), variable) > 0) ||
         std::ranges::any_of(term.operands(),
                             [&](Term operand) { return is_strict_operand(variable, operand); });
}

}  // namespace

Query::Query(Program& program, const Rule& rule, const TypeBindings& types, bool hazards)
    : program_(program), rule_(rule), types_(types), formula_(program.single_precision) {
  for (const RuleParameter& parameter : rule.parameters) {
    Unknown& unknown = unknowns.emplace_back(with_any_elements(substitute(parameter.type, types)));
    Assignment& assignment = assignments_.emplace_back();
    if (parameter.is_sequence || !is_expressible(unknown.type)) continue;
    if (hazards) unknown.hazards.traps = formula_.unknown_truth();
    if (hazards && rule.moves_effects && !is_strict_operand(parameter.variable, rule.left))
      unknown.hazards.prints = formula_.unknown_truth();
    assignment.terms = {program.graph.variable(parameter.name, unknown.type)};
    unknown.bits = formula_.declare(assignment.terms[0], unknown.hazards);
  }
}

std::string Query::guard_holds() {
  const std::string guard = rule_.guard_form != nullptr ? truth(rule_.guard) : "true";
  return fmt::format("{}(assert {})\n", formula_.definitions(), guard);
}

std::string Query::rule_is_wrong() {
  const Term left_term = term_of(rule_.left);
  const Term right_term = term_of(rule_.right);
  if (left_term.type() != right_term.type()) throw BeyondSolver{"its sides differ in type"};
  if (left_term.type().holds_tensor()) throw BeyondSolver{"it has a tensor"};
  const Formula::Run left = formula_.run(left_term);
  const Formula::Run right = formula_.run(right_term);
  const std::string same_value = Formula::equal(left.value, right.value, left_term.type(), true);
  const auto breaks = [&](const Formula::Run& from, const Formula::Run& to) {
    return fmt::format("(ite {0} (and {1} (not (and {2} {3}))) (or {2} (not {3}) (not {4})))", from.traps,
                       from.fails_assert, to.traps, fmt::format("(= {} {})", from.effects, to.effects),
                       same_value);
  };
  const bool reverses = rule_.is_equivalence && can_rewrite(rule_, rule_.right, rule_.left);
  const bool advances = can_rewrite(rule_, rule_.left, rule_.right);
  return fmt::format("{}(assert {})\n(assert (or {} {}))\n", guard_holds(),
                     evaluated_are_constant(*rule_.right_form), advances ? breaks(left, right) : "false",
                     reverses ? breaks(right, left) : "false");
}

Term Query::term_of(Term part) { return fill_in(program_, rule_, part, types_, assignments_); }

// What a guard asks of the shape of a term, as `$const` does, says nothing of its value.
std::string Query::truth(const Guard& whole) {
  using Kind = Guard::Kind;
  if (whole.kind != Kind::Condition) {
    std::string all = whole.kind == Kind::All ? "(and true" : whole.kind == Kind::Any ? "(or false" : "(not";
    for (const Guard& part : whole.parts) all += " " + truth(part);
    return all + ")";
  }
  const Form& guard = *whole.form;
  std::string& open = open_conditions_[to_string(guard)];
  // A sequence has no elements here, but it may have any number where the rule fires.
  const auto is_sequence_read = [&](const RuleParameter& parameter) {
    return parameter.is_sequence && mentions(guard, parameter.name);
  };
  if (open.empty() &&
      (mentions(guard, Symbol("$count")) || std::ranges::any_of(rule_.parameters, is_sequence_read)))
    open = formula_.unknown_truth();
  try {
    if (open.empty()) return formula_.run(term_of(whole.term)).value.scalar;
  } catch (const Error&) {
    open = formula_.unknown_truth();
  } catch (const BeyondSolver&) {
    open = formula_.unknown_truth();
  }
  const bool is_total =
      guard.starts_with("$const") || guard.starts_with("$total") || guard.starts_with("$trivial");
  if (is_total && guard[1].is_name()) return fmt::format("(and {} {})", open, cannot_trap(guard[1]));
  const int slot = guard.starts_with("$pure") ? slot_of(rule_, whole.term[0]) : -1;
  return slot < 0 ? open : fmt::format("(and {} (not {}))", open, unknowns[slot].hazards.prints);
}

// Nor print: said of each variable in the form.
std::string Query::cannot_trap(const Form& form) const {
  std::string any = "(or false";
  for (std::size_t slot = 0; slot < unknowns.size(); ++slot) {
    if (mentions(form, rule_.parameters[slot].name))
      any += fmt::format(" {} {}", unknowns[slot].hazards.traps, unknowns[slot].hazards.prints);
  }
  return "(not " + any + "))";
}

// The rule does not fire otherwise.
std::string Query::evaluated_are_constant(const Form& form) const {
  if (form.starts_with("$eval")) return cannot_trap(form);
  std::string all;
  for (const Form& item : form.items) {
    if (mentions(item, Symbol("$eval")) && item.is_list()) all += " " + evaluated_are_constant(item);
  }
  return "(and true" + all + ")";
}

}  // namespace rewrite
