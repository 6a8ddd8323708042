#include "front/rule_reader.hpp"

#include <algorithm>

#include "front/elaborator.hpp"
#include "front/meta_operator.hpp"
#include "front/program.hpp"
#include "support/assign.hpp"

namespace rewrite {
namespace {

// `(as NAME PATTERN)` declares NAME, unless the parameters do.
void add_named_patterns(const Form& form, bool repeated, std::vector<RuleParameter>& parameters) {
  if (form.starts_with("as") && form.size() == 3 && form[1].is_name() &&
      std::ranges::find(parameters, form[1].text, &RuleParameter::name) == parameters.end()) {
    parameters.push_back({form[1].text, Type::unknown(), form[1].position, repeated});
  }
  for (std::size_t i = 0; i < form.size(); ++i)
    add_named_patterns(form[i], repeated || is_repeated(form.items, i), parameters);
}

Guard read_guard(Elaborator& elaborator, const Form& form) {
  Guard guard{.form = &form};
  const bool is_list =
      form.size() > 2 && std::ranges::none_of(form.items, [](const Form& item) { return item.is("..."); });
  if (form.starts_with("and") && is_list) guard.kind = Guard::Kind::All;
  if (form.starts_with("or") && is_list) guard.kind = Guard::Kind::Any;
  if (form.starts_with("not") && form.size() == 2) guard.kind = Guard::Kind::Not;
  if (guard.kind == Guard::Kind::Condition) {
    guard.term = elaborator.guard(form);
    return guard;
  }
  for (const Form& part : form.items.subspan(1)) guard.parts.push_back(read_guard(elaborator, part));
  return guard;
}

// Variables in the pattern of a `$is` or a `$returns` are bound by it.
bool needs(const Guard& guard, Term variable) {
  const Term term = guard.term;
  if (!term)
    return std::ranges::any_of(guard.parts, [&](const Guard& part) { return needs(part, variable); });
  return (asks_about_pattern(term) ? term[1] : term).uses(variable).any;
}

// What stops a side from being matched, or null.
Term unmatchable(Term pattern) {
  if (pattern.is(Kind::Meta) && pattern.name() != "as" && pattern.name() != "_" && pattern.name() != "$get")
    return pattern;
  if (pattern.is(Kind::Let) && pattern[0].is(Kind::Repeat)) return pattern;
  for (const Term operand : pattern.operands()) {
    if (const Term found = unmatchable(operand)) return found;
  }
  return {};
}

Term find_wildcard(Term term) {
  if (term.is(Kind::Meta) && term.name() == "_") return term;
  for (const Term operand : term.operands()) {
    if (const Term found = find_wildcard(operand)) return found;
  }
  return {};
}

const RuleParameter* unbound_variable(const Rule& rule, Term from, Term to) {
  const auto found = std::ranges::find_if(rule.parameters, [&](const RuleParameter& parameter) {
    const Term variable = parameter.variable;
    return !from.uses(variable).any && (to.uses(variable).any || needs(rule.guard, variable));
  });
  return found != rule.parameters.end() ? &*found : nullptr;
}

void check_sides(const Rule& rule) {
  const Type left = rule.left.type();
  const Type right = rule.right.type();
  if (rule.on_definition != rule.right_form->starts_with("def"))
    fail(rule.position, "only a `def` can replace a `def`");
  if (!fits(left, right) && !fits(right, left) && !rule.on_definition) {
    fail(rule.right_form->position, "the left side is {}, but the right side is {}", to_string(left),
         to_string(right));
  }
  if (can_rewrite(rule, rule.left, rule.right) ||
      (rule.is_equivalence && can_rewrite(rule, rule.right, rule.left)))
    return;
  if (const RuleParameter* unbound = unbound_variable(rule, rule.left, rule.right)) {
    fail(unbound->position, "`{}` is not in the left side, so nothing gives it a value",
         unbound->name.text());
  }
  if (const Term wildcard = find_wildcard(rule.right))
    fail(wildcard.position(), "`_` can only stand in a pattern");
  fail(unmatchable(rule.left).position(), "this cannot stand in a pattern");
}

Symbol read_title(const Form& form, std::string_view shape) {
  if (form.size() < 5 || form[1].kind != Form::Kind::String)
    fail(form.position, "expected ({} {})", form[0].text.text(), shape);
  return form[1].text;
}

}  // namespace

bool can_rewrite(const Rule& rule, Term from, Term to) {
  return unbound_variable(rule, from, to) == nullptr && !unmatchable(from) && !find_wildcard(to);
}

Rule read_rule(Program& program, const TopLevel& top) {
  const Form& form = *top.form;
  Rule rule{.name = read_title(form, "\"NAME\" PARAMETERS LEFT RIGHT"),
            .origin = top.origin,
            .position = form.position,
            .file = top.file,
            .is_equivalence = form[0].is("equiv"),
            .constraints = top.constraints,
            .left_form = &form[3],
            .right_form = &form[4],
            .on_definition = form[3].starts_with("def")};
  for (const Option& option :
       read_options(form.items.subspan(5), {":fast-math", ":early", ":effects"}, {":when"})) {
    if (option.name->is(":when")) {
      if (rule.guard_form != nullptr)
        fail(option.name->position, "a rule has one `:when`; join conditions with `and`");
      rule.guard_form = option.value;
    }
    rule.fast_math |= option.name->is(":fast-math");
    rule.early |= option.name->is(":early");
    rule.moves_effects |= option.name->is(":effects");
  }
  for (const Parameter& each : program.declared.type_reader.parameters(form[2], top.origin)) {
    rule.parameters.push_back({each.name, each.type, each.position, each.is_sequence});
  }
  add_named_patterns(form[3], false, rule.parameters);

  Elaborator elaborator(program, {.mode = Elaborator::Mode::Rule, .origin = top.origin});
  for (RuleParameter& parameter : rule.parameters) {
    parameter.variable = program.graph.variable_for({}, parameter.name, parameter.type, parameter.position);
    elaborator.environment.bind(parameter.name,
                                {.terms = {parameter.variable}, .is_sequence = parameter.is_sequence});
  }
  rule.left = elaborator.expression(form[3]);
  const Assign as_written(program.graph.makes_template, !rule.is_equivalence);
  rule.right = elaborator.expression(form[4]);
  if (rule.guard_form != nullptr) rule.guard = read_guard(elaborator, *rule.guard_form);
  if (!elaborator.problems.empty()) throw Error(std::move(elaborator.problems));
  rule.function_names = std::move(elaborator.function_names);
  check_sides(rule);
  return rule;
}

RuleTest read_test(const TopLevel& top) {
  const Form& form = *top.form;
  RuleTest test{.name = read_title(form, "\"NAME\" PARAMETERS INPUT EXPECTED"),
                .origin = top.origin,
                .position = form.position,
                .file = top.file,
                .parameters = &form[2],
                .input = &form[3],
                .expected = form[4].is("unchanged") ? nullptr : &form[4]};
  for (const Option& option : read_options(form.items.subspan(5), {":exact"}, {":rules"})) {
    test.exact |= option.name->is(":exact");
    if (option.value == nullptr) continue;
    const auto is_name = [](const Form& item) { return item.kind == Form::Kind::String; };
    if (!option.value->is_list() || !std::ranges::all_of(option.value->items, is_name)) {
      fail(option.value->position, "`:rules` takes a list of names, (\"NAME\" ...)");
    }
    test.rules = option.value;
  }
  return test;
}

}  // namespace rewrite
