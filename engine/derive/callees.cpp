#include "derive/callees.hpp"

#include <algorithm>

#include "derive/leaves.hpp"
#include "ir/substitute.hpp"
#include "support/stack.hpp"

namespace rewrite::derive {
namespace {

// In nodes, with what it inlines in turn. So a tower of defs that each call the next twice does not double
// for ever.
constexpr std::int64_t largest_inlined = 1500;

Term first_stream(Term term) {
  if (term.is(Kind::Stream)) return term;
  for (const Term operand : term.operands()) {
    if (const Term found = first_stream(operand)) return found;
  }
  return {};
}

}  // namespace

bool Callees::looks_into(const Function& function) {
  const bool may_matter =
      function.argument.holds_function() || (holds_float(function.argument) && holds_float(function.result));
  return function.body && may_matter && !table.entry(function);
}

bool Callees::is_outlined(const Function& function) {
  return function.recursive ||
         (!function.declaration->is_library() && !function.stage && inlined_size(function) > largest_inlined);
}

std::int64_t Callees::inlined_size(const Function& function) {
  if (const auto known = sizes_.find(&function); known != sizes_.end()) return known->second;
  check_stack();
  const std::int64_t size = inlined_size(function.body);
  return sizes_[&function] = size;
}

std::int64_t Callees::inlined_size(Term term) {
  std::int64_t size = 1;
  for (const Term operand : term.operands()) size += inlined_size(operand);
  if (!term.is(Kind::Call)) return size;
  const Function& callee = term.callee();
  const bool counts = callee.body && !callee.declaration->is_library() && !is_outlined(callee);
  return counts ? size + inlined_size(callee) : size;
}

void Callees::visit_reached(Term term, const std::function<void(Function&)>& visit) {
  Set<const Function*> seen;
  for (Terms pending{term}; !pending.empty();) {
    const std::vector<Function*> called = callees(pending.back());
    pending.pop_back();
    for (Function* function : called) {
      if (!seen.insert(function).second) continue;
      visit(*function);
      if (function->body && !table.entry(*function)) pending.push_back(function->meaning());
    }
  }
}

bool Callees::updates(Term term) {
  bool found = has_any(term.traits() | term.latent(), Traits::Updates);
  if (!found)
    visit_reached(
        term, [&](const Function& function) { found = found || function.primitive() == Primitive::Push; });
  return found;
}

Term Callees::prepared(Term lambda) {
  // Their calls give better derivatives than their meanings would.
  Set<Symbol> kept{Symbol("sumbuild"), Symbol("append"), Symbol("imax"), Symbol("$take")};
  visit_reached(lambda, [&](const Function& function) {
    if (function.body && (table.entry(function) || is_outlined(function))) kept.insert(function.name);
  });
  return prepare_(copy(graph_, lambda), kept, is_exact);
}

Term Callees::lowered(Term term) {
  Set<Symbol> kept;
  Set<const Function*> staged;
  for (Terms pending{term}; !pending.empty();) {
    const std::vector<Function*> called = callees(pending.back());
    pending.pop_back();
    for (const Function* function : called) {
      if (!function->stage) kept.insert(function->name);
      if (function->stage && staged.insert(function).second) pending.push_back(function->stage);
    }
  }
  const Term result = prepare_(graph_.lambda({}, copy(graph_, term)), kept, true).body();
  if (const Term stream = first_stream(result))
    fail(stream.position(), "cannot differentiate this stream, since no rule made a loop of it");
  return result;
}

}  // namespace rewrite::derive
