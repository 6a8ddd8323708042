#include "egraph/rules/shape_expander.hpp"

#include "eval/primitives.hpp"
#include "front/facts.hpp"
#include "front/program.hpp"
#include "ir/substitute.hpp"
#include "match/matcher.hpp"
#include "rule/questions.hpp"

namespace rewrite::egraph {
namespace {

Formula constant_formula(Value value) {
  return {.sort = Formula::Sort::Constant, .constant = std::move(value)};
}

void add_free_variables(Term term, Term whole, Terms& found) {
  if (term.is(Kind::Variable) && whole.uses(term).any && std::ranges::find(found, term) == found.end())
    found.push_back(term);
  for (const Term operand : term.operands()) add_free_variables(operand, whole, found);
}

bool mentions_body(Term term) { return is_body(term) || std::ranges::any_of(term.operands(), mentions_body); }

std::optional<MetaOperator> connective_of(Term term) {
  if (term.primitive() == Primitive::Not) return MetaOperator::Not;
  if (term.operands().size() != 2) return std::nullopt;
  if (term.primitive() == Primitive::And) return MetaOperator::All;
  return term.primitive() == Primitive::Or ? std::optional(MetaOperator::Any) : std::nullopt;
}

bool is_operation(Term term) {
  if (term.is(Kind::Tuple) || term.is(Kind::Get)) return true;
  return term.is(Kind::Call) && !term.callee().argument.holds_function() &&
         term.primitive() != Primitive::Tap && !passes_whole_tuple(term);
}

}  // namespace

ShapeExpander::ShapeExpander(TermGraph& source, const Shape& shape, Match& match,
                             const RewriteContext& context, Within within)
    : Expander(source.program, match),
      source_(source),
      shape_(shape),
      context_(context),
      within_(std::move(within)) {}

Formula ShapeExpander::condition(const Template& test) {
  try {
    if (test.sort != Template::Sort::Form || !is_connective(test.which)) {
      const Term term = view(test);
      return term.type() == Type::boolean() ? formula_of(term) : Formula();
    }
    Formula formula{.sort = Formula::Sort::Connective, .which = test.which};
    for_each(test.operands, [&](const Template& part) {
      formula.operands.push_back(condition(part));
      return true;
    });
    return formula;
  } catch (const LimitError&) {
    throw;
  } catch (const Error&) {
    return {};  // it does not type-check at these types
  }
}

std::pair<Formula, Type> ShapeExpander::computed(const Template& value) {
  try {
    const Term term = view(value.operands[0]);
    return {formula_of(term), term.type()};
  } catch (const LimitError&) {
    throw;
  } catch (const Error&) {
    return {};
  }
}

const Formula* ShapeExpander::formula_for(Term variable) const {
  const auto found = formulas_.find(variable);
  return found != formulas_.end() ? &found->second : nullptr;
}

Term ShapeExpander::stand_in(Formula formula, Type type) {
  if (formula.sort == Formula::Sort::Constant && type.kind() <= TypeKind::String)
    return graph_.literal(type, formula.constant.integer());
  static const Symbol name("computed");
  const Term variable = graph_.variable_for({}, name, type);
  formulas_[variable] = std::move(formula);
  return variable;
}

Term ShapeExpander::answer(const Template& form) {
  if (is_connective(form.which)) return stand_in(condition(form), Type::boolean());
  return form.is(MetaOperator::Fact) ? read_fact(form) : stand_in(question(form), form.source.type());
}

Term ShapeExpander::read_fact(const Template& read) {
  const Symbol fact = fact_read_by(read.source);
  const Term subject = view(read.operands[0]);
  const Type type = program_.facts().value_type(fact, subject.type());
  if (!type) fail({}, "`{}` is no fact about {}", fact.text(), to_string(subject.type()));
  return stand_in(
      {.sort = Formula::Sort::Fact, .operands = {formula_of(subject)}, .fact = fact, .type = type}, type);
}

Term ShapeExpander::evaluate(Term term) {
  return term.free_variables().empty() ? Expander::evaluate(term) : stand_in(formula_of(term), term.type());
}

std::int64_t ShapeExpander::constant_integer(Term term) {
  Terms variables;
  add_free_variables(term, term, variables);
  for (const Term variable : variables) {
    if (const auto known = constants.find(variable); known != constants.end()) {
      term = substitute(graph_, term, {variable}, {known->second});
    } else if (const Slot slot = shape_.slot_of(variable); slot != no_class) {
      wanted.push_back(slot);
    }
  }
  return Expander::constant_integer(term);
}

Term ShapeExpander::replace(Term /*whole*/, Term /*part*/, Term /*value*/) {
  fail({}, "`$replace` looks inside a term, which only a `rewrite` phase has");
}

Formula ShapeExpander::question(const Template& form) {
  const Template& first = form.operands[0];
  Formula::Terms terms{subject(first)};
  const Captured& asked = terms.subject;
  const Function* function = asked.function();
  const auto truth = [](bool holds) { return constant_formula(Value::of_bool(holds)); };
  const auto pattern = [&]() -> const Pattern& {
    return match_.rule->guard_patterns[static_cast<std::size_t>(form.index)];
  };
  switch (form.which) {
    case MetaOperator::Once: return truth(true);
    case MetaOperator::Conditional: return truth(false);
    case MetaOperator::Kept: return truth(function != nullptr && context_.keeps(*function));
    case MetaOperator::Returns: {
      const Scope none;
      Matcher matcher(program_, none);
      matcher.match = match_;
      return truth(function != nullptr && function->body &&
                   matcher.also_matches(pattern(), final_value(*function)));
    }
    case MetaOperator::Matches: fail({}, "`$matches` looks inside a term, which only a `rewrite` phase has");
    case MetaOperator::Is:
      if (asked.is_function()) return truth(false);
      return {
          .sort = Formula::Sort::Is, .slot = shape_.query.slots, .shapes = within_(pattern(), asked.term)};
    default: break;
  }

  if (is_of_function(form.which) ||
      (asked.is_function() && form.which != MetaOperator::Cheap && form.which != MetaOperator::Brief)) {
    const std::int64_t answer = ask(form.which, asked, {});
    return form.which >= MetaOperator::Size ? constant_formula(Value::of_integer(answer))
                                            : truth(answer != 0);
  }
  if (form.which == MetaOperator::Const && asked.is_body()) return truth(false);
  if (!is_of_body(form.which) && !walks_its_subject(form.which) && !asked.is_function()) {
    if (Formula formula = ask_class(form.which, asked.term); formula.sort != Formula::Sort::Unknown)
      return formula;
  }
  for (const Template& other : std::span(form.operands).subspan(1))
    terms.others.push_back(subject(other).term);
  terms.is_value =
      first.sort == Template::Sort::Capture && match_.parameter(first.index).type.is(TypeKind::Variable);
  return ask_written(form.which, std::move(terms));
}

// Unknown if no table can tell.
Formula ShapeExpander::ask_class(MetaOperator which, Term term) {
  if (const Slot slot = shape_.slot_of(is_body(term) ? term[0] : term); slot != no_class)
    return {.sort = Formula::Sort::Question, .which = which, .slot = slot};
  if (!term.is(Kind::Tuple) || which > MetaOperator::Total) return {};
  Formula all{.sort = Formula::Sort::Connective, .which = MetaOperator::All};
  for (const Term component : term.operands()) {
    if (all.operands.emplace_back(ask_class(which, component)).sort == Formula::Sort::Unknown) return {};
  }
  return all;
}

Formula ShapeExpander::ask_written(MetaOperator which, Formula::Terms terms) {
  const auto plain = [&](Term& term) {
    const Slot slot = shape_.slot_of(is_body(term) ? term[0] : term);
    if (slot != no_class && !term.is(Kind::Call)) term = shape_.holes[slot].variable;
    add_free_variables(term, term, terms.variables);
    return !mentions_body(term);
  };
  if (!plain(terms.subject.term) || !std::ranges::all_of(terms.others, plain)) return {};
  for (const Term hole : terms.subject.holes) terms.variables.push_back(hole);

  Formula formula{.sort = Formula::Sort::Written, .which = which};
  for (const Term variable : terms.variables) {
    Formula& operand = formula.operands.emplace_back(
        Formula{.sort = Formula::Sort::Class, .slot = shape_.slot_of(variable)});
    if (operand.slot != no_class) continue;
    const auto bound = shape_.variables.find(variable);
    if (bound == shape_.variables.end()) return {};
    operand.slot = shape_.binders[static_cast<std::size_t>(bound->second.binder)].level;
    operand.op = source_.vocabulary.variable(bound->second.type, bound->second.position);
  }
  formula.written = std::make_shared<Formula::Terms>(std::move(terms));
  return formula;
}

Formula ShapeExpander::formula_of(Term term) {
  if (const Formula* known = formula_for(term)) return *known;
  if (const Slot slot = shape_.slot_of(is_body(term) ? term[0] : term); slot != no_class)
    return {.sort = Formula::Sort::Class, .slot = slot};
  if (term.is(Kind::Variable) || !term.is_pure() || term.type().holds_function()) return {};
  if (term.is_atom()) {
    Formula formula =
        constant_formula(term.is(Kind::Literal) ? eval::value_of_literal(term) : Value::dummy(term.type()));
    formula.op = source_.vocabulary.shared(term);
    return formula;
  }

  Formula formula{.sort = Formula::Sort::Operation, .source = term};
  Terms operands(term.operands().begin(), term.operands().end());
  if (const auto connective = connective_of(term)) {
    formula = {.sort = Formula::Sort::Connective, .which = *connective};
  } else if (is_operation(term)) {
    formula.op = source_.vocabulary.shared(term);
  } else {
    if (mentions_body(term)) return {};
    operands.clear();
    add_free_variables(term, term, operands);
    formula = {.sort = Formula::Sort::Function, .source = graph_.lambda(operands, term)};
  }
  for (const Term operand : operands) formula.operands.push_back(formula_of(operand));
  return formula;
}

Match kept(Match match, Graph& terms) {
  match.slots.resize(match.rule->uses.size());
  for (Match::Slot& slot : match.slots) {
    for (Captured& each : slot.elements) {
      if (!each.holes.empty()) each.holes = terms.tuple(each.holes).operands();
    }
  }
  return match;
}

}  // namespace rewrite::egraph
