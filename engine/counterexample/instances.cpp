#include "counterexample/instances.hpp"

#include <algorithm>
#include <array>

#include "counterexample/assumed_facts.hpp"
#include "directed/analysis.hpp"
#include "eval/format.hpp"
#include "ir/substitute.hpp"

namespace rewrite {
namespace {

// Builds a side of a rule as it stands, without computing anything.
class PlainExpander : public Expander {
 public:
  using Expander::Expander;

  std::function<Term()> wildcard;

 private:
  Term evaluate(Term term) override { return term; }

  Term answer(const Template& form) override {
    if (form.is(MetaOperator::Wildcard) && wildcard) return wildcard();
    // A term that the first pattern matches may happen to satisfy the rest.
    if (is_pattern_form(form.which) && form.which <= MetaOperator::Runs) return expand(form.operands[0]);
    fail(form.source.position(), "this has a meaning only while the rule fires");
  }
};

Type some_type(Choices& choices) {
  const Type integer = Type::integer();
  const Type real = Type::floating();
  static const std::array types{integer,
                                real,
                                integer,
                                real,
                                integer,
                                real,
                                Type::boolean(),
                                Type::tensor(1, integer),
                                Type::tensor(1, real),
                                Type::tuple({integer, real}),
                                Type::tuple({real, real}),
                                Type::make(TypeKind::Optional, {integer}),
                                Type::make(TypeKind::Felt),
                                Type::tuple({})};
  return choices.pick(types);
}

// Mostly a few, but also as many as the rule names, since a guard may count them.
std::size_t some_length(const Palette& palette, Choices& choices) {
  constexpr std::int64_t longest = 200;
  if (!choices.one_in(6)) return choices.below(4);
  const std::int64_t named = palette.lengths.empty() ? 0 : choices.pick(palette.lengths);
  if (named == 0 || named > longest || choices.one_in(2)) return 4 + choices.below(3);
  return static_cast<std::size_t>(named - 1) + choices.below(4);
}

Type function_type(const Pattern& application) { return application.source[0].type(); }

// The tuple of the operands' types.
Type given_type(const Pattern& application) {
  return Type::tuple(types_of(application.source.operands().subspan(1)));
}

// A function that is handed a label stands for a body that jumps, so it is opened where it is applied.
Term with_bodies_in_place(Graph& graph, Term term) {
  Terms operands;
  for (const Term operand : term.operands()) operands.push_back(with_bodies_in_place(graph, operand));
  const auto is_label = [](Term operand) { return operand.type().is(TypeKind::Label); };
  if (!term.is(Kind::Apply) || !term[0].is(Kind::Lambda) || std::ranges::none_of(operands, is_label))
    return graph.with_operands(term, operands);
  return bind_argument(graph, operands[0].body(), operands[0].binders(), Slice<Term>(operands).subspan(1));
}

void collect_types(Term term, SmallVector<Type>& types) {
  if (term.is(Kind::Dummy)) types.push_back(term.type());
  for (const Term binder : term.binders()) types.push_back(binder.type());
  for (const Term operand : term.operands()) collect_types(operand, types);
}

}  // namespace

Term fill_in(Program& program, const Rule& rule, Term part, const TypeBindings& types,
             Slice<Assignment> assignments, const std::function<Term()>& wildcard) {
  CompiledRule side{.rule = &rule, .uses = std::vector<SlotUse>(rule.parameters.size())};
  side.right = compile_template(side, part);
  Match match{.rule = &side, .types = types, .slots = std::vector<Match::Slot>(rule.parameters.size())};
  for (std::size_t slot = 0; slot < assignments.size(); ++slot) {
    const auto& [terms, function] = assignments[slot];
    Match::Slot& given = match.slots[slot];
    if (function != nullptr)
      given.elements.push_back({.term = program.graph.call(*function, {}), .sort = Pattern::Sort::NamedCall});
    for (const Term term : function == nullptr ? terms : Terms()) given.elements.push_back({term});
    given.length = given.elements.size();
  }
  PlainExpander expander(program, match);
  expander.wildcard = wildcard;
  return expander.right_side();
}

Instantiator::Instantiator(Program& program, Catalogue& catalogue, const RuleSet& rules,
                           const CompiledRule& rule, const Palette& palette)
    : program_(program),
      catalogue_(catalogue),
      rules_(rules),
      compiled_(rule),
      rule_(*rule.rule),
      palette_(palette),
      guard_solver_(program, rule_, palette),
      roles_(rule_.parameters.size()) {
  find_roles(rule.left, Role::Operand);
  SmallVector<Type> types;
  for (const RuleParameter& parameter : rule_.parameters)
    types.push_back(parameter.is_sequence ? Type::make(TypeKind::Repeat, {parameter.type}) : parameter.type);
  collect_types(rule.left.source, types);
  classify_variables(Type::tuple(types), ranks_, repeated_);
  type_variables_ = variables_of(Type::tuple(types));
  find_parameters(Type::tuple(types));
  // In `(x : Tensor 'n 'ts) ...`, what also occurs outside the `...` is the same for every element.
  for (const RuleParameter& parameter : rule_.parameters) {
    Set<Symbol> inner;
    classify_variables(parameter.type, ranks_, inner);
    for (const Symbol variable : variables_of(parameter.type)) {
      if (!parameter.is_sequence && !inner.contains(variable)) repeated_.erase(variable);
    }
  }
}

void Instantiator::find_roles(const Pattern& pattern, Role role) {
  using Sort = Pattern::Sort;
  if (pattern.sort == Sort::Capture || pattern.sort == Sort::Abstraction || pattern.sort == Sort::NamedCall)
    roles_[static_cast<std::size_t>(pattern.slot)] =
        pattern.sort == Sort::NamedCall ? Role::NamedFunction : role;
  if (pattern.sort == Sort::Abstraction || pattern.sort == Sort::NamedCall) applications_.push_back(&pattern);
  const bool is_stream = pattern.sort == Sort::Node && pattern.source.is(Kind::Stream);
  for (const Pattern& operand : pattern.operands) {
    const Role in_stream = &operand == &pattern.operands.front()  ? Role::Source
                           : &operand == &pattern.operands.back() ? Role::LastStage
                                                                  : Role::InnerStage;
    find_roles(operand, is_stream ? in_stream : pattern.sort == Sort::Repeat ? role : Role::Operand);
  }
}

// The functions on a type with parameters are often declared for only a few of them.
void Instantiator::find_parameters(Type type) {
  for (std::size_t i = 0; type.is_generic() && i < type.size(); ++i) {
    find_parameters(type[i]);
    if (!type.is(TypeKind::Opaque) || !type[i].is(TypeKind::Variable)) continue;
    for (const Type known : catalogue_.known_parameters(type.name(), i))
      parameters_[type[i].name()].push_back(known);
  }
}

std::optional<Instance> Instantiator::generate(Choices& choices) {
  try {
    Shape shape{
        {}, std::vector<Assignment>(roles_.size()), some_type(choices), some_length(palette_, choices)};
    for (std::size_t slot = 0; slot < roles_.size(); ++slot) {
      const RuleParameter& parameter = rule_.parameters[slot];
      if (roles_[slot] == Role::NamedFunction)
        choose_function(parameter, shape.assignments[slot], shape, choices);
      if (roles_[slot] >= Role::Source) choose_stage(parameter, roles_[slot], shape, choices);
    }
    fit_arguments(shape, false);
    choose_types(shape, choices);
    fit_arguments(shape, true);
    shape_choices_ = choices.taken().size();

    ExpressionGenerator generator(program_, catalogue_, choices, palette_);
    // An equiv speaks of values; the e-graph itself sees to it that no trap is added.
    generator.may_trap = !rule_.saturates && choices.one_in(3);
    generator.may_print = !rule_.saturates && choices.one_in(rule_.moves_effects ? 3 : 8);
    Terms open;
    choose_terms(shape, open, generator, choices);
    // A `_` has no type of its own, so the types that are tried here may not fit.
    const auto wildcard = [&] {
      if (choices.one_in(2)) return program_.graph.integer(1);
      const Type type = choices.one_in(2) ? Type::integer() : shape.favourite;
      return open.emplace_back(program_.graph.variable(Symbol("any"), type));
    };
    auto instance = fire(shape.types, std::move(shape.assignments), open, wildcard);
    if (instance) instance->change = observable(program_, generator, instance->change);
    return instance;
  } catch (const Error&) {
    return std::nullopt;
  }
}

std::optional<Instance> Instantiator::fire(const TypeBindings& types, std::vector<Assignment> assignments,
                                           const Terms& open, const std::function<Term()>& wildcard) {
  const Term side = compiled_.is_reversed ? rule_.right : rule_.left;
  const Term before =
      with_bodies_in_place(program_.graph, fill_in(program_, rule_, side, types, assignments, wildcard));
  Applier applier(program_, {});
  std::optional<Analysis> analysis;
  if (rules_.has(Rule::Purpose::Infer)) applier.analysis = &analysis.emplace(program_, rules_);
  const std::optional<Firing> firing = applier.attempt(compiled_, before);
  if (!firing) {
    const std::optional<Miss> miss = explains ? applier.explain(compiled_, before) : std::nullopt;
    if (miss && miss->cause == Miss::Cause::Type && !miss->wanted) refusal = miss->detail;
    return std::nullopt;
  }
  Graph& graph = program_.graph;
  const auto as_side = [&](Term term) {
    return graph.lambda(open, rule_.assumes_facts ? without_assumed(graph, term) : term);
  };
  return Instance{{as_side(before), as_side(firing->result),
                   checks_in(compiled_.is_reversed ? *rule_.right_form : *rule_.left_form)},
                  std::move(assignments)};
}

void Instantiator::choose_function(const RuleParameter& parameter, Assignment& assignment, Shape& shape,
                                   Choices& choices) {
  const std::vector<Function*>& functions = catalogue_.functions(substitute(parameter.type, shape.types));
  if (functions.empty()) fail({}, "no function has this type");
  assignment.function = choices.pick(functions);
  match(parameter.type, Type::lam(assignment.function->argument, assignment.function->result), shape.types);
}

// A stream that has no consumer is a producer, which observable() collects.
void Instantiator::choose_stage(const RuleParameter& parameter, Role role, Shape& shape, Choices& choices) {
  if (!parameter.type.is(TypeKind::Variable) || shape.types.find(parameter.type.name())) return;
  const Type element = shape.favourite;
  const Type stage = role == Role::Source ? Type::make(TypeKind::Producer, {element})
                     : role == Role::LastStage && choices.one_in(2)
                         ? Type::make(TypeKind::Consumer, {element, element})
                         : Type::make(TypeKind::Transformer, {element, element});
  const SmallVector<Type> stages(role == Role::Source || choices.one_in(2) ? 1 : 0, stage);
  shape.types.bind(parameter.type.name(),
                   parameter.is_sequence ? Type::make(TypeKind::Sequence, stages) : stage);
}

void Instantiator::choose_types(Shape& shape, Choices& choices) {
  const auto is_whole_argument = [&](Symbol variable) {
    const Type type = Type::named(TypeKind::Variable, variable);
    return std::ranges::any_of(applications_, [&](const Pattern* each) {
      return function_type(*each)[0] == type &&
             std::ranges::count(variables_of(given_type(*each)), variable) == 0;
    });
  };
  for (const Symbol variable : type_variables_) {
    if (shape.types.find(variable) || is_whole_argument(variable)) continue;
    if (!repeated_.contains(variable)) {
      shape.types.bind(variable, choose_type(variable, shape, choices));
      continue;
    }
    SmallVector<Type> elements(choices.one_in(3) ? choices.below(4) : shape.length);
    for (Type& element : elements) element = choose_type(variable, shape, choices);
    shape.types.bind(variable, Type::make(TypeKind::Sequence, elements));
  }
}

// The matcher takes the argument type of a function variable from its operands, so the two must agree.
void Instantiator::fit_arguments(Shape& shape, bool is_final) const {
  for (const Pattern* application : applications_) {
    const Type wanted = substitute(function_type(*application)[0], shape.types);
    const Type operands = substitute(given_type(*application), shape.types);
    const Type given = operands.has_repeat() ? operands : Type::argument_of(operands.operands());
    if (given.is_generic()) {
      if (!wanted.is_generic()) match(given, wanted, shape.types);
    } else if (!match(wanted, given, shape.types) && is_final) {
      fail({}, "the function does not take these operands");
    }
  }
}

Type Instantiator::choose_type(Symbol variable, const Shape& shape, Choices& choices) const {
  if (ranks_.contains(variable)) return Type::of_rank(choices.pick(std::array{1, 1, 1, 1, 1, 2, 2, 0}));
  const auto constraint = std::ranges::find(rule_.constraints, variable, &TypeConstraint::variable);
  if (constraint != rule_.constraints.end() && !constraint->members.empty())
    return choices.pick(constraint->members);
  if (const auto known = parameters_.find(variable); known != parameters_.end() && !choices.one_in(4))
    return choices.pick(known->second);
  return choices.one_in(4) ? some_type(choices) : shape.favourite;
}

// A variable for which many values can be tried, a constant for a guard to decide on, or a computation.
void Instantiator::choose_terms(Shape& shape, Terms& open, ExpressionGenerator& generator, Choices& choices) {
  const std::uint64_t hazardous = choices.below(roles_.size());
  std::vector<std::optional<Value>> solved(roles_.size());
  if (guard_solver_.has_conditions() && choices.one_in(2))
    solved = guard_solver_.values(shape.types, choices);
  for (std::size_t slot = 0; slot < roles_.size(); ++slot) {
    if (roles_[slot] == Role::Unused || roles_[slot] == Role::NamedFunction) continue;
    const RuleParameter& parameter = rule_.parameters[slot];
    const Type given = substitute(parameter.type, shape.types);
    SmallVector<Type> types(parameter.is_sequence ? shape.length : 1, given);
    if (parameter.is_sequence && parameter.type.is_generic()) {
      const Type all = substitute(Type::tuple({Type::make(TypeKind::Repeat, {parameter.type})}), shape.types);
      if (!all.is_generic()) types.assign(all.operands().begin(), all.operands().end());
    }
    for (const Type type : types) {
      if (type.is_generic()) fail({}, "the type is still open");
      const std::uint64_t way = choices.below(6);
      const bool is_hazard = (slot == hazardous || way == 3) && !type.holds_function();
      const bool is_constant = way > 0 && (compiled_.uses[slot].in_guard || way == 1);
      const Term term = solved[slot]                        ? *to_term(program_, *solved[slot], type)
                        : type.holds_function() || way == 5 ? generator.expression(type)
                        : is_constant                       ? generator.constant(type)
                                      : open.emplace_back(program_.graph.variable(parameter.name, type));
      shape.assignments[slot].terms.push_back(is_hazard ? generator.with_hazard(term) : term);
    }
  }
}

Change observable(Program& program, ExpressionGenerator& generator, Change change) {
  Graph& graph = program.graph;
  Terms open;
  const auto operands_for = [&](Slice<Type> types, Slice<Term> names) {
    Terms operands;
    for (const Type type : types) {
      const Symbol name = names.empty() ? Symbol("argument") : names[operands.size()].name();
      operands.push_back(type.holds_function() ? generator.expression(type)
                                               : open.emplace_back(graph.variable(name, type)));
    }
    return operands;
  };
  std::array sides{change.before, change.after};
  if (change.before.type()[0].holds_function()) {
    const Terms operands = operands_for(types_of(change.before.binders()), change.before.binders());
    for (Term& side : sides) side = graph.apply(side, operands);
  } else if (change.before.body().type().holds_function()) {
    const Terms operands = operands_for(types_of(change.before.binders()), change.before.binders());
    for (Term& side : sides) side = bind_argument(graph, side.body(), side.binders(), operands);
  } else {
    return change;
  }
  while (sides[0].type().is(TypeKind::Lam)) {
    const Terms operands = operands_for(operand_types(sides[0].type()[0]), {});
    for (Term& side : sides) side = graph.apply(side, operands);
  }
  if (const Type type = sides[0].type(); type.is(TypeKind::Producer)) {
    Function* collect = program.resolve(Symbol("collect"), Type::tensor(1, type[0]), Origin::Library);
    if (collect == nullptr) fail({}, "the library has no `collect`");
    for (Term& side : sides) side = graph.stream({side, graph.stage(*collect, {})});
  }
  if (sides[0].type().holds_function()) fail({}, "its result cannot be compared");
  return {graph.lambda(open, sides[0]), graph.lambda(open, sides[1]), change.own_checks};
}

}  // namespace rewrite
