#include "front/rule_reader.hpp"

#include <algorithm>

#include "front/elaborator.hpp"
#include "front/facts.hpp"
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

// Variables in the pattern of a `$is`, a `$returns` or a `$matches` are bound by it.
bool needs(Term term, Term variable) {
  if (!term.uses(variable).any) return false;
  const MetaSignature* form = meta_signature(term);
  return term == variable ||
         std::ranges::any_of(term.operands().subspan(form != nullptr && form->has_pattern() ? 1 : 0),
                             [&](Term operand) { return needs(operand, variable); });
}

bool needs(const Guard& guard, Term variable) {
  return guard.term
             ? needs(guard.term, variable)
             : std::ranges::any_of(guard.parts, [&](const Guard& part) { return needs(part, variable); });
}

bool is_pattern_form(Term term) {
  const MetaSignature* form = meta_signature(term);
  return form != nullptr && is_pattern_form(form->which);
}

// What stops a side from being matched, or null.
Term unmatchable(Term pattern) {
  const MetaSignature* form = meta_signature(pattern);
  if (form != nullptr && form->which != MetaOperator::Get && !is_pattern_form(form->which)) return pattern;
  if (pattern.is(Kind::Let) && pattern[0].is(Kind::Repeat)) return pattern;
  for (const Term operand : pattern.operands()) {
    if (const Term found = unmatchable(operand)) return found;
  }
  return {};
}

// What can only be matched, and not made.
Term find_wildcard(Term term) {
  if ((term.is(Kind::Meta) && term.name() == "_") || is_pattern_form(term)) return term;
  const MetaSignature* form = meta_signature(term);
  for (const Term operand : term.operands().subspan(form != nullptr && form->has_pattern() ? 1 : 0)) {
    if (const Term found = find_wildcard(operand)) return found;
  }
  return {};
}

// Whether every match of the pattern gives the variable a value.
bool binds(Term pattern, Term variable) {
  const MetaSignature* form = meta_signature(pattern);
  const auto is = [&](MetaOperator which) { return form != nullptr && form->which == which; };
  if (!pattern.uses(variable).any || is(MetaOperator::Unless)) return false;
  if (pattern == variable || is(MetaOperator::Passes)) return true;
  const auto binds_it = [&](Term operand) { return binds(operand, variable); };
  return is(MetaOperator::Or) ? std::ranges::all_of(pattern.operands(), binds_it)
                              : std::ranges::any_of(pattern.operands(), binds_it);
}

const RuleParameter* unbound_variable(const Rule& rule, Term from, Term to) {
  const auto found = std::ranges::find_if(rule.parameters, [&](const RuleParameter& parameter) {
    const Term variable = parameter.variable;
    return !binds(from, variable) && (to.uses(variable).any || needs(rule.guard, variable));
  });
  return found != rule.parameters.end() ? &*found : nullptr;
}

void check_jumps(Term side) {
  if (!side.strays()) return;
  const auto has_stray = std::ranges::find_if(side.operands(), &Term::strays);
  if (has_stray != side.operands().end()) check_jumps(*has_stray);
  while (side.jumps() && !side.is(Kind::Jump) && !side.is_atom())
    side = *std::ranges::find_if(side.operands(), &Term::jumps);
  fail(side.position(), "a jump must stand in tail position, and cannot leave a `lam`");
}

// Where the `$` forms of patterns may stand.
class FormChecker {
 public:
  explicit FormChecker(const Rule& rule) : rule_(rule) {}

  void check(Term term, bool is_pattern) {
    const MetaSignature* form = meta_signature(term);
    if (is_pattern_form(term)) check_form(term, form->which, is_pattern);
    if (term.is(Kind::Loop) || term.is(Kind::Join) || term.is(Kind::Unpack))
      std::ranges::copy(term.variables(), std::back_inserter(ports_));
    for (std::size_t i = 0; i < term.operands().size(); ++i)
      check(term[i], is_pattern || (i == 0 && form != nullptr && form->has_pattern()));
  }

  void check(const Guard& guard) {
    if (guard.term) check(guard.term, false);
    for (const Guard& part : guard.parts) check(part);
  }

 private:
  void check_form(Term term, MetaOperator which, bool is_pattern) const {
    const std::string_view name = term.name().text();
    if (!is_pattern) fail(term.position(), "`{}` can only stand in a pattern", name);
    if (rule_.is_equivalence && which != MetaOperator::Or)
      fail(term.position(), "`{}` looks at one term, so it cannot stand in an `equiv`", name);
    if (rule_.saturates && which != MetaOperator::Or)
      fail(term.position(), "`{}` looks at one term, so it cannot stand in a rule that runs in an e-graph",
           name);
    const bool is_of_port = which == MetaOperator::Passes || which == MetaOperator::Twin;
    if (is_of_port && std::ranges::find(ports_, term[0]) == ports_.end())
      fail(term.position(),
           "`{}` takes first a variable of a loop, a join point or an unpacking in this pattern", name);
  }

  const Rule& rule_;
  Terms ports_;
};

void check_apart(const Rule& rule) {
  Term left = rule.left;
  while (left.is(Kind::Meta) && left.name() == "as") left = left[0];
  const Term pair = left.is(Kind::Let) ? left.body() : left;
  if (!rule.is_equivalence && pair.is(Kind::Tuple) && pair.operands().size() == 2 &&
      !pair.type().has_repeat() && (pair == left || pair[0] == left.binders()[0]))
    return;
  fail(rule.left_form->position,
       "`:apart` needs a `rule` about (tuple FIRST SECOND) or (let (v FIRST) (tuple v SECOND))");
}

void check_saturating(const Rule& rule, const Form& option) {
  const std::string_view name = option.text.text();
  if (rule.is_equivalence)
    fail(option.position, "`{}` is an option of a `rule`, which has a direction", name);
  if (rule.on_definition || rule.apart)
    fail(option.position, "`{}` makes a rule run in an e-graph, where one {} cannot", name,
         rule.apart ? "marked `:apart`" : "about a `def`");
}

// See Rule::left.
Term with_other_patterns(Graph& graph, Elaborator& elaborator, const Rule& rule) {
  const Form& list = *rule.with_form;
  if (!list.is_list() || list.size() == 0)
    fail(list.position, "`:with` takes a list of patterns, (PATTERN ...)");
  Terms patterns{rule.left};
  for (const Form& pattern : list.items) {
    if (pattern.is_name())
      fail(pattern.position,
           "expected a pattern in its own brackets, as in `:with ((cos x))`, and not a name");
    patterns.push_back(elaborator.expression(pattern));
  }
  const auto impure = std::ranges::find_if_not(patterns, &Term::is_pure);
  if (impure != patterns.end())
    fail(impure->position(), "a rule with `:with` cannot match an effect or a jump");
  return graph.get(graph.tuple(patterns, list.position), 0, rule.left_form->position);
}

std::int64_t limit_of(const Option& option) {
  const Form& value = *option.value;
  if (value.kind != Form::Kind::Integer || value.bits < 0)
    fail(value.position, "`{}` takes a whole number that is not negative", option.name->text.text());
  return value.bits;
}

void check_types(const Program& program, const Rule& rule) {
  const Type left = rule.left.type();
  const Type right = rule.right.type();
  const Position at = rule.right_form->position;
  const auto agree = [](Type one, Type other) { return fits(one, other) || fits(other, one); };
  if (rule.purpose == Rule::Purpose::Infer) {
    if (const Type value = program.facts().value_type(rule.fact, left); !agree(value, right))
      fail(at, "the fact `{}` is {}, but this is {}", rule.fact.text(), to_string(value), to_string(right));
  } else if (rule.purpose == Rule::Purpose::Cost) {
    if (!may_unify(right, Type::integer()) && !may_unify(right, Type::floating()))
      fail(at, "a cost is an Integer or a Float, not {}", to_string(right));
    const Term amount = rule.right[0];
    if (amount.is(Kind::Literal) && (right == Type::integer() ? amount.integer() < 0 : amount.floating() < 0))
      fail(at, "a cost cannot be negative");
  } else if (rule.on_definition != rule.right_form->starts_with("def")) {
    fail(rule.position, "only a `def` can replace a `def`");
  } else if (!agree(left, right) && !rule.on_definition) {
    fail(at, "the left side is {}, but the right side is {}", to_string(left), to_string(right));
  }
}

void check_sides(const Program& program, const Rule& rule) {
  FormChecker forms(rule);
  forms.check(rule.left, true);
  forms.check(rule.right, rule.is_equivalence);
  forms.check(rule.guard);
  check_jumps(rule.left);
  check_jumps(rule.right);
  if (rule.apart) check_apart(rule);
  check_types(program, rule);
  if (can_rewrite(rule, rule.left, rule.right) ||
      (rule.is_equivalence && can_rewrite(rule, rule.right, rule.left)))
    return;
  if (const RuleParameter* unbound = unbound_variable(rule, rule.left, rule.right)) {
    fail(unbound->position, "`{}` is not in {}the left side, so nothing gives it a value",
         unbound->name.text(), rule.left.uses(unbound->variable).any ? "every match of " : "");
  }
  if (const Term wildcard = find_wildcard(rule.right))
    fail(wildcard.position(), "`{}` can only stand in a pattern", wildcard.name().text());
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
  using enum Rule::Purpose;
  const Rule::Purpose purpose = form[0].is("infer") ? Infer : form[0].is("cost") ? Cost : Rewrite;
  Rule rule{.name = read_title(form, purpose == Rewrite ? "\"NAME\" PARAMETERS LEFT RIGHT"
                                     : purpose == Infer ? "\"NAME\" PARAMETERS (FACT PATTERN) VALUE"
                                                        : "\"NAME\" PARAMETERS PATTERN AMOUNT"),
            .origin = top.origin,
            .position = form.position,
            .file = top.file,
            .is_equivalence = form[0].is("equiv"),
            .purpose = purpose,
            .constraints = top.constraints,
            .left_form = &form[3],
            .right_form = &form[4],
            .on_definition = form[3].starts_with("def") && purpose == Rewrite};
  const Form* saturating = nullptr;  // an option that says so
  for (const Option& option : read_options(
           form.items.subspan(5), {":fast-math", ":early", ":effects", ":apart", ":saturate", ":subsume"},
           {":when", ":with"})) {
    if (option.name->is(":with")) {
      if (rule.with_form != nullptr)
        fail(option.name->position, "a rule has one `:with`; list all its patterns there");
      rule.with_form = option.value;
    }
    if (option.name->is(":with") || option.name->is(":saturate") || option.name->is(":subsume"))
      saturating = option.name;
    rule.subsumes |= option.name->is(":subsume");
    if (purpose != Rewrite && !option.name->is(":when"))
      fail(option.name->position, "the only option of `{}` is `:when`", rule.keyword());
    if (option.name->is(":when")) {
      if (rule.guard_form != nullptr)
        fail(option.name->position, "a rule has one `:when`; join conditions with `and`");
      rule.guard_form = option.value;
    }
    rule.fast_math |= option.name->is(":fast-math");
    rule.apart |= option.name->is(":apart");
    rule.early |= option.name->is(":early");
    rule.moves_effects |= option.name->is(":effects");
  }
  if (saturating != nullptr) check_saturating(rule, *saturating);
  rule.saturates = rule.is_equivalence || saturating != nullptr;
  rule.moves_effects |= purpose != Rewrite;  // it moves nothing, so nothing is in its way
  for (const Parameter& each : program.declared.type_reader.parameters(form[2], top.origin)) {
    rule.parameters.push_back({each.name, each.type, each.position, each.is_sequence});
  }
  add_named_patterns(form[3], false, rule.parameters);
  if (rule.with_form != nullptr) add_named_patterns(*rule.with_form, false, rule.parameters);

  Elaborator elaborator(program, {.mode = Elaborator::Mode::Rule, .origin = top.origin});
  for (RuleParameter& parameter : rule.parameters) {
    parameter.variable = program.graph.variable_for({}, parameter.name, parameter.type, parameter.position);
    elaborator.environment.bind(parameter.name,
                                {.terms = {parameter.variable}, .is_sequence = parameter.is_sequence},
                                parameter.position);
  }
  rule.left = purpose == Infer ? elaborator.subject(form[3]) : elaborator.expression(form[3]);
  if (purpose == Infer) rule.fact = form[3][0].text;
  if (rule.with_form != nullptr) rule.left = with_other_patterns(program.graph, elaborator, rule);
  const Assign as_written(program.graph.makes_template, !rule.is_equivalence);
  rule.right = purpose == Rewrite ? elaborator.expression(form[4]) : elaborator.computed(form[4]);
  if (rule.guard_form != nullptr) rule.guard = read_guard(elaborator, *rule.guard_form);
  if (!elaborator.problems.empty()) throw Error(std::move(elaborator.problems));
  rule.function_names = std::move(elaborator.function_names);
  check_sides(program, rule);
  return rule;
}

RuleTest read_test(const TopLevel& top) {
  const Form& form = *top.form;
  const bool is_goal = form[0].is("goal");
  RuleTest test{.name = read_title(
                    form, is_goal ? "\"NAME\" PARAMETERS TERM TERM" : "\"NAME\" PARAMETERS INPUT EXPECTED"),
                .origin = top.origin,
                .position = form.position,
                .file = top.file,
                .parameters = &form[2],
                .input = &form[3],
                .expected = form[4].is("unchanged") && !is_goal ? nullptr : &form[4],
                .is_goal = is_goal};
  if (is_goal) {
    for (const Option& option : read_options(form.items.subspan(5), {}, {":iterations", ":nodes"}))
      (option.name->is(":nodes") ? test.nodes : test.iterations) = limit_of(option);
    return test;
  }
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
