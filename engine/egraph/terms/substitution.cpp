#include "egraph/terms/substitution.hpp"

#include "support/stack.hpp"

namespace rewrite::egraph {

Substitution::Copy Substitution::apply(ClassId id, Slice<Replacement> replacements) {
  if (replacements.empty()) return kept(id);
  start(replacements);
  return copy(id, 0);
}

void Substitution::lower_levels(const Renamed& renamed) {
  for (std::size_t i = 0; i < tables_.members().size(); ++i) {
    const auto [node, owner, stamp] = tables_.members()[i];
    const Meaning& meaning = source_.vocabulary[node.op];
    if (meaning.role != Meaning::Role::Binder) continue;
    const Level level = source_.level_at(node.first);
    const VariableSet inside = tables_.free_in_operands(node);
    if (level == 1 ||
        inside.any_of([&](VariableId id) { return level_of(id) == level - 1 || level_of(id) > level; }))
      continue;
    start({});
    const Parts lower = copy_binder(node, inside, 0);
    if (!source_.graph.add_to(owner, lower.classes) || specimens_ == nullptr) continue;
    const Specimens::Id before =
        specimens_->add(owner, node.mapped([&](ClassId id) { return kept(id).specimen; }));
    renamed(before, specimens_->add(owner, lower.specimens));
  }
}

Substitution::Parts Substitution::node_of(Operator op, Copy first, Copy second, Copy third) {
  return {{op, first.id, second.id, third.id}, {op, first.specimen, second.specimen, third.specimen}};
}

Substitution::Copy Substitution::add(const Parts& parts) {
  const ClassId id = source_.graph.add(parts.classes);
  return {id, specimens_ != nullptr ? specimens_->add(id, parts.specimens) : Specimens::none};
}

Substitution::Copy Substitution::kept(ClassId id) {
  return {id,
          specimens_ != nullptr ? specimens_->behind(Tables::Column::Witness, id, tables_) : Specimens::none};
}

Substitution::Copy Substitution::leaf(Level level) {
  const ClassId id = source_.level(level);
  return {id, specimens_ != nullptr ? specimens_->add(id, {}) : Specimens::none};
}

void Substitution::start(Slice<Replacement> replacements) {
  replacements_ = replacements;
  frames_.resize(1);
  frame_numbers_.clear();
  // Clearing takes time for the table's capacity, and most copies are small.
  constexpr std::size_t most_kept = 256;
  copies_.size() > most_kept ? void(copies_ = {}) : copies_.clear();
}

Substitution::Copy Substitution::copy(ClassId id, std::uint32_t frame) {
  const VariableSet free = tables_.free(id);
  if (!free.any_of([&](VariableId each) { return reach_of(each, frame).has_value(); })) return kept(id);
  if (const auto known = copies_.find({id, frame}); known != copies_.end()) return known->second;
  check_stack();

  const Node node = tables_.witness(id).node;
  const Meaning& meaning = source_.vocabulary[node.op];
  if (meaning.role == Meaning::Role::Variable) {
    const Level level = source_.level_at(node.first);
    if (const Frame* binder = binder_of(level, frame)) return add(node_of(node.op, leaf(binder->to), {}, {}));
    const auto found = std::ranges::find_if(replacements_, [&](const Replacement& each) {
      return each.level == level && each.position == meaning.number && each.type == meaning.type;
    });
    if (found == replacements_.end()) return kept(id);
    return {found->value,
            specimens_ != nullptr ? specimens_->in_slot(found->value, found->slot) : Specimens::none};
  }
  if (meaning.role == Meaning::Role::Binder)
    return copies_[{id, frame}] = add(copy_binder(node, free, frame));
  const auto [first, second, third] =
      std::array{copy(node.first, frame), copy(node.second, frame), copy(node.third, frame)};
  return copies_[{id, frame}] = add(node_of(node.op, first, second, third));
}

// The initial values of a loop use no variable of its level, so they can go under the same frame as its body.
Substitution::Parts Substitution::copy_binder(const Node& node, VariableSet free, std::uint32_t frame) {
  const Level from = source_.level_at(node.first);
  Level to = 1;
  free.any_of([&](VariableId id) {
    if (level_of(id) != from) to = std::max(to, reach_of(id, frame).value_or(level_of(id)) + 1);
    return false;
  });
  const auto [entry, is_new] = frame_numbers_.try_emplace({frame, from, to}, frames_.size());
  const std::uint32_t inside = entry->second;
  if (is_new) frames_.push_back({frame, from, to});
  const auto [level, second, third] =
      std::array{leaf(to), copy(node.second, inside), copy(node.third, inside)};
  return node_of(node.op, level, second, third);
}

const Substitution::Frame* Substitution::binder_of(Level level, std::uint32_t frame) const {
  while (frame != 0 && frames_[frame].from != level) frame = frames_[frame].outer;
  return frame != 0 ? &frames_[frame] : nullptr;
}

std::optional<Level> Substitution::reach_of(VariableId variable, std::uint32_t frame) const {
  if (offset_of(variable) == named_offset) return std::nullopt;
  if (const Frame* binder = binder_of(level_of(variable), frame))
    return binder->to != binder->from ? std::optional(binder->to) : std::nullopt;
  std::optional<Level> reach;
  for (const Replacement& each : replacements_) {
    if (id_of(each.level, offset_of(each.type, each.position)) != variable) continue;
    // An id that is shared may also stand for a variable that stays.
    const Level staying = offset_of(variable) >= last_offset ? each.level : 0;
    reach = std::max({reach.value_or(0), each.reach, staying});
  }
  return reach;
}

}  // namespace rewrite::egraph
