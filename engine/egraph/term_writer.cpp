#include "egraph/term_writer.hpp"

#include <ranges>
#include <utility>

#include "ir/function.hpp"

namespace rewrite::egraph {
namespace {

constexpr std::size_t most_growth = 8;
constexpr std::size_t spare_steps = 10'000;

// Which of a node's binders are in scope in one of its regions.
template <class Binders>
Slice<Term> bound_in(Term model, std::size_t region, const Binders& binders) {
  const std::span<const Term> all(binders);
  if (!model.is(Kind::Join)) return all;
  return region == 0 ? all.subspan(1) : all.first(1);
}

bool updates(Term model) { return model.is(Kind::Call) && has_any(model.callee().traits, Traits::Updates); }

}  // namespace

TermWriter::TermWriter(Graph& terms, const TermGraph& source, const Selection& selection)
    : terms_(terms), source_(source), selection_(selection), available_(selection.id_count(), no_step) {}

Term TermWriter::write(Term lambda, const Region& body) {
  steps_.assign(1, Step());
  blocks_.clear();
  most_steps_ = lambda.size() * most_growth + spare_steps;
  has_failed_ = false;

  bind(lambda.binders(), lambda.binders());
  const auto [result, block] = lay_out_region(body.result, body.anchors, lambda.position());
  unbind(lambda.binders());
  if (has_failed_) return {};

  count_uses(result);
  for (Step& step : steps_) {
    if (step.uses != 0) build(step);
  }
  return terms_.with_operands(lambda, {with_lets(block, steps_[result].term)});
}

std::pair<TermWriter::StepId, TermWriter::BlockId> TermWriter::lay_out_region(ClassId result,
                                                                              const Anchors& anchors,
                                                                              Position at) {
  const BlockId outer = std::exchange(block_, static_cast<BlockId>(blocks_.size()));
  blocks_.emplace_back();
  const std::size_t outer_count = made_available_.size();

  for (const Anchor& anchor : anchors) {
    const StepId laid_out = lay_out(source_.graph.find(anchor.id), anchor.position);
    Step& step = steps_[laid_out];
    if (step.block != block_) continue;
    if (!std::exchange(step.is_anchored, true) && anchor.position) step.position = anchor.position;
    if (!step.name) step.name = anchor.name;
  }
  const StepId step = lay_out(source_.graph.find(result), at);

  for (; made_available_.size() > outer_count; made_available_.pop_back()) {
    available_[made_available_.back()] = no_step;
  }
  return {step, std::exchange(block_, outer)};
}

TermWriter::StepId TermWriter::lay_out(ClassId id, Position at) {
  if (available_[id] != no_step || has_failed_) return available_[id];
  const Node& node = selection_[id].node;
  const Meaning& meaning = source_.vocabulary[node.op];
  if (!meaning.term) return lay_out(node.first, at);
  if (meaning.term.is_atom()) return lay_out_atom(meaning.term);

  const Position own = source_.place_of(id).position;
  const StepId step = lay_out_node(node, own ? own : at);
  if (!meaning.is_fixed && !meaning.term.type().holds_function()) {
    available_[id] = step;
    made_available_.push_back(id);
  }
  return step;
}

TermWriter::StepId TermWriter::lay_out_atom(Term atom) {
  if (!atom.is(Kind::Variable)) return push({.model = atom});
  const auto bound = in_scope_.find(atom);
  has_failed_ = has_failed_ || bound == in_scope_.end();
  return has_failed_ ? no_step : push({.model = bound->second});
}

TermWriter::StepId TermWriter::lay_out_node(const Node& node, Position at) {
  const Meaning& meaning = source_.vocabulary[node.op];
  const Term model = meaning.term;
  Step step{.model = model, .position = at};
  for (const Term binder : model.binders()) step.binders.push_back(terms_.fresh(binder));

  selection_.for_each_operand(node, meaning.arity(), [&](ClassId operand) {
    if (step.operands.size() < model.strict_count()) {
      step.operands.push_back(lay_out(operand, at));
      return;
    }
    const std::size_t region = step.regions.size();
    bind(bound_in(model, region, model.binders()), bound_in(model, region, step.binders));
    const auto [result, block] = lay_out_region(operand, meaning.regions[region], at);
    unbind(bound_in(model, region, model.binders()));
    step.operands.push_back(result);
    step.regions.push_back(block);
  });
  epoch_ += updates(model) ? 1 : 0;
  return push(std::move(step));
}

// A variable that was bound again inside its own scope would change the meaning of available classes.
void TermWriter::bind(Slice<Term> old, Slice<Term> fresh) {
  for (std::size_t i = 0; i < old.size(); ++i) {
    if (!in_scope_.emplace(old[i], fresh[i]).second) has_failed_ = true;
  }
}

void TermWriter::unbind(Slice<Term> old) {
  for (const Term variable : old) in_scope_.erase(variable);
}

TermWriter::StepId TermWriter::push(Step step) {
  step.block = block_;
  step.epoch = epoch_;
  steps_.push_back(std::move(step));
  has_failed_ = has_failed_ || steps_.size() > most_steps_;
  return static_cast<StepId>(steps_.size() - 1);
}

void TermWriter::count_uses(StepId result) {
  steps_[result].uses = 1;
  for (const Step& user : std::views::reverse(steps_)) {
    if (user.uses == 0) continue;
    const std::size_t strict = user.operands.size() - user.regions.size();
    const std::uint32_t epoch = user.epoch - (updates(user.model) ? 1 : 0);
    for (std::size_t i = 0; i < user.operands.size(); ++i) {
      Step& used = steps_[user.operands[i]];
      const bool is_near = i < strict ? used.block == user.block && used.epoch == epoch
                                      : used.block == user.regions[i - strict];
      ++used.uses;
      used.is_used_from_afar = used.is_used_from_afar || !is_near;
    }
  }
}

void TermWriter::build(Step& step) {
  Terms operands;
  for (const StepId operand : step.operands) operands.push_back(steps_[operand].term);
  const std::size_t strict = operands.size() - step.regions.size();
  for (std::size_t i = strict; i < operands.size(); ++i) {
    operands[i] = with_lets(step.regions[i - strict], operands[i]);
  }
  step.term = terms_.rebuild_at(step.model, operands, step.binders, step.position);

  const bool can_bind = !step.term.is_atom() && step.term.is_pure() && !step.term.type().holds_function();
  const bool is_free = is_trivial(step.term) && is_constant(step.term);
  const bool is_shared = (step.uses > 1 || step.is_used_from_afar) && !is_free;
  if (!can_bind || !(is_shared || step.name)) return;
  static const Symbol shared_name("t");
  const Term variable =
      terms_.variable_for(step.term, step.name ? step.name : shared_name, {}, step.position);
  blocks_[step.block].lets.emplace_back(variable, std::exchange(step.term, variable));
}

Term TermWriter::with_lets(BlockId block, Term body) {
  for (const auto& [variable, value] : std::views::reverse(blocks_[block].lets)) {
    body = terms_.let(variable, value, body, value.position());
  }
  return body;
}

}  // namespace rewrite::egraph
