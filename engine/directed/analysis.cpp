#include "directed/analysis.hpp"

#include "eval/interpreter.hpp"
#include "eval/primitives.hpp"
#include "front/facts.hpp"
#include "front/program.hpp"
#include "support/stack.hpp"

namespace rewrite {
namespace {

// An infer may read a fact of a term that it makes up, whose infers make up another.
constexpr std::size_t most_open_terms = 3;
// The facts of one term may improve each other for ever.
constexpr int most_rounds = 32;

bool binds_value(Term term) { return term.is(Kind::Let) || term.is(Kind::Unpack); }

}  // namespace

Analysis::Analysis(Program& program, const RuleSet& rules, Observer* observer)
    : program_(program), index_(rules.infers()), observer_(observer), merger_(program) {
  while (appliers_.size() < most_open_terms)
    appliers_.emplace_back(program, RewriteContext()).analysis = this;
}

void Analysis::enter(Term binding) {
  const Term value = binds_value(binding) && binding[0].is_pure() ? binding[0] : Term();
  for (std::size_t i = 0; i < binding.binders().size(); ++i) {
    const bool is_part = value && binding.is(Kind::Unpack);
    bind(binding.binders()[i], !is_part                ? value
                               : value.is(Kind::Tuple) ? value[i]
                                                       : program_.graph.get(value, i));
  }
}

void Analysis::bind(Term variable, Term value) {
  if (const Scope::Definition* old = scope().find(variable)) {
    if (value && equal(old->value, value)) return;
    reset_table(known_);
    scope().forget(variable);
  }
  if (value) scope().enter(variable, {value});
}

void Analysis::forget() {
  reset_table(known_);
  reset_table(lacking_);
  scope() = {};
}

// The term that has the same value, and lends its facts. Null for any other.
Term Analysis::stands_for(Term term) const {
  if (binds_value(term)) return term.body();
  const Scope::Definition* definition = appliers_.front().scope.find(term);
  return definition != nullptr ? definition->value : Term();
}

void Analysis::cover(Term term) {
  if (known_.contains(term) || open_.size() == most_open_terms) return;
  check_stack();
  for (const Term operand : term.operands().first(term.strict_count())) cover(operand);
  enter(term);
  for (const Term region : term.operands().subspan(term.strict_count())) cover(region);
  if (const Term same = stands_for(term)) cover(same);
  infer(term);
}

[[gnu::noinline]] void Analysis::infer(Term term) {
  const Term same = stands_for(term);
  known_[term] = same ? Findings(known_[same]) : Findings();
  RuleIndex::Candidates infers;
  index_.candidates(term, false, scope(), infers);
  std::ranges::sort(infers);  // they are elements of one vector
  infers.erase(std::unique(infers.begin(), infers.end()), infers.end());

  open_.push_back({term});
  bool goes_on = true;
  for (int round = 0; round < most_rounds && goes_on; ++round) {
    bool has_improved = false;
    for (const CompiledRule* each : infers) {
      if (!same || is_node(without_names(each->left), term.kind())) has_improved |= run(*each, term);
    }
    goes_on = has_improved && open_.back().reads_itself;
  }
  open_.pop_back();
}

// Returns whether that improved the fact.
bool Analysis::run(const CompiledRule& infer, Term term) {
  const Rule& rule = *infer.rule;
  const Type type = program_.facts().value_type(rule.fact, term.type());
  if (!type) return false;
  open_.back().infer = &rule;
  const bool explains = observer_ != nullptr && observer_->explains(rule) && term.position();
  Applier& applier = appliers_[open_.size() - 1];
  const Terms values = applier.compute(infer, term, explains);
  if (explains && values.empty()) observer_->missed(rule, term, applier.miss());

  bool has_improved = false;
  for (const Term value : values) {
    if (value.type() != type) continue;
    if (explains) observer_->missed(rule, term, {.cause = Miss::Cause::Gives, .found = value});
    const Found found{
        value.is(Kind::Literal) ? eval::value_of_literal(value) : Interpreter(program_).evaluate(value),
        &rule};
    has_improved |= merger_.add(known_[term], found, term.type(), term.position());
  }
  return has_improved;
}

const Found* Analysis::find(Symbol fact, Term subject) {
  const bool is_itself = !open_.empty() && equal(subject, open_.back().term);
  if (is_itself) {
    subject = open_.back().term;
    open_.back().reads_itself = true;
  }
  cover(subject);
  const auto known = known_.find(subject);
  const Found* found = known != known_.end() ? known->second.find(fact) : nullptr;
  if (found == nullptr && observer_ != nullptr && !open_.empty() && !is_itself)
    lacking_.try_emplace({open_.back().term, open_.back().infer->fact}, subject, fact);
  return found;
}

FactRead Analysis::first_lacking(Symbol fact, Term subject) const {
  for (std::size_t steps = 0; steps <= lacking_.size(); ++steps) {
    while (const Term same = stands_for(subject)) subject = same;
    const auto cause = lacking_.find({subject, fact});
    if (cause == lacking_.end()) break;
    std::tie(subject, fact) = cause->second;
  }
  return {fact, subject};
}

}  // namespace rewrite
