// Takes the range analysis through a routine in the order of evaluation, and writes down what it proves.
#include <algorithm>

#include "ir/substitute.hpp"
#include "prepare/hoist.hpp"
#include "prepare/passes.hpp"
#include "prepare/shape.hpp"

namespace rewrite::backend {
namespace {

class CheckRemover {
 public:
  CheckRemover(Module& module, const Routine& routine, bool hoists, BoundsReport& report)
      : module_(module),
        graph_(module.graph),
        routine_(routine),
        flow_(routine.lambda),
        ranges_(module, flow_),
        hoists_(hoists),
        report_(report) {}

  Term visit(Term term) {
    switch (term.kind()) {
      case Kind::Let: {
        const Term value = visit(term[0]);
        ranges_.define(term.binders()[0], term[0]);
        return graph_.with_operands(term, {value, visit(term[1])});
      }
      case Kind::If: return branch(term);
      case Kind::Loop: return loop(term);
      case Kind::Lambda:
      case Kind::Join: return map_operands(graph_, term, [&](Term part) { return region(part, [] {}); });
      case Kind::Call: return term.primitive() == Primitive::None ? call(term) : primitive(term);
      default: return visit_operands(term);
    }
  }

 private:
  Term visit_operands(Term term) {
    return map_operands(graph_, term, [&](Term part) { return visit(part); });
  }

  // What is learnt in it does not hold after it.
  Term region(Term term, const auto& assume) {
    const Ranges::Mark before = ranges_.mark();
    assume();
    const Term result = visit(term);
    ranges_.restore(before);
    return result;
  }

  Term branch(Term term) {
    if (const auto truth = ranges_.decide(term[0])) return visit(term[*truth ? 1 : 2]);
    Terms operands{visit(term[0])};
    for (const bool truth : {true, false})
      operands.push_back(region(term[truth ? 1 : 2], [&] { ranges_.assume(term[0], truth); }));
    return graph_.with_operands(term, operands);
  }

  Term loop(Term term) {
    Terms operands;
    for (const Term initial : term.operands().first(term.strict_count())) operands.push_back(visit(initial));
    std::vector<HoistedCheck> checks;
    const auto counted = hoists_ ? counted_loop(term, flow_) : std::nullopt;
    const bool is_over_small = counted && is_short(*counted);
    const auto outer_checks = std::exchange(hoisted_, {});
    operands.push_back(region(term.body(), [&] {
      ranges_.assume_invariants(term);
      if (counted) checks = hoistable_checks(*counted, graph_, flow_, ranges_);
      for (const HoistedCheck& each : checks) hoisted_.emplace(each.check.call, each.check.dimension);
    }));
    hoisted_ = outer_checks;
    if (!operands.back().uses(term.label()).any) {
      Term body = operands.back();
      for (std::size_t i = term.strict_count(); i-- > 0;)
        body = graph_.let(term.variables()[i], operands[i], body);
      return body;
    }
    // GCC warns of the request if the loop's test has a branch in it.
    if (counted && is_trivial(counted->end) && (is_over_small || is_light(operands.back())))
      module_.unrolled[{&routine_, term.label()}] = is_over_small ? Shape::longest_small : 4;
    std::erase_if(checks, [](const HoistedCheck& each) { return !each.first; });
    if (checks.empty()) return graph_.with_operands(term, operands);
    report_.hoisted += checks.size();
    return checked_first(*counted, checks, operands);
  }

  // Only once such a loop is unrolled does each element have a constant index, and so a register.
  bool is_short(const CountedLoop& counted) {
    constexpr Wide most_nodes = 1000;
    const Wide turns =
        ranges_.bounds(counted.end).high - ranges_.bounds(initial_of(counted.loop, counted.counter)).low;
    if (turns > Shape::longest_small || turns * counted.head.body.size() > most_nodes ||
        counted.head.body.size() > most_nodes)
      return false;
    bool has_small = false;
    for_each_part(counted.head.body, [&](Term part) { has_small |= is_small(part.type()); });
    return has_small;
  }

  // A few operations, with no check left and nothing slow, beside which the counting is worth saving.
  static bool is_light(Term turn) {
    constexpr std::uint32_t most_nodes = 100;
    if (turn.size() > most_nodes) return false;
    bool is_plain = true;
    for_each_part(turn, [&](Term part) {
      const Primitive primitive = part.primitive();
      if (part.is(Kind::Loop) || part.is(Kind::Apply) || (part.is(Kind::If) && part != turn && part.jumps()))
        is_plain = false;
      if (!part.is(Kind::Call) || primitive == Primitive::Fill) return;
      if (primitive == Primitive::None || part.callee().traits != Traits::None) is_plain = false;
    });
    return is_plain;
  }

  // The checks speak of the loop's variables as they start.
  Term checked_first(const CountedLoop& counted, const std::vector<HoistedCheck>& checks, Terms operands) {
    const auto variables = counted.loop.variables();
    Terms lets;
    for (std::size_t i = 0; i < variables.size(); ++i) {
      if (operands[i].is_atom()) continue;
      const Term start =
          graph_.variable_for(operands[i], is_array(variables[i].type()) ? variables[i].name() : Symbol());
      lets.push_back(graph_.let(start, operands[i], start));
      operands[i] = start;
      ranges_.define(start, counted.loop[i]);
    }
    const Slice<Term> starts(operands.data(), variables.size());
    const auto at_start = [&](Term term) { return visit(substitute(graph_, term, variables, starts)); };
    Terms runs{at_start(counted.counter), at_start(counted.end)};
    for (const auto& [check, first, stride, limit] : checks) {
      const Term size = is_array(limit.type()) ? module_.size(limit, check.dimension) : limit;
      runs.push_back(module_.call(Primitive::Indices, indices_type(),
                                  {at_start(first), at_start(stride), at_start(size)},
                                  check.call.position()));
    }
    const Term check = module_.call(Primitive::CheckIndices, Type::tuple({}), runs);
    return graph_.after(lets, module_.after(check, graph_.with_operands(counted.loop, operands)));
  }

  Term call(Term term) {
    const Declaration* declaration = module_.callee(term).source->declaration;
    if (declaration == nullptr || !declaration->each_index || term.operands().size() < 2 ||
        !term.body().is(Kind::Lambda)) {
      return visit_operands(term);
    }
    return map_operands(graph_, term, [&](Term operand) {
      if (operand != term.body()) return visit(operand);
      return region(operand, [&] {
        const auto indices = operand.binders();
        for (std::size_t d = 0; d < indices.size() && indices[d].type().is(TypeKind::Integer); ++d)
          ranges_.assume({.index = indices[d],
                          .limit = term[0].type().is(TypeKind::Tuple) ? graph_.get(term[0], d) : term[0]});
      });
    });
  }

  Term primitive(Term term) {
    const Primitive primitive = term.primitive();
    for (std::size_t i = 0; i < 2 && (primitive == Primitive::And || primitive == Primitive::Or); ++i) {
      if (ranges_.decide(term[i]) == (primitive == Primitive::And)) return visit(term[1 - i]);
    }
    const Term visited = visit_operands(term);
    const Proof proof = prove(term);
    ranges_.assume_passed(term);
    if (proof == Proof::None) return visited;
    if (has_any(term.callee().traits, Traits::MayTrap)) ++report_.removed;
    return module_.call(primitive, term.type(), visited.operands(), term.position(), proof);
  }

  Proof prove(Term call) {
    const auto proof_if = [](bool is_safe) { return is_safe ? Proof::Safe : Proof::None; };
    const bool is_integer = call.type().is(TypeKind::Integer);
    switch (call.primitive()) {
      case Primitive::Add:
      case Primitive::Sub:
      case Primitive::Mul:
      case Primitive::Neg: return proof_if(is_integer && ranges_.cannot_wrap(call));
      case Primitive::Div:
      case Primitive::Mod: {
        if (!is_integer) return Proof::None;
        const Interval divisor = ranges_.bounds(call[1]);
        if (divisor.low > 0 && ranges_.bounds(call[0]).low >= 0) return Proof::Unsigned;
        return proof_if(divisor.low > 0 || divisor.high < -1);
      }
      case Primitive::Extent: return proof_if(ranges_.bounds(call[0]).low >= 0);
      case Primitive::Require: return proof_if(ranges_.decide(call[0]) == true);
      case Primitive::Index:
      case Primitive::Set:
      case Primitive::InBounds:
        return proof_if(std::ranges::all_of(bounds_checks(call), [&](const BoundsCheck& check) {
          return hoisted_.contains({call, check.dimension}) || ranges_.proves(check);
        }));
      default: return Proof::None;
    }
  }

  Module& module_;
  Graph& graph_;
  const Routine& routine_;
  Flow flow_;
  Ranges ranges_;
  bool hoists_;
  BoundsReport& report_;
  Set<std::pair<Term, std::size_t>> hoisted_;  // the checks made before the innermost loop
};

}  // namespace

BoundsReport remove_checks(Module& module, bool hoists) {
  BoundsReport report;
  for (Routine* routine : module.defined())
    routine->lambda = CheckRemover(module, *routine, hoists, report).visit(routine->lambda);
  return report;
}

}  // namespace rewrite::backend
