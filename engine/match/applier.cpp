#include "match/applier.hpp"

#include <algorithm>
#include <ranges>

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
    : facts(program.graph, scope),
      program_(program),
      graph_(program.graph),
      context_(context),
      matcher_(program, scope, [this](int slot) { return conditions_hold(slot); }),
      match_(matcher_.match) {}

std::optional<Firing> Applier::attempt(const CompiledRule& rule, Term term, bool may_defer) {
  for (bool matched = matcher_.first(rule, term); matched; matched = matcher_.next()) {
    if (!conditions_hold(-1)) continue;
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
  constexpr int whole_pattern = 1000;
  if (matcher_.explains) matcher_.miss = {cause, whole_pattern, {}, match_.root, detail()};
  return false;
}

Elaborator::Setting Applier::setting() {
  return {Elaborator::Mode::Firing, match_.rule->rule->origin, match_.types, match_.root.position(), this};
}

std::optional<Firing> Applier::fire(bool may_defer) {
  firing_ = {};
  once_only_.clear();
  const std::vector<Terms> checks = bind_checked();
  if (!shortcut(may_defer && checks.empty())) firing_.result = build_right_side();
  Term& result = firing_.result;
  if (!result) return std::nullopt;
  if (Terms traps(match_.traps.begin(), match_.traps.end()); !traps.empty())
    result = with_own_positions(result, traps);

  for (const auto& [variable, value] : std::views::reverse(once_only_))
    result = graph_.let(variable, value, result, value.position());
  for (std::size_t i = match_.peeled.size() + 1; i-- > 0;) {
    if (i < match_.peeled.size() && match_.peeled[i].floats)
      result = wrap_like(graph_, match_.peeled[i], result);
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
  if (equal(result, root) && !match_.rule->rule->is_equivalence) {
    missed(Cause::Shape, [] { return "it would change nothing"; });
    return std::nullopt;
  }
  return std::move(firing_);
}

// An operand that must run is bound ahead of the result if the right side drops it or might skip it, or if a
// later assert goes there. Gives the lets that go ahead of each of Match::peeled, and of the result.
std::vector<Terms> Applier::bind_checked() {
  const auto moves_ahead = [](const Match::Peeled& each) { return each.floats && each.node.may_assert(); };
  const auto stays = [&](const Match::Checked& each) {
    const SlotUse use = each.slot >= 0 ? match_.rule->uses[static_cast<std::size_t>(each.slot)] : SlotUse();
    return use.certain && !use.repeated &&
           std::ranges::none_of(match_.peeled | std::views::drop(each.peeled_before), moves_ahead);
  };
  Slice<Match::Checked> bound = match_.checked;
  while (!bound.empty() && stays(bound.back())) bound = bound.first(bound.size() - 1);

  std::vector<Terms> steps(bound.empty() ? 0 : match_.peeled.size() + 1);
  for (const auto& [term, slot, element, peeled_before] : bound) {
    const Term rest =
        graph_.do_first(term, steps[std::min(peeled_before, match_.peeled.size())], term.position());
    if (slot >= 0) matcher_.match.slots[static_cast<std::size_t>(slot)].elements[element].term = rest;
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

// The commonest right sides, `x` and `(b x)`, need no elaboration.
bool Applier::shortcut(bool may_defer) {
  const Rule& rule = *match_.rule->rule;
  const Term right = match_.rule->right;
  const auto captured = [&](Term variable) {
    const int slot = slot_of(rule, variable);
    return slot >= 0 ? match_.slot(slot).elements.data() : nullptr;
  };
  if (const Captured* only = captured(right); only != nullptr && only->sort == Sort::Capture) {
    firing_.result = prepare(*only, slot_of(rule, right));
    return true;
  }
  if (!may_defer || !right.is(Kind::Apply) || right.operands().size() != 2 || !match_.peeled.empty())
    return false;
  const Captured* body = captured(right[0]);
  const Captured* value = captured(right[1]);
  if (body == nullptr || body->hole_count != 1 || body->owner) return false;
  if (value == nullptr || value->sort == Sort::Abstraction || value->sort == Sort::NamedCall || value->owner)
    return false;
  const Term hole = match_.holes(*body)[0];
  if (hole.type() != value->term.type() || !can_substitute(body->term, hole, value->term)) return false;
  // Until it is done, a delayed substitution would hide from `$overwrites` which tensors the body uses.
  if (may_update(body->term, hole.type())) return false;
  firing_ = {.result = body->term, .variable = hole, .value = value->term};
  return true;
}

Term Applier::build_right_side() {
  const Assign placing(placing_, true);
  Elaborator elaborator(program_, setting());
  bind_captures(elaborator, true);
  for (const PatternBinder& binder : match_.rule->binders) {
    const Match::Binder& matched = match_.binders[static_cast<std::size_t>(binder.index)];
    if (matched.first + matched.count > match_.variables.size())
      continue;  // under a `...` that matched nothing
    elaborator.offer_binder(binder.variable.name(), match_.variables_of(matched),
                            matched.reusable && !matched.packed);
  }
  Term result;
  try {
    result = elaborator.expression(*match_.rule->right_form);
  } catch (const Error& error) {
    if (fatal_) throw;
    missed(Cause::Type, [&] { return fmt::format("the right side cannot be built: {}", error.what()); });
    return {};
  }
  for (const Function* callee : elaborator.called) {
    if (!leads_back(*callee)) continue;
    missed(Cause::Recursion, [&] { return fmt::format("the right side calls `{}`", callee->name.text()); });
    return {};
  }
  return result;
}

void Applier::bind_captures(Elaborator& elaborator, bool placing) {
  const Rule& rule = *match_.rule->rule;
  for (int slot = 0; slot < std::ssize(rule.parameters); ++slot) {
    const SlotUse use = match_.rule->uses[static_cast<std::size_t>(slot)];
    if (!match_.slot(slot).bound || !(placing ? use.named : use.in_guard)) continue;
    const RuleParameter& parameter = rule.parameters[static_cast<std::size_t>(slot)];
    Binding binding{.kind = Binding::Kind::Capture, .is_sequence = parameter.is_sequence};
    for (const Captured& captured : match_.slot(slot).elements) {
      if (captured.sort == Sort::NamedCall) {
        Function& callee = captured.term.callee();
        const Origin origin = callee.declaration->is_library() ? Origin::Library : Origin::Program;
        binding = {
            .kind = Binding::Kind::Function, .function = {callee.name, {}, origin}, .matched = &callee};
      } else if (captured.sort == Sort::Abstraction) {
        const Term abstraction = graph_.abstraction(match_.holes(captured), captured.term);
        binding.terms.push_back(placing && captured.owner ? copy(graph_, abstraction) : abstraction);
        binding.is_abstraction = true;
      } else {
        binding.terms.push_back(placing && use.placed ? prepare(captured, slot) : captured.term);
      }
    }
    elaborator.environment.bind(parameter.name, std::move(binding));
  }
}

// What stands in the right side for a captured term, so that its work is still done once.
Term Applier::prepare(const Captured& captured, int slot) {
  const Term term = captured.term;
  if (is_trivial(term)) return term;
  const Symbol name = match_.rule->rule->parameters[static_cast<std::size_t>(slot)].name;
  const bool can_name = captured.strict && !term.type().holds_function() && !term.jumps();
  if (captured.owner && can_name) return name_in_owner(term, captured.owner, name);

  // The binders in these also stand in the let, or in the captures inside the named pattern.
  const Term own =
      (captured.owner || captured.sort == Sort::As) && term.contains_binder() ? copy(graph_, term) : term;
  if (!can_name || !match_.rule->uses[static_cast<std::size_t>(slot)].repeated) return own;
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

// Whether a call of the function reaches the definition that is being rewritten.
bool Applier::leads_back(const Function& callee) {
  if (context_.function == nullptr || &callee == context_.function) return &callee == context_.function;
  if (callee.declaration->is_library() && !context_.function->declaration->is_library()) return false;
  if (const auto known = leads_back_.find(&callee); known != leads_back_.end()) return known->second;

  Set<const Function*> seen{&callee};
  for (std::vector<const Function*> open{&callee}; !open.empty() && !seen.contains(context_.function);) {
    const Function* next = open.back();
    open.pop_back();
    for (const Term meaning : {next->body, next->stage}) {
      for (const Function* inner : meaning ? callees(meaning) : std::vector<Function*>()) {
        if (seen.insert(inner).second) open.push_back(inner);
      }
    }
  }
  return leads_back_[&callee] = seen.contains(context_.function);
}

}  // namespace rewrite
