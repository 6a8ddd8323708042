#include "match/rule_index.hpp"

#include <algorithm>

#include "rule/questions.hpp"
#include "support/hash.hpp"

namespace rewrite {
namespace {

using Sort = Pattern::Sort;

std::optional<Kind> kind_of(const Pattern& pattern) {
  const Pattern& inner = without_names(pattern);
  switch (inner.sort) {
    case Sort::Node: return inner.source.kind();
    case Sort::NamedCall: return Kind::Call;
    case Sort::Component: return Kind::Get;
    default: return std::nullopt;
  }
}

}  // namespace

std::uint64_t head_of(Term term) {
  const auto kind = static_cast<std::uint64_t>(term.kind());
  if (term.is(Kind::Call) || term.is(Kind::Stage)) return mix(kind, hash_value(term.callee().name));
  return term.is(Kind::Literal) ? term.structural_hash() : kind;
}

bool has_head(Term term, const Pattern& pattern) {
  const Pattern& inner = without_names(pattern);
  return inner.sort == Sort::Node ? head_of(term) == head_of(inner.source)
                                  : kind_of(inner).value_or(term.kind()) == term.kind();
}

bool may_pass(const OperandTest& test, Term term, const Scope& scope) {
  const auto passes = [&](Term operand) {
    return operand.type().holds_function() || ask(test.which, {operand}, {}) != 0 ||
           scope.resolve(operand).is(Kind::Literal);
  };
  if (test.arity == 1) return std::ranges::all_of(term.operands(), passes);
  return term.operands().size() != test.arity || passes(term[test.operand]);
}

void RuleIndex::add(const CompiledRule& rule) {
  const auto only = kind_of(rule.left);
  for (auto kind = Kind::Literal; kind < Kind::Repeat; kind = static_cast<Kind>(static_cast<int>(kind) + 1)) {
    if (only.value_or(kind) != kind) continue;
    Branch*& root = roots_[static_cast<std::size_t>(kind) * 2 + (rule.rule->early ? 1 : 0)];
    if (root == nullptr) root = &branches_.emplace_back();
    if (without_names(rule.left).sort == Sort::NamedCall) {
      on_any_call_.push_back(&rule);
      continue;
    }
    Path path;
    for (Branch* branch : descend({root}, rule.left, path)) branch->rules.push_back(&rule);
  }
}

// Follows, or makes, one test for each head in the pattern whose place is fixed.
RuleIndex::Branches RuleIndex::descend(Branches branches, const Pattern& pattern, Path& path) {
  const Pattern& node = without_names(pattern);
  const bool is_root = path.empty();
  if (node.sort == Sort::Component && is_root) {
    Path operand{{0, 1}};
    return descend(branches, node.operands[1], operand);
  }
  if (is_form(node, MetaOperator::Or) && !is_root && branches.size() == 1) {
    Branches all;
    for (const Pattern& each : node.operands) {
      const bool may_be_spread = kind_of(each) == Kind::Tuple;
      std::ranges::copy(may_be_spread ? branches : descend(branches, each, path), std::back_inserter(all));
    }
    return all;
  }
  if (node.sort != Sort::Node && node.sort != Sort::Component) return branches;

  const bool is_component = node.sort == Sort::Component;
  const std::uint64_t head = is_component ? static_cast<std::uint64_t>(Kind::Get) : head_of(node.source);
  if (!is_root || head != static_cast<std::uint64_t>(node.source.kind())) {
    for (Branch*& branch : branches) {
      auto test = std::ranges::find(branch->tests, path, &Branch::Test::path);
      if (test == branch->tests.end()) test = branch->tests.insert(test, {path, {}});
      Branch*& next = test->by_head[head];
      if (next == nullptr) next = &branches_.emplace_back();
      branch = next;
    }
  }
  if (is_component || node.source.is(Kind::Lambda) || node.source.is(Kind::Loop)) return branches;
  if (!is_root && (is_step(node.source) || node.source.is(Kind::Tuple))) return branches;

  const auto repeat = std::ranges::find(node.operands, Sort::Repeat, &Pattern::sort);
  const bool repeats = repeat != node.operands.end();
  if (repeats && node.source.is(Kind::Call)) return branches;  // a lone operand may be a tuple to spread
  const auto arity = static_cast<std::uint32_t>(repeats ? 0 : node.operands.size());
  for (std::uint32_t i = 0; i < repeat - node.operands.begin(); ++i) {
    // Except under a let, a tuple may be matched by operands that are spread out.
    if (kind_of(node.operands[i]) == Kind::Tuple && !node.source.is(Kind::Let)) continue;
    path.push_back({i, arity});
    branches = descend(branches, node.operands[i], path);
    path.pop_back();
  }
  return branches;
}

void RuleIndex::collect(const Branch& branch, Term term, const Scope& scope, Candidates& found) const {
  found.insert(found.end(), branch.rules.begin(), branch.rules.end());
  for (const Branch::Test& test : branch.tests) {
    Term inner = term;
    for (const Step step : test.path) {
      const std::size_t count = inner.operands().size();
      const bool lines_up = step.arity == 0 ? step.operand < count : step.arity == count;
      // Below a binder, the scope does not know the variables.
      const bool is_known =
          lines_up && (step.operand < inner.strict_count() || !inner[step.operand].is(Kind::Variable));
      inner = is_known ? scope.resolve(inner[step.operand]) : Term();
      // The matcher looks inside a let or an assert, so its own head says nothing.
      if (inner && is_step(inner)) inner = {};
      if (!inner) break;
    }
    if (!inner) {
      for (const auto& entry : test.by_head) collect(*entry.second, term, scope, found);
    } else if (const auto next = test.by_head.find(head_of(inner)); next != test.by_head.end()) {
      collect(*next->second, term, scope, found);
    }
  }
}

void RuleIndex::candidates(Term term, bool early, const Scope& scope, Candidates& found) const {
  if (const Branch* branch = root(term.kind(), early)) collect(*branch, term, scope, found);
}

}  // namespace rewrite
