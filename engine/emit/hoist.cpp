#include "emit/hoist.hpp"

namespace rewrite::emitter {
namespace {

// first + stride * (counter - start), as Integers wrap. A null stride is 0.
struct Progression {
  Term first;
  Term stride;
};

bool is_literal(Term term, std::int64_t value) { return term.is(Kind::Literal) && term.integer() == value; }

class Hoister {
 public:
  Hoister(const CountedLoop& loop, Graph& graph, const Flow& flow, Ranges& ranges,
          const Convention& convention)
      : loop_(loop), graph_(graph), flow_(flow), ranges_(ranges), convention_(convention) {}

  // In the order of evaluation. False at an assertion, which must get its turn before any later check.
  bool visit(Term term) {
    if (term.is(Kind::Loop) || term.primitive() == Primitive::Require) return false;
    for (const Term operand : term.operands().first(term.strict_count())) {
      if (!visit(operand)) return false;
    }
    for (const BoundsCheck& check : bounds_checks(term, convention_)) consider(check);
    if (const auto truth = term.is(Kind::If) ? ranges_.decide(term[0]) : std::nullopt)
      return visit(term[*truth ? 1 : 2]);
    if (term.is(Kind::Let)) ranges_.define(term.binders()[0], term[0]);
    if (term.is(Kind::Let) || term.is(Kind::Assert)) {
      return (term.is(Kind::Let) || term[0].primitive() == Primitive::InBounds) && visit(term[1]);
    }
    return true;
  }

  std::vector<HoistedCheck> checks;

 private:
  void consider(const BoundsCheck& check) {
    constexpr int most_steps = 100;
    if (ranges_.proves(check)) return checks.push_back({check});
    budget_ = most_steps;
    const auto index = progression(check.index);
    const auto limit = progression(check.limit);
    if (!index || !limit || limit->stride) return;
    checks.push_back({check, index->first, index->stride ? index->stride : graph_.integer(0), limit->first});
    ranges_.assume(check);
  }

  std::optional<Progression> progression(Term term) {
    if (term == loop_.counter) return Progression{loop_.start, graph_.integer(1)};
    if (--budget_ < 0 || !term.is_total() || term.is_costly() || term.contains_binder()) return std::nullopt;
    if (term.is(Kind::Variable) && !loop_.is_invariant(term)) {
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
  const Convention& convention_;
  int budget_ = 0;
};

}  // namespace

std::vector<HoistedCheck> hoistable_checks(const CountedLoop& loop, Graph& graph, const Flow& flow,
                                           Ranges& ranges, const Convention& convention) {
  if (loop.body.has_effect()) return {};
  Hoister hoister(loop, graph, flow, ranges, convention);
  hoister.visit(loop.body);
  return std::move(hoister.checks);
}

}  // namespace rewrite::emitter
