#include "egraph/terms/tables.hpp"

#include "eval/primitives.hpp"
#include "eval/trap.hpp"
#include "front/program.hpp"
#include "support/stack.hpp"

namespace rewrite::egraph {
namespace {

// A range can narrow by one for ever, round a cycle.
constexpr int most_narrowings = 16;
constexpr std::uint64_t bound_variable_weight = 256;
constexpr std::uint64_t greatest_weight = std::uint64_t{1} << 60U;

bool constructs(const Meaning& meaning) {
  return meaning.is(Kind::Literal) || meaning.is(Kind::Dummy) || meaning.is(Kind::Tuple) ||
         meaning.primitive() == Primitive::ToFelt || meaning.primitive() == Primitive::Some;
}

bool can_have_value(const Meaning& meaning) {
  const Primitive primitive = meaning.primitive();
  const bool reads =
      primitive == Primitive::Index || primitive == Primitive::Size || primitive == Primitive::VecInit;
  return !meaning.is_fixed &&
         (constructs(meaning) || meaning.is(Kind::Get) || eval::is_scalar(primitive) || reads);
}

bool is_trivial(const Meaning& meaning) {
  return !meaning.term || meaning.term.is_atom() || constructs(meaning) || meaning.is(Kind::Get) ||
         meaning.primitive() == Primitive::Size;
}

std::uint64_t weight_of(const Meaning& meaning) {
  if (meaning.role == Meaning::Role::Variable) return bound_variable_weight;
  if (!meaning.term) return 0;
  return constructs(meaning) ? 1 : meaning.term.is_atom() ? 3 : 4;
}

}  // namespace

void Tables::update() {
  member_count_ = source_.graph.members().size();
  id_count_ = source_.graph.id_count();
  now_ = source_.graph.now();
  // Each table reads only those before it.
  if (constants_.is_kept()) restamp(update_constants());
  if (ranges_.is_kept()) restamp(update_ranges());
  if (summaries_.is_kept()) restamp(update_summaries());
  if (witnesses_.is_kept()) {
    for (ClassId id = 0; id < witnesses_.size(); ++id)
      witnesses_[id].node = source_.graph.canonical(witnesses_[id].node);
    restamp(update_witnesses());
  }
  free_.clear();
}

void Tables::restamp(const std::vector<ClassId>& changed) {
  if (changed.empty()) return;
  std::vector<bool> has_changed(id_count_);
  for (const ClassId id : changed) has_changed[id] = true;
  source_.graph.restamp([&](const Member& member) {
    return has_changed[member.owner] ||
           std::ranges::any_of(member.node.operands(), [&](ClassId id) { return has_changed[id]; });
  });
}

template <class Fact, class Improve>
std::vector<ClassId> Tables::update(Table<Fact>& table, const Improve& improve) {
  return table.update(members(), id_count_, now_, improve);
}

std::vector<ClassId> Tables::update_constants() {
  while (has_value_.size() < vocabulary_.size())
    has_value_.push_back(can_have_value(vocabulary_[static_cast<Operator>(has_value_.size())]));
  has_value_[pair_operator] = true;
  return update(constants_, [&](const Member& member, std::uint32_t& index) {
    return has_value_[member.node.op] && improve_constant(member, index);
  });
}

bool Tables::improve_constant(const Member& member, std::uint32_t& index) {
  const auto is_known = [&](ClassId operand) { return operand == no_class || constants_[operand] != 0; };
  if (!std::ranges::all_of(member.node.operands(), is_known)) return false;
  const Meaning& meaning = vocabulary_[member.node.op];
  const Constant* old = index != 0 ? &known_[index - 1] : nullptr;
  if (old != nullptr && old->is_written && !meaning.is(Kind::Literal)) return false;
  std::optional<Constant> found = constant_of(member.node);
  if (!found || (old != nullptr && !found->is_written)) return false;
  if (const Meaning* earlier = old != nullptr ? &vocabulary_[old->node.op] : nullptr;
      earlier != nullptr && earlier->is(Kind::Literal)) {
    if (!identical(old->value, found->value) && !contradiction_)
      contradiction_ = {earlier->term, meaning.term};
    return false;
  }
  known_.push_back(std::move(*found));
  index = static_cast<std::uint32_t>(known_.size());
  return true;
}

std::optional<Tables::Constant> Tables::constant_of(const Node& node) {
  const Meaning& meaning = vocabulary_[node.op];
  Constant result{.node = node, .is_written = node.op == pair_operator || constructs(meaning)};
  for (const ClassId operand : node.operands())
    result.is_written = result.is_written && (operand == no_class || constant(operand)->is_written);
  if (node.op == pair_operator) return result;

  SmallVector<Value> operands;
  unpack(
      node, meaning.arity(), [&](ClassId pair) { return constant(pair)->node; },
      [&](ClassId operand) { operands.push_back(constant(operand)->value); });
  try {
    result.value = meaning.is(Kind::Literal) ? eval::value_of_literal(meaning.term)
                   : meaning.is(Kind::Dummy) ? Value::dummy(meaning.type)
                   : meaning.is(Kind::Tuple) ? Value::tuple(operands)
                   : meaning.is(Kind::Get)
                       ? operands[0][meaning.term.component()]
                       : eval::apply_primitive(meaning.primitive(), {operands.data(), operands.size()},
                                               {{}, source_.program.single_precision});
  } catch (const Trap&) {
    return std::nullopt;
  }
  return result;
}

Range Tables::range(ClassId id) {
  if (!ranges_.is_kept()) update_ranges();
  return ranges_[id].range;
}

std::vector<ClassId> Tables::update_ranges() {
  return update(ranges_, [&](const Member& member, Bounds& bounds) {
    const Range found = range_of(member.node);
    const Range both{std::max(found.low, bounds.range.low), std::min(found.high, bounds.range.high)};
    if (both == bounds.range || both.low > both.high ||
        (bounds.narrowings >= most_narrowings && both.low != both.high))
      return false;
    bounds = {both, bounds.narrowings + 1, member.node};
    return true;
  });
}

// The range of a size holds for each of its components.
Range Tables::range_of(const Node& node) {
  const Meaning& meaning = vocabulary_[node.op];
  if (meaning.primitive() == Primitive::Size || meaning.primitive() == Primitive::Extent) return {.low = 0};
  if (meaning.type != Type::integer()) return {};
  if (meaning.is(Kind::Literal)) return {meaning.term.integer(), meaning.term.integer()};
  if (meaning.is(Kind::Get)) return ranges_[node.first].range;
  if (meaning.arity() != 2) return {};
  return rewrite::range_of(meaning.primitive(), ranges_[node.first].range, ranges_[node.second].range);
}

const Tables::Summary& Tables::summary(ClassId id) {
  if (!summaries_.is_kept()) update_summaries();
  return summaries_[id];
}

std::vector<ClassId> Tables::update_summaries() {
  return update(summaries_, [&](const Member& member, Summary& summary) {
    const Meaning& meaning = vocabulary_[member.node.op];
    Summary found{meaning.traits, is_trivial(meaning), true};
    if (meaning.primitive() == Primitive::Div || meaning.primitive() == Primitive::Mod) {
      if (const Value* divisor = value(member.node.second); divisor != nullptr && divisor->integer() != 0)
        found.traits = Traits::None;
    }
    for (const ClassId operand : member.node.operands()) {
      if (operand == no_class) continue;
      const Summary& each = summaries_[operand];
      if (!each.is_known) return false;
      found = {found.traits | each.traits, found.is_trivial && each.is_trivial, true};
    }
    if (summary.is_known)
      found = {without(summary.traits, without(summary.traits, found.traits)),
               summary.is_trivial || found.is_trivial, true};
    if (summary.is_known && summary.traits == found.traits && summary.is_trivial == found.is_trivial)
      return false;
    summary = {found.traits, found.is_trivial, true, member.node};
    return true;
  });
}

const Tables::Witness& Tables::witness(ClassId id) {
  if (!witnesses_.is_kept()) update_witnesses();
  return witnesses_[id];
}

std::vector<ClassId> Tables::update_witnesses() {
  return update(witnesses_, [&](const Member& member, Witness& witness) {
    const Meaning& meaning = vocabulary_[member.node.op];
    Witness found{weight_of(meaning), 1, meaning.type ? 1U : 0U, member.node};
    for (const ClassId operand : member.node.operands()) {
      if (operand == no_class) continue;
      const Witness& each = witnesses_[operand];
      if (each.weight > greatest_weight) return false;
      found.weight = std::min(found.weight + each.weight, greatest_weight);
      found.height = std::max(found.height, each.height + 1);
      found.size += std::min(each.size, UINT32_MAX - found.size);
    }
    const bool is_better =
        found.weight < witness.weight ||
        (found.weight == greatest_weight && found.weight == witness.weight && found.height < witness.height);
    if (is_better) witness = found;
    return is_better;
  });
}

Node Tables::origin(Column column, ClassId id) {
  switch (column) {
    case Column::Value: return constant(id) != nullptr ? constant(id)->node : Node();
    case Column::Range: return ranges_.is_kept() ? ranges_[id].node : Node();
    case Column::Summary: return summary(id).node;
    default: return witnesses_.is_kept() ? witnesses_[id].node : Node();
  }
}

SmallVector<ClassId> Tables::operands_of(const Node& node) {
  SmallVector<ClassId> operands;
  unpack(
      node, vocabulary_[node.op].arity(), [&](ClassId pair) { return witness(pair).node; },
      [&](ClassId operand) { operands.push_back(operand); });
  return operands;
}

VariableSet Tables::free(ClassId id) {
  if (free_.empty()) {
    free_.resize(id_count_);
    free_[no_class] = VariableSet();
    free_sets_.emplace();
  }
  if (free_[id]) return *free_[id];
  check_stack();
  Arena& arena = *free_sets_;
  const Node node = witness(id).node;
  const Meaning& meaning = vocabulary_[node.op];
  VariableSet found = free_in_operands(node);
  if (meaning.role == Meaning::Role::Variable) {
    found =
        VariableSet::of(id_of(source_.level_at(node.first), offset_of(meaning.type, meaning.number)), arena);
  } else if (meaning.is(Kind::Variable) && (meaning.number > 0 || meaning.type.is(TypeKind::Label))) {
    found = VariableSet::of(
        id_of(meaning.number, meaning.type.is(TypeKind::Label) ? label_offset : named_offset), arena);
  } else if (meaning.role == Meaning::Role::Binder) {
    const Level level = source_.level_at(node.first);
    for (std::size_t i = 0; i < meaning.binders.size(); ++i)
      found = found.without(id_of(level, offset_of(meaning.binders[i], i)), arena);
  }
  return *(free_[id] = found);
}

VariableSet Tables::free_in_operands(const Node& node) {
  const auto [first, second, third] = std::array{free(node.first), free(node.second), free(node.third)};
  return first.merged(second, *free_sets_).merged(third, *free_sets_);
}

bool Tables::jumps(ClassId id) {
  return vocabulary_.has_jumps() &&
         free(id).any_of([](VariableId each) { return offset_of(each) == label_offset; });
}

}  // namespace rewrite::egraph
