#include "egraph/term_graph.hpp"

#include <utility>

#include "egraph/traps.hpp"
#include "ir/function.hpp"

namespace rewrite::egraph {
namespace {

// The hash of a binder says little about its body, so many different terms may share one.
constexpr std::size_t most_renamings_per_hash = 16;

bool has_regions(Term term) { return term.strict_count() < term.operands().size(); }
// Whether a let could name it, and the name could stand for it anywhere.
bool is_plain_value(Term term) { return term.is_pure() && !term.type().holds_function(); }

bool may_be_renaming(Term term) {
  return has_regions(term) && term.is_pure() && !has_any(term.latent(), impure_traits) &&
         term.size() <= largest_walked_term;
}

}  // namespace

Region TermGraph::add_definition(Term lambda) {
  is_result_ = false;
  has_traps_ = has_traps_ || may_trap(lambda);
  const std::size_t first_member = graph.members().size();
  Region body = add_region(lambda.body(), 0);
  count_users(first_member);
  return body;
}

ClassId TermGraph::add_result(Term term, Place place) {
  is_result_ = true;
  has_traps_ = has_traps_ || may_trap(term);
  return add_region(term, place.depth).result;
}

void TermGraph::remember(Term term, ClassId id) {
  if (known_.emplace(term, id).second) remember_renamings(term, id);
}

Region TermGraph::add_region(Term term, Depth depth) {
  Anchors outer = std::exchange(anchors_, {});
  const ClassId result = add(term, depth);
  return {result, std::exchange(anchors_, std::move(outer))};
}

ClassId TermGraph::add(Term term, Depth depth) {
  if (is_result_ || term.is(Kind::Variable)) {
    if (const auto known = known_.find(term); known != known_.end()) return graph.find(known->second);
  }
  if (term.is_atom()) return graph.add(Node{vocabulary.shared(term)});
  if (term.is(Kind::Let) && is_plain_value(term[0])) return add_let(term, depth);

  ClassId id = find_renaming(term);
  if (id == no_class) {
    id = add_node(term, depth);
    remember_renamings(term, id);
  }
  if (id >= places_.size()) {
    places_.resize(id + 1);
    places_[id] = {term.position(), depth};
  }
  if (is_plain_value(term)) anchors_.push_back({id, term.position()});
  return id;
}

ClassId TermGraph::add_let(Term let, Depth depth) {
  for (; let.is(Kind::Let) && is_plain_value(let[0]); let = let.body()) {
    const Term variable = let.binders()[0];
    const ClassId value = add(let[0], depth);
    known_[variable] = value;
    if (anchors_.empty() || anchors_.back().id != value) anchors_.push_back({value, let[0].position()});
    anchors_.back().name = variable.name();
  }
  return add(let, depth);
}

ClassId TermGraph::add_node(Term term, Depth depth) {
  SmallVector<ClassId> operands;
  for (const Term operand : term.operands().first(term.strict_count()))
    operands.push_back(add(operand, depth));
  if (!has_regions(term) && term.is_pure()) return add_shared(term, operands);

  const Depth inside = depth_inside(term, depth);
  for (const Term binder : term.binders()) vocabulary.shared(binder, inside);
  std::vector<Anchors> regions;
  for (const Term operand : term.operands().subspan(term.strict_count())) {
    Region region = add_region(operand, inside);
    operands.push_back(region.result);
    regions.push_back(std::move(region.anchors));
  }
  return graph.add(vocabulary.unique(term, std::move(regions), depth), operands);
}

// `(f t)` is added as `(f a b)` where t is known to be `(tuple a b)`, as the Graph would have written it.
ClassId TermGraph::add_shared(Term term, Slice<ClassId> operands) {
  if (term.is(Kind::Call) && operands.size() == 1 && !term.callee().declaration->variadic) {
    if (const auto tuple = tuples_.find(operands[0]); tuple != tuples_.end()) {
      const Term spread = terms_.call(term.callee(), {tuple->second.term}, term.position());
      return graph.add(vocabulary.shared(spread), tuple->second.components);
    }
  }
  const ClassId id = graph.add(vocabulary.shared(term), operands);
  if (term.is(Kind::Tuple) && operands.size() != 1) {
    tuples_.try_emplace(id, Tuple{term, {operands.begin(), operands.end()}});
  }
  return id;
}

// Without this, an equivalence that makes a binder would go on making fresh ones. Where the input says
// the same thing twice, each keeps its own node if it may trap, for the sake of its positions.
ClassId TermGraph::find_renaming(Term term) const {
  if (!may_be_renaming(term) || (!is_result_ && may_trap(term))) return no_class;
  const auto bucket = renamings_.find(term.structural_hash());
  if (bucket == renamings_.end()) return no_class;
  for (const Known& known : bucket->second) {
    if (equal(known.term, term)) return graph.find(known.id);
  }
  return no_class;
}

void TermGraph::remember_renamings(Term term, ClassId id) {
  if (!may_be_renaming(term)) return;
  auto& bucket = renamings_[term.structural_hash()];
  if (bucket.size() == most_renamings_per_hash) bucket.erase(bucket.begin());
  bucket.push_back({term, id});
}

// Sharing between definitions saves nothing, so a class keeps its count from the one that added it.
void TermGraph::count_users(std::size_t first_member) {
  const std::size_t first_id = users_.size();
  users_.resize(graph.id_count());
  for (const Member& member : graph.members().subspan(first_member)) {
    for (const ClassId operand : {member.node.first, member.node.second}) {
      if (operand >= first_id) ++users_[operand];
    }
  }
}

std::vector<std::uint32_t> TermGraph::input_users() const {
  std::vector<std::uint32_t> users(users_.size());
  for (ClassId id = 0; id < users_.size(); ++id) {
    users[graph.find(id)] = std::max(users[graph.find(id)], users_[id]);
  }
  return users;
}

}  // namespace rewrite::egraph
