#include "directed/applier.hpp"

#include <algorithm>
#include <ranges>

#include "front/program.hpp"
#include "ir/asserts.hpp"
#include "ir/substitute.hpp"
#include "support/assign.hpp"

namespace rewrite {
namespace {

using Sort = Pattern::Sort;
using Cause = Miss::Cause;

// Where the root may jump it is in tail position, so the result may always jump.
bool may_replace(Term result, Term root) {
  return result.type() == root.type() || (result.type().is(TypeKind::Never) && root.jumps());
}

}  // namespace

Applier::Applier(Program& program, const RewriteContext& context)
    : premises(program.graph, scope),
      program_(program),
      graph_(program.graph),
      context_(context),
      matcher_(program, scope, [this](const Condition& condition) { return holds(condition); }),
      match_(matcher_.match),
      expander_(*this),
      recursion_(context.function) {}

std::optional<Firing> Applier::attempt(const CompiledRule& rule, Term term, bool may_defer) {
  for (bool matched = matcher_.first(rule, term); matched; matched = matcher_.next()) {
    if (auto firing = fire(may_defer)) return firing;
  }
  return std::nullopt;
}

std::optional<Miss> Applier::explain(const CompiledRule& rule, Term term) {
  const Assign explaining(matcher_.explains, true);
  return attempt(rule, term) ? std::nullopt : std::optional(matcher_.miss);
}

void Applier::commit(const Firing& firing) {
  auto names = firing.names;
  std::ranges::stable_sort(names, std::greater(), [](const Firing::Name& name) { return name.part.size(); });
  for (const auto& [owner, part, variable] : names) scope.name(graph_, owner, part, variable);
}

bool Applier::missed(Cause cause, const std::function<std::string()>& detail) {
  if (matcher_.explains)
    matcher_.miss = {cause, Miss::whole_pattern, {}, match_.root, detail(), std::exchange(reads_, {})};
  return false;
}

std::optional<Firing> Applier::fire(bool may_defer) {
  const std::vector<Trail::Peeled>& peeled = matcher_.trail.peeled;
  firing_ = {};
  once_only_.clear();
  const std::vector<Terms> checks = bind_checked();
  if (!may_defer || !checks.empty() || !defer_substitution()) firing_.result = build_right_side();
  Term& result = firing_.result;
  if (!result) return std::nullopt;
  if (match_.rule->rule->apart && !firing_.names.empty()) {
    missed(Cause::Dependence, [] { return "it would take work out of another let"; });
    return std::nullopt;
  }
  if (Terms traps(matcher_.trail.traps.begin(), matcher_.trail.traps.end()); !traps.empty())
    result = with_own_positions(result, traps);

  for (const auto& [variable, value] : std::views::reverse(once_only_))
    result = graph_.let(variable, value, result, value.position());
  for (std::size_t i = peeled.size() + 1; i-- > 0;) {
    if (i < peeled.size() && peeled[i].floats) result = peeled[i].around(graph_, result);
    if (i < checks.size()) result = graph_.after(checks[i], result);
  }
  const Term root = match_.root;
  if (!may_replace(result, root)) {
    missed(Cause::Type, [&] {
      return fmt::format("the right side would be {}, not {}", to_string(result.type()),
                         to_string(root.type()));
    });
    return std::nullopt;
  }
  if (equal(result, root) && !match_.rule->rule->saturates) {
    missed(Cause::Shape, [] { return "it would change nothing"; });
    return std::nullopt;
  }
  return std::move(firing_);
}

// An operand that must run is bound ahead of the result if the right side drops it or might skip it, or if a
// later assert goes there. Gives the lets that go ahead of each of Match::peeled, and of the result.
std::vector<Terms> Applier::bind_checked() {
  const std::vector<Trail::Peeled>& peeled = matcher_.trail.peeled;
  const auto moves_ahead = [](const Trail::Peeled& each) { return each.floats && each.node.may_assert(); };
  const auto stays = [&](const Trail::Checked& each) {
    const SlotUse use = each.slot >= 0 ? match_.use(each.slot) : SlotUse();
    return use.certain && !use.repeated &&
           std::ranges::none_of(peeled | std::views::drop(each.peeled_before), moves_ahead);
  };
  Slice<Trail::Checked> bound = matcher_.trail.checked;
  while (!bound.empty() && stays(bound.back())) bound = bound.first(bound.size() - 1);

  std::vector<Terms> steps(bound.empty() ? 0 : peeled.size() + 1);
  for (const auto& [term, slot, element, peeled_before] : bound) {
    const Term rest = graph_.do_first(term, steps[std::min(peeled_before, peeled.size())], term.position());
    if (slot >= 0) match_.slot(slot).elements[element].term = rest;
  }
  return steps;
}

// What a right side builds is at the position of the root. But an assert or a trapping call that stands for
// one of `traps`, on the left side, is still that one. Each is taken from `traps` once it is found.
Term Applier::with_own_positions(Term term, Terms& traps) {
  if (traps.empty() || term.is_atom() || term.position() != match_.root.position()) return term;
  const auto is_like = [&](Term trap) {
    return trap.kind() == term.kind() && trap.primitive() == term.primitive();
  };
  const auto is_same = [&](Term trap) {
    return is_like(trap) && std::ranges::equal(trap.operands().first(trap.strict_count()),
                                               term.operands().first(term.strict_count()));
  };
  auto own = std::ranges::find_if(traps, is_same);
  if (own == traps.end() && !is_like(match_.root)) own = std::ranges::find_if(traps, is_like);
  const Position at = own != traps.end() && own->position() ? own->position() : term.position();
  if (own != traps.end()) traps.erase(own);

  Terms operands;
  for (const Term operand : term.operands()) operands.push_back(with_own_positions(operand, traps));
  return at != term.position() ? graph_.rebuild_at(term, operands, term.binders(), at)
                               : graph_.with_operands(term, operands);
}

// Of a right side `(b x)`. See Note [Delayed substitution].
bool Applier::defer_substitution() {
  const Template& right = match_.rule->right;
  const auto is_capture = [](const Template& part) { return part.sort == Template::Sort::Capture; };
  if (!right.is(Kind::Apply) || right.operands.size() != 2 ||
      !std::ranges::all_of(right.operands, is_capture) || !matcher_.trail.peeled.empty()) {
    return false;
  }
  const Captured& body = match_.slot(right.operands[0].index).elements[0];
  const Captured& value = match_.slot(right.operands[1].index).elements[0];
  if (body.holes.size() != 1 || body.owner || value.is_body() || value.is_function() || value.owner)
    return false;
  const Term hole = body.holes[0];
  if (hole.type() != value.term.type() || !can_substitute(body.term, hole, value.term)) return false;
  // Until it is done, a delayed substitution would hide from `$overwrites` which tensors the body uses.
  if (may_update(body.term, hole.type())) return false;
  firing_ = {.result = body.term, .variable = hole, .value = value.term};
  return true;
}

Term Applier::build_right_side() {
  try {
    const Term result = expander_.right_side();
    const Function* callee = recursion_.first_among(expander_.called);
    if (callee == nullptr) return result;
    missed(Cause::Recursion, [&] { return fmt::format("the right side calls `{}`", callee->name.text()); });
  } catch (const LimitError&) {
    throw;
  } catch (const Error& error) {
    missed(Cause::Type, [&] { return fmt::format("the right side cannot be built: {}", error.what()); });
  }
  return {};
}

// What stands in the right side for a captured term, so that its work is still done once.
Term Applier::prepare(const Captured& captured, int slot) {
  const Term term = captured.term;
  const bool stays_too = captured.owner || captured.is_seen;
  if (captured.is_body()) return stays_too && term.contains_binder() ? copy(graph_, term) : term;
  if (is_trivial(term)) return term;
  const Symbol name = match_.parameter(slot).name;
  const bool can_name = captured.strict && !term.type().holds_function() && !term.jumps();
  if (captured.owner && can_name) return name_in_owner(term, captured.owner, name);

  // The binders in these also stand in the let, or in the captures inside the named pattern.
  const Term own =
      (stays_too || captured.sort == Sort::As) && term.contains_binder() ? copy(graph_, term) : term;
  if (!can_name || !match_.use(slot).repeated) return own;
  return once_only_.emplace_back(graph_.variable_for(own, name), own).first;
}

Term Applier::name_in_owner(Term part, Term owner, Symbol name) {
  if (is_trivial(part)) return part;
  if (part == scope.find(owner)->value) return owner;
  if (part.is(Kind::Tuple)) {
    Terms components;
    for (const Term component : part.operands()) components.push_back(name_in_owner(component, owner, name));
    return graph_.tuple(components, part.position());
  }
  const auto known = std::ranges::find(firing_.names, part, &Firing::Name::part);
  if (known != firing_.names.end()) return known->variable;
  return firing_.names.emplace_back(Firing::Name{owner, part, graph_.variable_for(part, name)}).variable;
}

}  // namespace rewrite
