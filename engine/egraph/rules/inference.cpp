#include "egraph/rules/inference.hpp"

#include <numeric>
#include <queue>

#include "front/facts.hpp"
#include "front/program.hpp"

namespace rewrite::egraph {
namespace {

// A search among the new nodes may carry a change only one level up through the old ones.
constexpr int most_partial_searches = 3;
// A pattern of several levels can have far more matches than there are nodes.
constexpr std::size_t most_sites_per_node = 16;
constexpr Slot body_slot = Query::root + 1;

// Round a cycle a fact can improve for ever. A small e-graph can afford to follow it further.
std::size_t most_improvements(const EGraph& graph) {
  return std::clamp<std::size_t>(32'768 / graph.id_count(), 16, 1024);
}

}  // namespace

bool Inference::is_wanted(const Probe& probe) const {
  const Type subject = probe.shape.holes[Query::root].variable.type();
  return probe.type == workshop_.source.program.facts().value_type(probe.compiled.rule->fact, subject);
}

void Inference::update() {
  EGraph& graph = workshop_.source.graph;
  reset_table(progress_);
  changed_ = workshop_.tables.facts.follow_merges();
  for (int round = 0; round == 0 || !changed_.empty(); ++round) {
    if (!changed_.empty()) {
      graph.rebuild();  // only for a later stamp
      workshop_.tables.restamp(std::exchange(changed_, {}));
    }
    const bool all = round >= most_partial_searches;
    const Stamp since = std::exchange(unseen_, graph.now());
    find_lets(all ? 0 : since);
    search(all);
    settle();
  }
}

void Inference::find_lets(Stamp since) {
  const TermGraph& source = workshop_.source;
  for (const auto& [node, owner, stamp] : source.graph.members()) {
    const Term term = stamp >= since ? source.vocabulary[node.op].term : Term();
    if (!term || (!term.is(Kind::Let) && !term.is(Kind::Unpack))) continue;
    sites_.push_back({nullptr, owner, cells_.size()});
    cells_.insert(cells_.end(), {no_class, owner, node.second});
  }
}

void Inference::matched(const Probe& probe, Slots slots) {
  const Slot count = probe.shape.query.slots;
  while (identity_.size() < count) identity_.push_back(static_cast<std::uint32_t>(identity_.size()));
  sites_.push_back({&probe, slots[Query::root], cells_.size()});
  for (Slot slot = 0; slot < count; ++slot) cells_.push_back(slots[slot]);
  if (sites_.size() > most_sites_per_node * workshop_.source.graph.id_count()) settle();
}

template <class Visit>
void Inference::for_each_fact(const Site& site, const Visit& visit) {
  for (const Formula& condition : site.probe->guard)
    calculator_.for_each_fact(condition, slots_of(site), visit);
  calculator_.for_each_fact(site.probe->value, slots_of(site), visit);
}

std::vector<Inference::Reader> Inference::readers() {
  std::vector<Reader> all;
  for (std::size_t index = 0; index < sites_.size(); ++index) {
    const Site& site = sites_[index];
    if (site.probe == nullptr) {
      all.emplace_back(slots_of(site)[body_slot], index);
    } else {
      for_each_fact(site, [&](const Formula& /*read*/, ClassId id) { all.emplace_back(id, index); });
    }
  }
  std::ranges::sort(all);
  return all;
}

// Operands mostly have the lower ids, so the sites run in sweeps from the lowest up.
void Inference::settle() {
  std::ranges::stable_sort(sites_, {}, &Site::root);
  const std::vector<Reader> all_readers = readers();
  std::vector<bool> is_due(sites_.size(), true);
  std::vector<std::size_t> next(sites_.size());
  std::iota(next.begin(), next.end(), 0);
  while (!next.empty()) {
    ++sweep_;
    std::priority_queue due(std::greater<>{}, std::exchange(next, {}));
    while (!due.empty()) {
      const std::size_t index = due.top();
      due.pop();
      is_due[index] = false;
      if (!run(sites_[index])) continue;
      changed_.push_back(sites_[index].root);
      for (const auto& [id, reader] :
           std::ranges::equal_range(all_readers, sites_[index].root, {}, &Reader::first)) {
        if (!is_due[reader]) reader > index ? due.push(reader) : next.push_back(reader);
        is_due[reader] = true;
      }
    }
  }
  sites_.clear();
  cells_.clear();
}

// Returns whether a fact of its root improved.
bool Inference::run(const Site& site) {
  if (site.probe != nullptr) {
    std::optional<Value> value = value_at(*site.probe, slots_of(site));
    if (!value) return false;
    const Specimens::Id specimen =
        workshop_.ledger != nullptr ? specimen_of(site, Query::root) : Specimens::none;
    return improve(site.root, site.probe->shape.holes[Query::root].variable.type(),
                   {std::move(*value), site.probe->compiled.rule, specimen});
  }
  const ClassId body = slots_of(site)[body_slot];
  const FactTable& facts = workshop_.tables.facts;
  bool has_improved = false;
  for (Found& found : Findings(facts[body]).all) {
    if (workshop_.ledger != nullptr) found.specimen = workshop_.ledger->specimens.add(site.root, {});
    has_improved |= improve(site.root, facts.type_of(body), found);
  }
  return has_improved;
}

// The pattern, with a term for each of its variables of which what the site has read is true.
Specimens::Id Inference::specimen_of(const Site& site, Slot slot) {
  if (slot == no_class) return Specimens::none;
  Specimens& specimens = workshop_.ledger->specimens;
  const Probe& probe = *site.probe;
  const ClassId id = slots_of(site)[slot];
  const auto atom = std::ranges::find(probe.shape.query.atoms, slot, &Query::Atom::owner);
  const bool is_variable = atom == probe.shape.query.atoms.end();
  const Found* read = nullptr;
  for_each_fact(site, [&](const Formula& formula, ClassId subject) {
    const bool counts = read == nullptr && subject == id && (is_variable || slot == Query::root);
    if (counts) read = workshop_.tables.facts[id].find(formula.fact);
  });
  if (read != nullptr) return read->specimen;
  if (is_variable) return specimens.behind(Tables::Column::Value, id, workshop_.tables);
  return specimens.add(id, atom->node.mapped([&](Slot operand) { return specimen_of(site, operand); }));
}

bool Inference::improve(ClassId id, Type type, const Found& found) {
  FactTable& facts = workshop_.tables.facts;
  if (facts[id].find(found.by->fact) == nullptr) return facts.add(id, type, found);
  const auto earlier = progress_.find({id, found.by->fact});
  const bool is_spent =
      earlier != progress_.end() && earlier->second.count >= most_improvements(workshop_.source.graph);
  if (is_spent || !facts.add(id, type, found)) return false;
  Progress& progress = progress_[{id, found.by->fact}];
  if (std::exchange(progress.sweep, sweep_) != sweep_) ++progress.count;
  return true;
}

}  // namespace rewrite::egraph
