#include "embed/classes.hpp"

#include <ranges>

#include "eval/format.hpp"
#include "front/facts.hpp"
#include "print/printer.hpp"

namespace rewrite::embed {

Classes::Classes(Worker& worker, const Importer& importer)
    : program_(worker.program()),
      importer_(importer),
      rules_(worker.saturation_rules()),
      usual_(worker.saturator().plan().steps[0].phase.saturation),
      options_(usual_),
      costs_(options_.costs),
      graph_(program_, costs_) {}

// An error in the middle of the e-graph's work leaves it half done.
template <class Work>
void Classes::or_else_break(const Work& work) {
  if (std::exchange(is_broken_, true)) fail({}, "an earlier error has left this e-graph of no use");
  work();
  is_broken_ = false;
}

template <class Work>
void Classes::change(const Work& work) {
  or_else_break([&] {
    // The tables must not see replacements as nodes. See Note [Traps].
    if (answers_ && answers_->extractor) graph_.graph.take_back(nodes_before_extraction_);
    answers_.reset();
    work();
  });
}

Classes::Answers& Classes::settle() {
  or_else_break([&] {
    if (answers_) return;
    runner().rebuild();
    reject_contradiction();
    answers_.emplace();
  });
  return *answers_;
}

// It is made late, since its back-off goes by the size of the input.
egraph::Runner& Classes::runner() {
  return runner_ ? *runner_ : runner_.emplace(graph_, rules_, options_, context_);
}

void Classes::reject_contradiction() {
  runner().workshop().tables.look_for_contradictions();
  const auto found = runner().contradiction();
  if (!found) return;
  constexpr std::size_t most_notes = 8;
  std::vector<Note> notes;
  for (const Rule* rule : runner().fired() | std::views::reverse | std::views::take(most_notes))
    notes.push_back({rule->position, fmt::format("\"{}\" has fired", rule->name.text())});
  throw Error({},
              fmt::format("{} has become equal to {}, so a merge or a rule is wrong", to_string(found->one),
                          to_string(found->other)),
              std::move(notes));
}

std::size_t Classes::add(Term term) {
  change([&] { added_.push_back({term, graph_.add_definition(importer_.closed(term))}); });
  return added_.size() - 1;
}

void Classes::merge(std::size_t one, std::size_t other) {
  const Term first = added_[one].term;
  const Term second = added_[other].term;
  if (first.type() != second.type())
    fail(second.position(), "cannot merge {} with {}", to_string(first.type()), to_string(second.type()));
  for (const Term term : {first, second}) {
    if (!term.is_pure()) fail(term.position(), "cannot merge a term that may have an effect");
    merged_variables_ = merged_variables_.merged(term.free_variables(), arena_);
  }
  change([&] { graph_.graph.merge(class_of(one), class_of(other)); });
}

SaturationReport Classes::run(std::optional<std::int64_t> iterations, std::optional<std::int64_t> nodes) {
  options_.iterations = iterations.value_or(usual_.iterations);
  options_.nodes = nodes.value_or(usual_.nodes);
  if (options_.iterations < 0 || options_.nodes < 0) fail({}, "the bounds of a run cannot be negative");
  SaturationReport report;
  change([&] {
    report = runner().grow();
    reject_contradiction();
    answers_.emplace();
  });
  return report;
}

bool Classes::equal(std::size_t one, std::size_t other) {
  settle();
  return class_of(one) == class_of(other);
}

Terms Classes::members(std::size_t term) {
  std::optional<egraph::ClassIndex>& index = settle().index;
  egraph::Workshop& workshop = runner().workshop();
  if (!index) index.emplace().build(workshop.tables.members(), graph_.graph.id_count());
  Terms terms;
  for (const egraph::ClassIndex::Entry& entry : index->entries(class_of(term))) {
    Terms operands;
    for (const egraph::ClassId operand : workshop.tables.operands_of(entry.node))
      operands.push_back(workshop.witnesses.of(operand));
    const Term member = workshop.witnesses.make(entry.node.op, operands, added_[term].term.position());
    // The class of 0 may hold `(sub i i)`, from under a binder.
    if (importer_.declares(member.free_variables()) && !graph_.graph.is_subsumed(entry.node))
      terms.push_back(member);
  }
  return terms;
}

Term Classes::fact(std::string_view name, std::size_t term) {
  const Term subject = added_[term].term;
  const Symbol fact(name);
  const Type type = program_.facts().value_type(fact, subject.type());
  if (!type) fail(subject.position(), "there is no fact `{}` of {}", name, to_string(subject.type()));
  settle();
  const Found* found = runner().workshop().tables.facts[class_of(term)].find(fact);
  return found != nullptr ? *to_term(program_, found->value, type) : Term();
}

Term Classes::cheapest(std::size_t term) {
  Answers& answers = settle();
  if (const auto known = answers.cheapest.find(term); known != answers.cheapest.end()) return known->second;
  or_else_break([&] {
    if (!answers.extractor) {
      nodes_before_extraction_ = graph_.graph.members().size();
      runner().finish();
      answers.extractor.emplace(graph_, costs_, options_.is_legal, options_.extraction_work);
    }
    const Term lambda = importer_.closed(added_[term].term, merged_variables_);
    answers.cheapest[term] = answers.extractor->cheapest(lambda, added_[term].region).body();
  });
  return answers.cheapest[term];
}

}  // namespace rewrite::embed
