#include "egraph/extract/layout.hpp"

#include "front/program.hpp"
#include "support/assign.hpp"
#include "support/stack.hpp"

namespace rewrite::egraph {
namespace {

constexpr std::int64_t most_growth = 8;
constexpr std::int64_t spare_steps = 10'000;
constexpr Layout::StepId no_step = Layout::no_step;

// Whether a let could name it, and the name could stand for it anywhere.
bool is_plain_value(Term term) { return term.is_pure() && !term.type().holds_function(); }

}  // namespace

Planner::Planner(const TermGraph& source, const Variants& variants, const ClassIndex& index)
    : source_(source), variants_(variants), index_(index) {}

std::optional<Layout> Planner::lay_out(Term lambda, const Region& body, ClassId result, std::size_t size) {
  known_.resize(variants_.id_count());
  layout_ = {.blocks = 1};
  needs_.resize(1);
  steps_left_ = static_cast<std::int64_t>(size) * most_growth + spare_steps;
  reset_table(failed_);
  reset_table(named_);
  reset_table(places_);
  reset_table(functions_);
  note_places(body.anchors);
  for (const Term parameter : lambda.binders()) named_[parameter] = {parameter, nesting_};
  layout_.result = region(result, &body.anchors, 0, lambda.position());
  return layout_.result != no_step && steps_left_ > 0 ? std::optional(std::move(layout_)) : std::nullopt;
}

void Planner::note_places(const Anchors& anchors) {
  for (const Anchor& each : anchors) {
    if (!each.written) continue;
    places_.try_emplace(source_.graph.find(each.id), each.written.position());
    if (each.written.is(Kind::Lambda)) ++functions_[source_.graph.find(each.id)];
    for (const Anchors& inside : each.regions) note_places(inside);
  }
}

Planner::StepId Planner::region(ClassId result, const Anchors* anchors, BlockId block, Position at) {
  const Assign inside(block_, block);
  const std::size_t outer_count = undo_.size();
  for (const Anchor& each : anchors != nullptr ? Slice<Anchor>(*anchors) : Slice<Anchor>()) {
    if (each.id != no_class) anchor(each);
  }
  const StepId step = lay_out(result, at, true);
  for (; undo_.size() > outer_count; undo_.pop_back()) {
    Known& known = known_[undo_.back().first];
    known = {undo_.back().second.step, undo_.back().second.anchor, known.is_open};
  }
  return step;
}

void Planner::anchor(const Anchor& anchor) {
  const ClassId id = source_.graph.find(anchor.id);
  if (anchor.written) remember(id, {known_[id].step, &anchor});
  const bool is_named_function = anchor.let && anchor.let[0].is_pure();
  if (!is_named_function && (!anchor.written || !is_plain_value(anchor.written))) return;

  const StepId laid_out = operand(id, anchor.written ? anchor.written.position() : Position(), true);
  if (laid_out == no_step || !anchor.let) return;
  Layout::Step& step = layout_.steps[laid_out];
  if (anchor.let.is(Kind::Let)) {
    if (step.block == block_ && !step.name) step.name = anchor.let.binders()[0].name();
    if (anchor.let[0].type().holds_function()) remember(id, {laid_out, known_[id].anchor});
  } else if (!source_.vocabulary[step.op].is(Kind::Tuple)) {
    remember(id,
             {push({.unpacking = anchor.let, .operands = {laid_out}}, needs_[laid_out]), known_[id].anchor});
  }
}

Planner::StepId Planner::operand(ClassId id, Position at, bool is_as_written) {
  const Assign nested(nesting_, nesting_ + 1);
  return lay_out(id, at, is_as_written);
}

// `is_as_written` says that the node which uses the class is that of its anchor.
Planner::StepId Planner::lay_out(ClassId id, Position at, bool is_as_written) {
  if (const StepId known = known_[id].step; known != no_step && is_in_scope(needs_[known])) return known;
  if (--steps_left_ < 0 || known_[id].is_open ||
      (!failed_.empty() && failed_.contains({id, block_, nesting_})))
    return no_step;
  check_stack();

  known_[id].is_open = true;
  const Node& chosen = variants_.node_of(id);
  StepId step = node(id, chosen, at, is_as_written);
  for (const ClassIndex::Entry& other : step == no_step && !variants_.is_variant(id)
                                            ? index_.entries(id)
                                            : std::span<const ClassIndex::Entry>()) {
    if (step == no_step && other.node != chosen && --steps_left_ > 0)
      step = node(id, other.node, at, is_as_written);
  }
  known_[id].is_open = false;
  if (step == no_step) failed_.insert({id, block_, nesting_});
  return step;
}

Planner::StepId Planner::node(ClassId id, const Node& node, Position at, bool is_as_written) {
  const Meaning& meaning = source_.vocabulary[node.op];
  const ClassId owner = variants_.class_of(id);
  const Node member = variants_.member_for(node);
  const Anchor* written = known_[owner].anchor;
  if (written != nullptr && written->written.position()) {
    at = written->written.position();
  } else if (const auto place = places_.find(owner); place != places_.end() && place->second) {
    at = place->second;
  }
  if (meaning.role == Meaning::Role::Replacement) return lay_out(node.first, at, false);
  if (meaning.role == Meaning::Role::Variable || meaning.is(Kind::Variable))
    return variable(meaning, node.first);
  // The lets of one `lam` could add a trap to another that is equal without them.
  const bool is_ambiguous =
      meaning.is(Kind::Lambda) && !is_as_written && written != nullptr && functions_[owner] > 1;
  if (written != nullptr && (is_ambiguous || source_.graph.canonical(written->node) != member))
    written = nullptr;

  SmallVector<ClassId> all;
  unpack(
      node, meaning.arity(), [&](ClassId pair) { return variants_.node_of(pair); },
      [&](ClassId each) { all.push_back(each); });
  const Slice<ClassId> operands = Slice<ClassId>(all).last(meaning.operands.size());
  Layout::Step step{.op = node.op, .node = member, .position = at};
  Need need;
  for (const ClassId each : operands.first(meaning.strict_count())) {
    const bool is_label = meaning.is(Kind::Jump) && step.operands.empty();
    const StepId laid_out = is_label ? lay_out(each, at, false) : operand(each, at, written != nullptr);
    if (laid_out == no_step) return no_step;
    step.operands.push_back(laid_out);
    if (needs_[laid_out].level > need.level) need = needs_[laid_out];
  }
  const Level level = meaning.has_level() ? source_.level_at(node.first) : 0;
  if (!add_regions(step, level, operands.subspan(meaning.strict_count()), written, need)) return no_step;

  rejoin_tuple(step);
  if (step.op == no_operator) return step.operands[0];
  epoch_ += has_any(meaning.traits, Traits::Updates) ? 1 : 0;
  const StepId result = push(std::move(step), need);
  if (!meaning.is_fixed && !meaning.term.is_atom() && !meaning.type.holds_function())
    remember(id, {result, known_[id].anchor});
  return result;
}

// A label must also be in tail position.
Planner::StepId Planner::variable(const Meaning& meaning, ClassId level) {
  const bool is_label = meaning.type.is(TypeKind::Label);
  if (meaning.role != Meaning::Role::Variable) {
    const auto found = named_.find(meaning.term);
    if (found == named_.end() || (is_label && found->second.nesting != nesting_)) return no_step;
    return push({.variable = found->second.variable}, {});
  }
  const Level number = source_.level_at(level);
  if (number >= scope_.size()) return no_step;
  const Binding& binding = scope_[number];
  const Need need{number, binding.block};
  if (binding.whole != no_step) {
    const Type whole = binding.variables[0].type();
    if (meaning.number >= whole.size() || whole[meaning.number] != meaning.type) return no_step;
    return push({.variable = source_.program.graph.get(binding.variables[0], meaning.number),
                 .operands = {binding.whole}},
                need);
  }
  if (meaning.number >= binding.variables.size() || binding.variables[meaning.number].type() != meaning.type)
    return no_step;
  return is_label && binding.nesting != nesting_
             ? no_step
             : push({.variable = binding.variables[meaning.number]}, need);
}

bool Planner::add_regions(Layout::Step& step, Level level, Slice<ClassId> regions, const Anchor* written,
                          Need& need) {
  if (regions.empty()) return true;
  const Meaning& meaning = source_.vocabulary[step.op];
  const Term model = written != nullptr ? written->written : meaning.term;
  if (meaning.role != Meaning::Role::Sequence) {
    for (const Term binder : model.binders()) step.binders.push_back(source_.program.graph.fresh(binder));
  } else if (Layout::Step& value = layout_.steps[step.operands[0]]; !value.name) {
    value.name = model.is(Kind::Let) ? model.binders()[0].name() : Symbol("checked");
  }
  const Assign nested(nesting_, nesting_ + (meaning.is(Kind::Lambda) ? 1 : 0));

  for (std::size_t i = 0; i < regions.size(); ++i) {
    const BlockId block = layout_.blocks++;
    // A join point's label is bound in its body, and its variables in its handler.
    const auto is_bound = [&](std::size_t binder) {
      return !meaning.is(Kind::Join) || (binder == 0) == (i == 1);
    };
    std::vector<Binding> hidden;
    if (level != 0) {
      Binding binding{level, block, step.binders, no_step, nesting_};
      for (std::size_t k = 0; k < step.binders.size(); ++k) {
        if (!is_bound(k)) binding.variables[k] = source_.program.graph.dummy(Type::never());
      }
      if (takes_whole_tuple(model)) binding.whole = push({.variable = step.binders[0]}, {level, block});
      scope_.resize(std::max<std::size_t>(scope_.size(), level));
      std::move(scope_.begin() + level, scope_.end(), std::back_inserter(hidden));
      scope_.resize(level);
      scope_.push_back(std::move(binding));
    }
    for (std::size_t k = 0; level == 0 && k < step.binders.size(); ++k) {
      if (is_bound(k)) named_[meaning.term.binders()[k]] = {step.binders[k], nesting_};
    }

    const StepId result =
        region(regions[i], written != nullptr ? &written->regions[i] : nullptr, block, step.position);

    for (std::size_t k = 0; level == 0 && k < step.binders.size(); ++k)
      named_.erase(meaning.term.binders()[k]);
    if (level != 0) {
      scope_.pop_back();
      std::ranges::move(hidden, std::back_inserter(scope_));
    }
    if (result == no_step) return false;
    step.operands.push_back(result);
    step.regions.push_back(block);
    Need inside = needs_[result];
    if (level != 0 && inside.level >= level) {
      for (inside.level = level - 1; inside.level > 0 && scope_[inside.level].level == 0;) --inside.level;
      inside.block = scope_[inside.level].block;
    }
    if (inside.level > need.level) need = inside;
  }
  return true;
}

// The e-graph has the components of a tuple where a call was passed it whole, or a `lam` took it so. A step
// that is just that tuple is left with no operator.
void Planner::rejoin_tuple(Layout::Step& step) const {
  const Meaning& meaning = source_.vocabulary[step.op];
  const bool is_call =
      meaning.is(Kind::Apply) || (meaning.is(Kind::Call) && !meaning.term.callee().declaration->variadic);
  const std::size_t first = meaning.is(Kind::Apply) ? 1 : 0;
  if ((!is_call && !meaning.is(Kind::Tuple)) || step.operands.size() < first + 2) return;

  StepId whole = no_step;
  for (std::size_t i = first; i < step.operands.size(); ++i) {
    const Layout::Step& part = layout_.steps[step.operands[i]];
    const Term get = part.variable ? part.variable : is_call ? source_.vocabulary[part.op].term : Term();
    if (!get || !get.is(Kind::Get) || get.component() != i - first ||
        get[0].type().size() != step.operands.size() - first)
      return;
    if (whole != no_step && part.operands[0] != whole &&
        (!layout_.steps[whole].variable ||
         layout_.steps[part.operands[0]].variable != layout_.steps[whole].variable))
      return;
    whole = part.operands[0];
  }
  step.operands.resize(first);
  step.operands.push_back(whole);
  if (!is_call) step.op = no_operator;
}

Planner::StepId Planner::push(Layout::Step step, Need need) {
  step.block = block_;
  step.epoch = epoch_;
  layout_.steps.push_back(std::move(step));
  needs_.push_back(need);
  return static_cast<StepId>(needs_.size() - 1);
}

void Planner::remember(ClassId id, Known known) {
  undo_.emplace_back(id, known_[id]);
  known_[id] = {known.step, known.anchor, known_[id].is_open};
}

bool Planner::is_in_scope(Need need) const {
  return need.level == 0 || (need.level < scope_.size() && scope_[need.level].level != 0 &&
                             scope_[need.level].block == need.block);
}

}  // namespace rewrite::egraph
