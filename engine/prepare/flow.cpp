#include "prepare/flow.hpp"

#include <algorithm>
#include <limits>

#include "ir/function.hpp"

namespace rewrite::backend {

std::optional<Comparison> comparison_of(Term condition, bool truth) {
  const Primitive primitive = condition.primitive();
  if (primitive == Primitive::Not) return comparison_of(condition[0], !truth);
  if (primitive < Primitive::Lt || primitive > Primitive::Gte || !condition[0].type().is(TypeKind::Integer)) {
    return std::nullopt;
  }
  const bool ascending = (primitive == Primitive::Lt || primitive == Primitive::Lte) == truth;
  const bool strict = (primitive == Primitive::Lt || primitive == Primitive::Gt) == truth;
  return Comparison{condition[ascending ? 0 : 1], condition[ascending ? 1 : 0], strict ? 1 : 0};
}

std::optional<Head> head_of(Term loop) {
  const Term body = loop.body();
  if (!body.is(Kind::If)) return std::nullopt;
  if (!body[2].uses(loop.label()).any) return Head{body[0], true, body[1], body[2]};
  if (!body[1].uses(loop.label()).any) return Head{body[0], false, body[2], body[1]};
  return std::nullopt;
}

Term initial_of(Term loop, Term variable) {
  return loop[static_cast<std::size_t>(std::ranges::find(loop.variables(), variable) -
                                       loop.variables().begin())];
}

bool only_jumps_to(Term body, Term label) {
  const auto is_other_label = [&](VariableId id) { return is_label(id) && id != label.id(); };
  return body.type().is(TypeKind::Never) && !body.free_variables().any_of(is_other_label);
}

void Flow::visit(Term term) {
  if (term.is(Kind::Let)) {
    definitions_[term.binders()[0]] = term[0];
  } else if (term.is(Kind::Loop) || term.is(Kind::Join)) {
    binders_[term.label()] = term;
    for (std::size_t i = 0; i < term.variables().size(); ++i) {
      sources_[term.variables()[i]].initial = term.is(Kind::Loop) ? term[i] : Term();
    }
  } else if (term.is(Kind::Jump) && binders_.contains(term[0])) {
    const auto variables = binders_.at(term[0]).variables();
    for (std::size_t i = 0; i < variables.size(); ++i) sources_[variables[i]].jumps.push_back(term[i + 1]);
  }
  if (stepped(term) && room_[{stepped(term), step_amount(term)}] == 0) wrapping_steps_.insert(term);
  for (std::size_t i = 0; i < term.operands().size(); ++i)
    term.is(Kind::If) && i > 0 ? visit_where(term[0], i == 1, term[i]) : visit(term[i]);
}

void Flow::visit_where(Term condition, bool truth, Term term) {
  const auto order = comparison_of(condition, truth);
  if (!order || order->gap == 0) return visit(term);
  ++room_[{order->low, 1}];
  ++room_[{order->high, -1}];
  visit(term);
  --room_[{order->low, 1}];
  --room_[{order->high, -1}];
}

Term Flow::definition(Term variable) const { return definitions_.at(variable); }

Term Flow::resolve(Term term) const {
  const Term value = definition(term);
  return value ? value : term;
}

Term Flow::stepped(Term term) const {
  const bool adds = term.primitive() == Primitive::Add;
  if ((!adds && term.primitive() != Primitive::Sub) || term.operands().size() != 2 ||
      !term.type().is(TypeKind::Integer)) {
    return {};
  }
  const auto is_amount = [](Term operand) {
    return operand.is(Kind::Literal) && operand.integer() != std::numeric_limits<std::int64_t>::min();
  };
  if (is_amount(term[1])) return term[0];
  return adds && is_amount(term[0]) ? term[1] : Term();
}

std::int64_t Flow::step_amount(Term step) const {
  const std::int64_t amount = step[stepped(step) == step[0] ? 1 : 0].integer();
  return step.primitive() == Primitive::Add ? amount : -amount;
}

Term Flow::step(Term variable) const {
  Term common;
  for (const Term passed : sources_.at(variable).jumps) {
    const Term value = resolve(passed);
    if (stepped(value) != variable || (common && step_amount(value) != step_amount(common))) return {};
    common = value;
  }
  return common;
}

std::optional<Flow::Drift> Flow::drift(Term variable) const {
  const auto sources = sources_.find(variable);
  Search search{variable};
  if (sources == sources_.end() || !all_derive({{}, sources->second.jumps}, 0, search)) return std::nullopt;
  if (!search.repeats)
    search.drift.step = search.moved.low <= search.moved.high ? search.moved : Interval{0, 0};
  return search.drift;
}

Term Flow::result_sized_as(Term loop) const {
  for (const Term variable : loop.variables()) {
    Search search{variable};
    if (variable.type() == loop.type() && drift(variable) && derives(loop.body(), 0, search)) return variable;
  }
  return {};
}

bool Flow::all_derive(const Sources& sources, Wide offset, Search& search) const {
  return (!sources.initial || derives(sources.initial, offset, search)) &&
         std::ranges::all_of(sources.jumps, [&](Term passed) { return derives(passed, offset, search); });
}

// Whether each value of the term, to which `offset` is then added, is the variable after some steps or
// `set`s.
bool Flow::derives(Term term, Wide offset, Search& search) const {
  if (term == search.variable)
    search.moved = {std::min(search.moved.low, offset), std::max(search.moved.high, offset)};
  if (term == search.variable || term.is(Kind::Jump)) return true;
  if (--search.budget < 0) return false;
  switch (term.kind()) {
    case Kind::Variable:
      if (const auto [met, is_new] = search.seen.try_emplace(term, offset); !is_new) {
        const bool is_looping = sources_.contains(term) && sources_.at(term).initial;
        search.repeats |= is_looping && met->second != offset;
        if (is_looping || met->second == offset) return true;
      }
      if (const Term value = definition(term)) return derives(value, offset, search);
      return sources_.contains(term) && all_derive(sources_.at(term), offset, search);
    case Kind::If: return derives(term[1], offset, search) && derives(term[2], offset, search);
    case Kind::Join: return derives(term[0], offset, search) && derives(term[1], offset, search);
    case Kind::Let:
    case Kind::Loop: return derives(term.body(), offset, search);
    default: break;
  }
  if (term.primitive() == Primitive::Set) return derives(term.body(), offset, search);
  constexpr std::int64_t largest_step = std::int64_t{1} << 32U;
  if (!stepped(term) || std::abs(step_amount(term)) > largest_step) return false;
  (step_amount(term) < 0 ? search.drift.falls : search.drift.rises) = true;
  search.drift.may_wrap |= wrapping_steps_.contains(term);
  return derives(stepped(term), offset + step_amount(term), search);
}

}  // namespace rewrite::backend
