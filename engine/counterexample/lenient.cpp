#include "counterexample/lenient.hpp"

#include "eval/format.hpp"
#include "ir/substitute.hpp"
#include "support/assign.hpp"

namespace rewrite {
namespace {

class Lenient {
 public:
  Lenient(Program& program, const Palette& palette, std::uint64_t seed)
      : program_(program),
        graph_(program.graph),
        random_(seed),
        choices_({}, &random_),
        values_(choices_, palette) {}

  Term convert(Term term) {
    Terms operands;
    for (const Term operand : term.operands()) operands.push_back(convert(operand));
    if (const Term meaning = meaning_that_traps(term)) {
      const Assign deeper(depth_, depth_ + 1);
      const Assign in_library(in_library_, term.callee().declaration->is_library());
      return graph_.apply(convert(copy(graph_, meaning)), operands);
    }
    if (term.type().holds_function() || term.type().is(TypeKind::Never))
      return graph_.with_operands(term, operands);
    // What the library requires, such as sizes that agree, is not among the traps that must survive.
    if (term.is(Kind::Assert) && (!in_library_ || term[0].primitive() == Primitive::InBounds))
      return graph_.branch(unchecked(operands[0]), operands[1], fallback(term.type()));
    if (term.primitive() != Primitive::Index || operands.size() != 2)
      return graph_.with_operands(term, operands);
    const Term inside = within(operands[0], program_.call("size", {operands[1]}));
    return graph_.branch(inside, graph_.with_operands(term, operands), fallback(term.type()));
  }

 private:
  // The Lambda of a call or a stage, if a check inside it may fail.
  Term meaning_that_traps(Term term) const {
    constexpr int deepest = 3;
    if ((!term.is(Kind::Call) && !term.is(Kind::Stage)) || depth_ == deepest) return {};
    const Function& callee = term.callee();
    if (!has_any(callee.traits, Traits::MayTrap) || callee.declaration->variadic) return {};
    return term.is(Kind::Stage) ? callee.stage : callee.body;
  }

  Term unchecked(Term condition) {
    const bool is_bound = condition.primitive() == Primitive::InBounds && condition.operands().size() == 2;
    return is_bound ? within(condition[0], condition[1]) : condition;
  }

  Term within(Term index, Term size) {
    if (index.type() == Type::integer()) {
      return program_.call(
          "and", {program_.call("gte", {index, graph_.integer(0)}), program_.call("lt", {index, size})});
    }
    Term all = graph_.boolean(true);
    for (std::size_t i = 0; i < index.type().size(); ++i)
      all = program_.call("and", {all, within(graph_.get(index, i), graph_.get(size, i))});
    return all;
  }

  Term fallback(Type type) {
    Term& term = fallbacks_[type];
    if (!term) term = *to_term(program_, values_.value(type), type);
    return term;
  }

  Program& program_;
  Graph& graph_;
  std::mt19937_64 random_;
  Choices choices_;
  ValueGenerator values_;
  Map<Type, Term> fallbacks_;
  int depth_ = 0;  // of the calls that have been opened
  bool in_library_ = false;
};

}  // namespace

Term made_lenient(Program& program, Term term, const Palette& palette, std::uint64_t seed) {
  return Lenient(program, palette, seed).convert(term);
}

}  // namespace rewrite
