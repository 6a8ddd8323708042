#include "egraph/rules/formula.hpp"

#include <numeric>

#include "eval/constant.hpp"
#include "eval/format.hpp"
#include "eval/primitives.hpp"
#include "front/program.hpp"
#include "front/resolver.hpp"
#include "ir/substitute.hpp"
#include "rule/expander.hpp"
#include "rule/questions.hpp"

namespace rewrite::egraph {
namespace {

// Witnesses share their subterms, so one that is walked as a tree must be small.
constexpr std::uint32_t largest_walked_term = 4096;

bool compares_integers(Term term) {
  return term.primitive() >= Primitive::Lt && term.primitive() <= Primitive::Ne &&
         term.operands().size() == 2 && term[0].type() == Type::integer();
}

}  // namespace

void Needs::add(const Formula& formula) {
  using enum Formula::Sort;
  if (formula.sort == Class || formula.sort == Question) slots.push_back(formula.slot);
  const bool runs_code = formula.sort == Function || (formula.source && formula.source.is(Kind::Call) &&
                                                      formula.source.primitive() == Primitive::None);
  // The subject of a fact is looked up, unless it is a class.
  const bool seeks = formula.sort == Is || (formula.sort == Fact && formula.operands[0].sort != Class);
  everything = everything || seeks || runs_code;
  // So are the operands of a comparison, unless they are classes or constants.
  const bool compares = formula.source && formula.source.primitive() >= Primitive::Lt &&
                        formula.source.primitive() <= Primitive::Ne;
  const auto is = [](Formula::Sort sort) {
    return [sort](const Formula& each) { return each.sort == sort; };
  };
  looks_further = looks_further || seeks ||
                  (compares && std::ranges::any_of(formula.operands, is(Operation)) &&
                   std::ranges::none_of(formula.operands, is(Constant)));
  for (const Formula& operand : formula.operands) add(operand);
}

Calculator::Calculator(TermGraph& source, Tables& tables, Witnesses& witnesses, const ClassIndex& index)
    : source_(source), tables_(tables), witnesses_(witnesses), index_(index) {}

std::optional<Value> Calculator::value(const Formula& formula, Slots slots) {
  switch (formula.sort) {
    case Formula::Sort::Constant: return formula.constant;
    case Formula::Sort::Class: {
      const Value* known = tables_.value(slots[formula.slot]);
      return known != nullptr ? std::optional(*known) : std::nullopt;
    }
    case Formula::Sort::Operation:
    case Formula::Sort::Function: return operation(formula, slots);
    case Formula::Sort::Connective: return connective(formula, slots);
    case Formula::Sort::Question: return question(formula.which, slots[formula.slot]);
    case Formula::Sort::Written: return written(formula, slots);
    case Formula::Sort::Is: return Value::of_bool(matching_shape(formula, slots) != nullptr);
    case Formula::Sort::Fact: {
      const Found* found = tables_.facts[class_of(formula.operands[0], slots)].find(formula.fact);
      return found != nullptr ? std::optional(found->value) : std::nullopt;
    }
    default: return std::nullopt;
  }
}

bool Calculator::knows_facts(const Formula& formula, Slots slots) {
  bool knows = true;
  for_each_fact(formula, slots, [&](const Formula& read, ClassId id) {
    knows = knows && tables_.facts[id].find(read.fact) != nullptr;
  });
  return knows;
}

std::vector<FactRead> Calculator::facts_read(const Formula& formula, Slots slots) {
  std::vector<FactRead> reads;
  for_each_fact(formula, slots, [&](const Formula& read, ClassId id) {
    // A class that this iteration has made has no witness yet.
    const bool is_held = id != no_class && id < tables_.id_count();
    FactRead& each = reads.emplace_back(FactRead{read.fact, is_held ? witnesses_.of(id) : Term()});
    if (const Found* found = tables_.facts[id].find(read.fact))
      each = {each.fact, each.subject, *to_term(source_.program, found->value, read.type), found->by};
  });
  return reads;
}

std::optional<Value> Calculator::operation(const Formula& formula, Slots slots) {
  if (const Callables::Answer* answer = source_.program.resolver().callables().find(formula.source))
    return consult(*answer, formula, slots);
  SmallVector<Value> operands;
  for (const Formula& operand : formula.operands) {
    std::optional<Value> known = value(operand, slots);
    if (!known)
      return compares_integers(formula.source) && knows_facts(formula, slots) ? comparison(formula, slots)
                                                                              : std::nullopt;
    operands.push_back(std::move(*known));
  }
  try {
    return run(formula, {operands.data(), operands.size()});
  } catch (const Trap&) {
    return std::nullopt;
  } catch (const NoMeaning&) {
    return std::nullopt;
  } catch (const OutOfSteps&) {
    throw LimitError({too_many_steps(source_.program, source_.place_of(slots[Query::root]))});
  }
}

std::optional<Value> Calculator::run(const Formula& formula, std::span<Value> operands) {
  const Term source = formula.source;
  const Program& program = source_.program;
  if (source.primitive() != Primitive::None)
    return eval::apply_primitive(source.primitive(), operands, {{}, program.single_precision});
  if (source.is(Kind::Tuple)) return Value::tuple(operands);
  if (source.is(Kind::Get)) return operands[0][source.component()];
  if (!interpreter_)
    interpreter_.emplace(program, InterpreterOptions{.steps = program.limits.evaluation_steps});
  if (source.is(Kind::Call)) return interpreter_->call(source.callee(), operands);
  return interpreter_->apply(interpreter_->evaluate(source), operands);
}

std::optional<Value> Calculator::consult(const Callables::Answer& answer, const Formula& call, Slots slots) {
  Terms operands;
  for (const Formula& operand : call.operands) {
    if (!operands.emplace_back(term_of(operand, call.source[operands.size()].type(), slots)))
      return std::nullopt;
  }
  const Term literal = answer(call.source.callee(), operands, source_.place_of(slots[Query::root]));
  return literal ? std::optional(eval::value_of_literal(literal)) : std::nullopt;
}

// Its value if that is known, or else what it says of the witnesses. Null if it is neither.
Term Calculator::term_of(const Formula& formula, Type type, Slots slots) {
  if (const std::optional<Value> known = value(formula, slots))
    return to_term(source_.program, *known, type).value_or(Term());
  if (formula.sort == Formula::Sort::Class) return witnesses_.of(slots[formula.slot]);
  if (formula.sort != Formula::Sort::Operation ||
      source_.program.resolver().callables().find(formula.source) != nullptr)
    return {};
  Terms operands;
  for (const Formula& operand : formula.operands) {
    if (!operands.emplace_back(term_of(operand, formula.source[operands.size()].type(), slots))) return {};
  }
  return source_.program.graph.with_operands(formula.source, operands);
}

std::optional<Value> Calculator::connective(const Formula& formula, Slots slots) {
  const bool settles = formula.which != MetaOperator::All;
  bool is_known = true;
  for (const Formula& operand : formula.operands) {
    const std::optional<Value> each = value(operand, slots);
    if (each && each->boolean() == settles) return Value::of_bool(formula.which == MetaOperator::Any);
    is_known = is_known && each;
  }
  return is_known ? std::optional(Value::of_bool(formula.which != MetaOperator::Any)) : std::nullopt;
}

Value Calculator::question(MetaOperator which, ClassId id) {
  const auto is_small = [&](std::uint32_t most) {
    return !tables_.has(id, Traits::Costly) && tables_.witness(id).size <= most && !tables_.jumps(id);
  };
  switch (which) {
    case MetaOperator::Const: return Value::of_bool(tables_.is_constant(id));
    case MetaOperator::Trivial: return Value::of_bool(tables_.summary(id).is_trivial);
    case MetaOperator::Pure: return Value::of_bool(!tables_.jumps(id));
    case MetaOperator::Total: return Value::of_bool(!tables_.has(id, Traits::MayTrap));
    case MetaOperator::Asserts: return Value::of_bool(tables_.has(id, Traits::Asserts));
    case MetaOperator::Cheap: return Value::of_bool(is_small(largest_cheap_term));
    case MetaOperator::Brief: return Value::of_bool(is_small(largest_brief_term));
    case MetaOperator::Costly: return Value::of_bool(tables_.has(id, Traits::Costly));
    default: return Value::of_integer(tables_.witness(id).size);
  }
}

std::optional<Value> Calculator::written(const Formula& formula, Slots slots) {
  const Formula::Terms& terms = *formula.written;
  Graph& graph = source_.program.graph;
  Terms values;
  for (const Formula& operand : formula.operands) {
    const Term witness = witnesses_.of(slots[operand.slot]);
    if (witness.size() > largest_walked_term) return std::nullopt;
    values.push_back(operand.op != no_operator ? witnesses_.make(operand.op, {witness}) : witness);
  }
  const auto filled = [&](Term term) { return substitute(graph, term, terms.variables, values); };
  Captured subject = terms.subject;
  Terms holes;
  for (const Term hole : subject.holes) holes.push_back(filled(hole));
  subject.holes = Slice<Term>(holes);
  subject.term = filled(subject.term);
  Terms others;
  for (const Term other : terms.others) others.push_back(filled(other));
  const std::int64_t answer = ask(formula.which, subject, others, terms.is_value);
  return formula.which >= MetaOperator::Size ? Value::of_integer(answer) : Value::of_bool(answer != 0);
}

// Of two Integers that are not both known.
std::optional<Value> Calculator::comparison(const Formula& formula, Slots slots) {
  const Formula& first = formula.operands[0];
  const Formula& second = formula.operands[1];
  const Range a = range(first, slots);
  const Range b = range(second, slots);
  const bool are_same = same(first, second, slots);
  const bool may_be_less = !are_same && a.low < b.high;
  const bool may_be_equal = a.low <= b.high && b.low <= a.high;
  const bool may_be_greater = !are_same && a.high > b.low;

  const Primitive test = formula.source.primitive();
  const bool if_less = test == Primitive::Lt || test == Primitive::Lte || test == Primitive::Ne;
  const bool if_equal = test == Primitive::Lte || test == Primitive::Gte || test == Primitive::Eq;
  const bool if_greater = test == Primitive::Gt || test == Primitive::Gte || test == Primitive::Ne;
  const auto may_give = [&](bool result) {
    return (may_be_less && if_less == result) || (may_be_equal && if_equal == result) ||
           (may_be_greater && if_greater == result);
  };
  return may_give(true) != may_give(false) ? std::optional(Value::of_bool(may_give(true))) : std::nullopt;
}

Range Calculator::range(const Formula& formula, Slots slots) {
  if (formula.sort == Formula::Sort::Class) return tables_.range(slots[formula.slot]);
  if (const std::optional<Value> known = value(formula, slots); known && known->is(Value::Tag::Integer))
    return {known->integer(), known->integer()};
  if (formula.sort != Formula::Sort::Operation) return {};
  const Primitive primitive = formula.source.primitive();
  if (primitive == Primitive::Size || primitive == Primitive::Extent) return {.low = 0};
  if (formula.source.is(Kind::Get))
    return formula.source[0].is(Kind::Tuple) ? Range() : range(formula.operands[0], slots);
  if (formula.operands.size() != 2 || !eval::is_scalar(primitive)) return {};
  return range_of(primitive, range(formula.operands[0], slots), range(formula.operands[1], slots));
}

bool Calculator::same(const Formula& one, const Formula& other, Slots slots) {
  if (const ClassId id = class_of(one, slots); id != no_class) return id == class_of(other, slots);
  return one.op != no_operator && one.op == other.op &&
         std::ranges::equal(one.operands, other.operands,
                            [&](const Formula& a, const Formula& b) { return same(a, b, slots); });
}

// `no_class` if the e-graph does not hold it.
ClassId Calculator::class_of(const Formula& formula, Slots slots) {
  if (formula.sort == Formula::Sort::Class) return slots[formula.slot];
  if (formula.op == no_operator) return no_class;
  SmallVector<ClassId> operands;
  for (const Formula& operand : formula.operands) {
    if (operands.emplace_back(class_of(operand, slots)) == no_class) return no_class;
  }
  EGraph& graph = source_.graph;
  return graph.lookup(pack(formula.op, operands, [&](const Node& pair) { return graph.lookup(pair); }));
}

const Shape* Calculator::matching_shape(const Formula& formula, Slots slots) {
  const auto found = std::ranges::find_if(
      *formula.shapes, [&](const Shape& each) { return matches(each, formula.slot, slots); });
  return found != formula.shapes->end() ? &*found : nullptr;
}

// The first `given` slots are those of the rule's match.
bool Calculator::matches(const Shape& shape, Slot given, Slots slots) {
  classes_.assign(shape.query.slots, no_class);
  for (Slot slot = 0; slot < given; ++slot) classes_[slot] = slots[slot];
  return matches_from(shape, 0);
}

bool Calculator::matches_from(const Shape& shape, std::size_t atom) {
  const Query& query = shape.query;
  if (atom == query.atoms.size()) {
    while (identity_.size() < classes_.size())
      identity_.push_back(static_cast<std::uint32_t>(identity_.size()));
    return std::ranges::all_of(
               query.equal,
               [&](const auto& pair) { return classes_[pair.first] == classes_[pair.second]; }) &&
           std::ranges::all_of(shape.tests, [&](const ScopeTest& test) {
             return test.holds({classes_.data(), identity_.data()}, source_, tables_);
           });
  }
  const auto& [owner, node] = query.atoms[atom];
  const auto op_of = [](const ClassIndex::Entry& entry) { return entry.node.op; };
  const ClassId first = classes_[node.first];  // a level may be known already
  for (const ClassIndex::Entry& entry :
       std::ranges::equal_range(index_.entries(classes_[owner]), node.op, {}, op_of)) {
    if (first != no_class && first != entry.node.first) continue;
    classes_[node.first] = entry.node.first;
    classes_[node.second] = entry.node.second;
    classes_[node.third] = entry.node.third;
    if (matches_from(shape, atom + 1)) return true;
  }
  classes_[node.first] = first;
  return false;
}

}  // namespace rewrite::egraph
