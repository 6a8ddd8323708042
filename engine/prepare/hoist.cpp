#include "prepare/hoist.hpp"

#include <algorithm>

namespace rewrite::backend {
namespace {

// first + stride * (counter - start), as Integers wrap. A null stride is 0.
struct Progression {
  Term first;
  Term stride;
};

bool is_literal(Term term, std::int64_t value) { return term.is(Kind::Literal) && term.integer() == value; }

class Hoister {
 public:
  Hoister(const CountedLoop& loop, Graph& graph, const Flow& flow, Ranges& ranges)
      : loop_(loop), graph_(graph), flow_(flow), ranges_(ranges) {}

  // In the order of evaluation. False if the term may trap in a way that cannot be checked ahead.
  // `is_certain` is whether every turn evaluates it.
  bool visit(Term term, bool is_certain) {
    if (!has_any(term.traits(), Traits::MayTrap)) return true;
    for (const Term operand : term.operands().first(term.strict_count())) {
      if (!visit(operand, is_certain)) return false;
    }
    switch (term.kind()) {
      case Kind::Let: ranges_.define(term.binders()[0], term[0]); return visit(term[1], is_certain);
      case Kind::If:
        if (const auto truth = ranges_.decide(term[0])) return visit(term[*truth ? 1 : 2], is_certain);
        return visit_branch(term, true) && visit_branch(term, false);
      case Kind::Join: return visit(term[0], false) && visit(term[1], false);
      case Kind::Call: return visit_call(term, is_certain);
      default: return term.is(Kind::Jump) || term.is(Kind::Tuple) || term.is(Kind::Get);
    }
  }

  std::vector<HoistedCheck> checks;

 private:
  bool is_invariant(Term variable) const { return loop_.loop.uses(variable).any; }
  bool is_carried(Term variable) const { return std::ranges::count(loop_.loop.variables(), variable) != 0; }
  Term start() const {
    const Term initial = initial_of(loop_.loop, loop_.counter);
    return initial.is_atom() ? initial : loop_.counter;
  }

  bool visit_branch(Term choice, bool truth) {
    const Ranges::Mark before = ranges_.mark();
    ranges_.assume(choice[0], truth);
    const bool is_safe = visit(choice[truth ? 1 : 2], false);
    ranges_.restore(before);
    return is_safe;
  }

  bool visit_call(Term call, bool is_certain) {
    switch (call.primitive()) {
      case Primitive::Index:
      case Primitive::Set:
      case Primitive::InBounds:
        return std::ranges::all_of(bounds_checks(call), [&](const BoundsCheck& check) {
          return is_certain ? hoist(check) : ranges_.proves(check);
        });
      case Primitive::Div:
      case Primitive::Mod: {
        if (!call.type().is(TypeKind::Integer)) return true;
        const Interval divisor = ranges_.bounds(call[1]);
        return divisor.low > 0 || divisor.high < 0;
      }
      case Primitive::Fill: return true;
      case Primitive::Extent: return ranges_.bounds(call[0]).low >= 0;
      case Primitive::Require: return ranges_.decide(call[0]) == true;
      default:
        return !has_any(call.callee().traits, Traits::MayTrap) &&
               std::ranges::none_of(call.operands(),
                                    [](Term operand) { return has_any(operand.latent(), Traits::MayTrap); });
    }
  }

  bool hoist(const BoundsCheck& check) {
    constexpr int most_steps = 100;
    if (ranges_.proves(check)) {
      checks.push_back({check});
      return true;
    }
    budget_ = most_steps;
    const auto index = progression(check.index);
    const Interval size = ranges_.bounds(check);
    const Term limit = size.low == size.high ? graph_.integer(static_cast<std::int64_t>(size.low))
                                             : fixed_limit(check.limit);
    if (!index || !limit) return false;
    checks.push_back({check, index->first, index->stride ? index->stride : graph_.integer(0), limit});
    ranges_.assume(check);
    return true;
  }

  // The size, or a tensor that has it, as it can be read before the loop. Null if it may change.
  Term fixed_limit(Term limit) {
    while (is_array(limit.type()) && --budget_ >= 0) {
      if (limit.primitive() == Primitive::Set) {
        limit = limit.body();
      } else if (!limit.is(Kind::Variable) || is_invariant(limit)) {
        break;
      } else if (const Term value = flow_.definition(limit)) {
        limit = value;
      } else {
        return is_carried(limit) && flow_.drift(limit) ? limit : Term();
      }
    }
    const auto fixed = progression(limit);
    return fixed && !fixed->stride ? fixed->first : Term();
  }

  std::optional<Progression> progression(Term term) {
    if (term == loop_.counter) return Progression{start(), graph_.integer(1)};
    if (--budget_ < 0 || !term.is_total() || term.is_costly() || term.contains_binder()) return std::nullopt;
    if (term.is(Kind::Variable) && !is_invariant(term)) {
      const Term value = flow_.definition(term);
      return value ? progression(value) : std::nullopt;
    }
    Terms firsts;
    Terms strides;
    bool varies = false;
    for (const Term operand : term.operands()) {
      const auto part = progression(operand);
      if (!part) return std::nullopt;
      firsts.push_back(part->first);
      strides.push_back(part->stride);
      varies |= static_cast<bool>(part->stride);
    }
    if (!varies) return Progression{graph_.with_operands(term, firsts)};
    const Term step = stride(term, firsts, strides);
    return step ? std::optional(Progression{arithmetic(term, firsts), step}) : std::nullopt;
  }

  Term stride(Term call, Terms firsts, Terms strides) {
    switch (call.primitive()) {
      case Primitive::Mul:
        if (strides.size() != 2 || (strides[0] && strides[1])) return {};
        return arithmetic(call, {strides[0] ? strides[0] : firsts[0], strides[1] ? strides[1] : firsts[1]});
      case Primitive::Add:
      case Primitive::Sub:
      case Primitive::Neg:
        for (Term& part : strides) part = part ? part : graph_.integer(0);
        return arithmetic(call, strides);
      default: return {};
    }
  }

  // The call with other operands, less the zeros and ones that a counter's start and step bring in.
  Term arithmetic(Term call, Slice<Term> operands) {
    const bool multiplies = call.primitive() == Primitive::Mul;
    for (std::size_t i = 0; i < 2 && operands.size() == 2; ++i) {
      if (multiplies && is_literal(operands[i], 0)) return operands[i];
      const bool commutes = call.primitive() != Primitive::Sub;
      if (is_literal(operands[i], multiplies ? 1 : 0) && (commutes || i == 1)) return operands[1 - i];
    }
    return graph_.with_operands(call, operands);
  }

  const CountedLoop& loop_;
  Graph& graph_;
  const Flow& flow_;
  Ranges& ranges_;
  int budget_ = 0;
};

}  // namespace

std::optional<CountedLoop> counted_loop(Term loop, const Flow& flow) {
  const auto head = head_of(loop);
  const auto bound = head ? comparison_of(head->test, head->goes_on_if) : std::nullopt;
  if (!bound || bound->gap != 1 || std::ranges::count(loop.variables(), bound->low) == 0 ||
      head->body.has_effect() || !only_jumps_to(head->body, loop.label())) {
    return std::nullopt;
  }
  const Term step = flow.step(bound->low);
  const Term end = bound->high;
  const auto changes = [&](Term variable) { return end.uses(variable).any; };
  if (!step || flow.step_amount(step) != 1 || !end.is_total() || end.is_costly() || end.contains_binder() ||
      std::ranges::any_of(loop.variables(), changes)) {
    return std::nullopt;
  }
  return CountedLoop{loop, bound->low, end, *head};
}

std::vector<HoistedCheck> hoistable_checks(const CountedLoop& loop, Graph& graph, const Flow& flow,
                                           Ranges& ranges) {
  const Ranges::Mark before = ranges.mark();
  ranges.assume(loop.head.test, loop.head.goes_on_if);
  Hoister hoister(loop, graph, flow, ranges);
  if (!hoister.visit(loop.head.body, true)) hoister.checks.clear();
  ranges.restore(before);
  return std::move(hoister.checks);
}

}  // namespace rewrite::backend
