#include "directed/budget.hpp"

#include <algorithm>

namespace rewrite {
namespace {

constexpr std::int64_t steps_per_node = 50;
constexpr std::int64_t nodes_per_step = 40;
constexpr std::int64_t nodes_per_visit = 10;
constexpr std::int64_t highest_limit = std::int64_t{1} << 48U;
constexpr std::size_t remembered_steps = 256;

}  // namespace

Budget::Budget(const Program& program, Term lambda, const Function* function)
    : graph_(program.graph),
      function_(function),
      position_(function != nullptr ? function->declaration->position : lambda.position()),
      most_steps_(std::min(program.limits.rewrite_steps, highest_limit) + steps_per_node * lambda.size()),
      most_nodes_(graph_.size() + nodes_per_step * most_steps_) {}

void Budget::spend(const Rule& rule, Term rewritten) {
  if (latest_.size() < remembered_steps) {
    latest_.emplace_back(&rule, rewritten);
  } else {
    latest_[static_cast<std::size_t>(steps_) % remembered_steps] = {&rule, rewritten};
  }
  if (++steps_ > most_steps_ || graph_.size() > most_nodes_) give_up();
}

void Budget::spend_on_walk(Term lambda) { most_nodes_ -= nodes_per_visit * lambda.size(); }

void Budget::give_up() const {
  // The largest of the terms that keep changing is the cause, such as a loop that is unrolled for ever.
  Term cause;
  std::vector<const Rule*> rules;
  for (const auto& [rule, term] : latest_) {
    rules.push_back(rule);
    if (term.position() && (!cause || term.size() > cause.size())) cause = term;
  }
  // The library's rules stop among themselves, so the user's are named first.
  std::ranges::sort(
      rules, {}, [](const Rule* rule) { return std::pair(rule->origin == Origin::Library, rule->position); });
  rules.erase(std::ranges::unique(rules).begin(), rules.end());

  std::string names;
  std::vector<Note> notes;
  for (const Rule* rule : rules) {
    names += fmt::format("{}\"{}\"", names.empty() ? "" : ", ", rule->name.text());
    if (rule->origin != Origin::Library)
      notes.push_back({rule->position, fmt::format("\"{}\" is here", rule->name.text())});
  }
  throw Error(
      cause ? cause.position() : position_,
      fmt::format(
          "rewriting {} did not stop after {} steps, with {} still firing; --max-steps raises the limit",
          function_ != nullptr ? fmt::format("`{}`", function_->name.text()) : "this", steps_ - 1, names),
      std::move(notes));
}

}  // namespace rewrite
