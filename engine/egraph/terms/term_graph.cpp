#include "egraph/terms/term_graph.hpp"

#include <algorithm>

#include "eval/format.hpp"
#include "front/program.hpp"
#include "support/assign.hpp"

namespace rewrite::egraph {
namespace {

bool is_fixed(Term term) { return has_any(term.traits() | term.latent(), impure_traits); }

}  // namespace

TermGraph::TermGraph(Program& source, const CostModel& costs)
    : Encoder(vocabulary), program(source), vocabulary(source.graph, costs) {}

Region TermGraph::add_definition(Term lambda) {
  input_size_ += lambda.size();
  const std::size_t first_member = graph.members().size();
  const ClassId result = encode(lambda.body());
  count_users(first_member);
  return {result, std::exchange(anchors_, {})};
}

ClassId TermGraph::add_constant(const Value& value, Type type) {
  if (type.kind() <= TypeKind::String) return graph.add(Node{vocabulary.literal(type, value.integer())});
  const std::optional<Term> term = to_term(program, value, type);
  const ClassId id = term ? encode(*term) : no_class;
  anchors_.clear();
  return id;
}

ClassId TermGraph::level(Level level) {
  while (leaves_.size() < level) {
    const auto next = static_cast<Level>(leaves_.size() + 1);
    leaves_.push_back(graph.add(Node{vocabulary.level(next)}));
    leaf_levels_[leaves_.back()] = next;
  }
  return leaves_[level - 1];
}

TermGraph::Id TermGraph::add(Operator op, Slice<Id> operands) {
  latest_ = pack(op, operands, [&](const Node& pair) { return graph.add(pair); });
  const ClassId id = graph.add(latest_);
  levels_.resize(std::max(levels_.size(), graph.id_count()));
  const Meaning& meaning = vocabulary[op];
  Level highest = meaning.is(Kind::Variable) ? meaning.number : 0;
  if (meaning.has_level()) {
    highest = level_at(operands[0]) - (meaning.role == Meaning::Role::Binder ? 1 : 0);
  } else {
    for (const Id operand : operands) highest = std::max(highest, levels_[operand]);
  }
  levels_[id] = highest;
  return id;
}

TermGraph::Id TermGraph::level_above(Slice<Id> free) {
  Level highest = 0;
  for (const Id id : free) highest = std::max(highest, levels_[id]);
  return level(highest + 1);
}

void TermGraph::add_free(VariableId variable, Ids& free) {
  if (const auto named = named_variables_.find(variable); named != named_variables_.end())
    free.push_back(named->second);
}

TermGraph::Id TermGraph::node(Term term, Type type) {
  if (term.is_atom()) return Encoder::node(term, type);
  const std::size_t first_region = regions_.size();
  const std::size_t first_anchor = anchors_.size();
  const Id id = is_fixed(term) ? fixed_node(term, type) : pure_node(term, type);
  if (id >= places_.size()) {
    places_.resize(id + 1);
    places_[id] = {term.position(), around_};
  }
  bring_functions_forward(term, first_anchor);
  Anchor& anchor = anchors_.emplace_back(Anchor{id, latest_, term});
  std::move(regions_.begin() + static_cast<std::ptrdiff_t>(first_region), regions_.end(),
            std::back_inserter(anchor.regions));
  regions_.resize(first_region);
  return id;
}

TermGraph::Id TermGraph::pure_node(Term term, Type type) {
  if (!term.is(Kind::Lambda) && !term.is(Kind::Loop) && !term.is(Kind::Join))
    return Encoder::node(term, type);
  WrittenBinder& binder = binders_.emplace_back(WrittenBinder{term, 0, around_});
  const Assign inside(around_, &binder);
  const Id id = Encoder::node(term, type);
  binder.level = level_at(latest_.first);
  return id;
}

TermGraph::Id TermGraph::fixed_node(Term term, Type type) {
  const Operator op = vocabulary.fixed(term, type, depth_);
  Ids operands = strict_operands(term);
  const Assign inside(depth_, depth_inside(term, depth_));
  if (vocabulary[op].role == Meaning::Role::Sequence) {
    define(term, operands[0]);
  } else {
    for (const Term binder : term.binders())
      named_variables_[binder.id()] = add(vocabulary.named_variable(binder, depth_), {});
  }
  for (const Term each : term.operands().subspan(term.strict_count()))
    operands.push_back(region(each, term.is(Kind::Lambda) ? Type() : type));
  return add(op, operands);
}

// A `lam` is written out with the call that takes it, so its anchor must be the last of its class before
// that.
void TermGraph::bring_functions_forward(Term term, std::size_t first_anchor) {
  for (const Term operand : term.operands().first(term.strict_count())) {
    if (!operand.is(Kind::Lambda) || anchors_.back().written == operand) continue;
    const auto own =
        std::find_if(anchors_.begin() + static_cast<std::ptrdiff_t>(first_anchor), anchors_.end(),
                     [&](const Anchor& each) { return each.written == operand; });
    Anchor moved = std::exchange(*own, {});
    anchors_.push_back(std::move(moved));
  }
}

TermGraph::Id TermGraph::region(Term term, Type context) {
  Anchors outer = std::exchange(anchors_, {});
  const Id result = encode(term, context);
  regions_.push_back(std::exchange(anchors_, std::move(outer)));
  return result;
}

void TermGraph::named(Term let, Id value) {
  const bool is_latest = !anchors_.empty() && anchors_.back().id == value && !anchors_.back().let;
  (is_latest ? anchors_.back() : anchors_.emplace_back(Anchor{value})).let = let;
}

// Sharing between definitions saves nothing, so a class keeps its count from the one that added it.
void TermGraph::count_users(std::size_t first_member) {
  const std::size_t first_id = users_.size();
  users_.resize(graph.id_count());
  for (const Member& member : graph.members().subspan(first_member)) {
    for (const ClassId operand : member.node.operands()) {
      if (operand >= first_id) ++users_[operand];
    }
  }
}

std::vector<std::uint32_t> TermGraph::input_users() const {
  std::vector<std::uint32_t> users(users_.size());
  for (ClassId id = 0; id < users_.size(); ++id)
    users[graph.find(id)] = std::max(users[graph.find(id)], users_[id]);
  return users;
}

}  // namespace rewrite::egraph
