#include "counterexample/checks.hpp"

#include <algorithm>

#include "eval/format.hpp"
#include "ir/substitute.hpp"
#include "support/assign.hpp"

namespace rewrite {
namespace {

constexpr int deepest_call = 3;
// Calls may branch and recur, so those below that depth are opened only up to this number.
constexpr int most_deeper_calls = 64;

// The Lambda of a call or a stage, if a check inside it may fail.
Term meaning_that_traps(Term term) {
  if (!term.is(Kind::Call) && !term.is(Kind::Stage)) return {};
  const Function& callee = term.callee();
  if (!has_any(callee.traits, Traits::MayTrap) || callee.declaration->variadic) return {};
  return term.is(Kind::Stage) ? callee.stage : callee.body;
}

Term within(Program& program, Term index, Term size) {
  Graph& graph = program.graph;
  if (index.type() == Type::integer())
    return program.call("and",
                        {program.call("gte", {index, graph.integer(0)}), program.call("lt", {index, size})});
  Term all = graph.boolean(true);
  for (std::size_t i = 0; i < index.type().size(); ++i)
    all = program.call("and", {all, within(program, graph.get(index, i), graph.get(size, i))});
  return all;
}

// Whether an `index`, a `set`, an `$in_bounds` or a `$require` gets through; null for any other term.
Term passes(Program& program, Term call) {
  const Primitive primitive = call.primitive();
  if (primitive != Primitive::Index && primitive != Primitive::Set && !is_library_check(call)) return {};
  const bool is_spread = call.operands().size() > 1;
  const auto operand = [&](std::size_t i) { return is_spread ? call[i] : program.graph.get(call[0], i); };
  if (primitive == Primitive::Require) return operand(0);
  if (primitive == Primitive::InBounds) return within(program, operand(0), operand(1));
  return within(program, operand(0), program.call("size", {operand(primitive == Primitive::Set ? 2 : 1)}));
}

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
    if (const Term meaning = depth_ < deepest_call ? meaning_that_traps(term) : Term()) {
      const Assign deeper(depth_, depth_ + 1);
      const Assign in_library(in_library_, term.callee().declaration->is_library());
      return graph_.apply(convert(copy(graph_, meaning)), operands);
    }
    const Term same = graph_.with_operands(term, operands);
    if (term.type().holds_function() || term.type().is(TypeKind::Never)) return same;
    const auto unless_failed = [&](Term condition, Term rest) {
      return graph_.branch(condition, rest, fallback(term.type()));
    };
    // What the library requires, such as sizes that agree, is not among the traps that must survive.
    if (term.is(Kind::Assert) && (!in_library_ || term[0].primitive() == Primitive::InBounds))
      return unless_failed(is_library_check(operands[0]) ? passes(program_, operands[0]) : operands[0],
                           operands[1]);
    // The result depends on a user's assert even if nothing uses the variable.
    if (term.is(Kind::Let) && term[0].is(Kind::Assert) && !is_library_check(term[0][0]) &&
        same[0].is(Kind::If))
      return unless_failed(same[0][0], same);
    const Term inside = is_library_check(same) ? Term() : passes(program_, same);
    return inside ? unless_failed(inside, same) : same;
  }

 private:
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

bool may_make_elements(Type type) {
  return type.is(TypeKind::Consumer) ? type[1].holds_tensor() : type.holds_tensor() || type.holds_function();
}

class Marker {
 public:
  Marker(Program& program, Slice<Primitive> own) : program_(program), graph_(program.graph), own_(own) {}

  Term inside(Term lambda) { return graph_.with_operands(lambda, {convert(lambda.body())}); }

 private:
  // A Lambda is entered only where it is known not to make elements.
  Term convert(Term term) {
    if (term.is(Kind::Lambda)) return term;
    const bool has_callee = term.is(Kind::Call) || term.is(Kind::Stage);
    const bool is_library = has_callee && term.callee().declaration->is_library();
    const bool runs_functions = is_library && !may_make_elements(term.type());
    Terms operands;
    for (const Term operand : term.operands()) {
      const bool is_run = runs_functions || (term.is(Kind::Apply) && operands.empty());
      operands.push_back(operand.is(Kind::Lambda) && is_run ? inside(operand) : convert(operand));
    }
    const Term meaning = is_library ? Term() : meaning_that_traps(term);
    if (meaning && (depth_ < deepest_call || ++deeper_calls_ <= most_deeper_calls)) {
      const Assign deeper(depth_, depth_ + 1);
      return graph_.apply(inside(copy(graph_, meaning)), operands);
    }
    if (term.is(Kind::Assert) && !is_library_check(term[0])) operands[0] = required(operands[0], assert_mark);
    const Term same = graph_.with_operands(term, operands);
    if (depth_ > 0 || std::ranges::count(own_, same.primitive()) == 0) return same;
    const Term check = required(passes(program_, same), own_check_mark);
    return is_library_check(same) ? check : graph_.assertion(check, same);
  }

  Term required(Term condition, std::string_view mark) {
    return program_.call("$require", {condition, graph_.string(Symbol(mark))});
  }

  Program& program_;
  Graph& graph_;
  Slice<Primitive> own_;
  int deeper_calls_ = 0;
  int depth_ = 0;  // of the calls that have been opened
};

}  // namespace

Primitives checks_in(const Form& side) {
  Primitives found;
  for (const std::string_view name : {"index", "set", "$in_bounds", "$require"}) {
    if (mentions(side, Symbol(name))) found.push_back(*primitive_named(name));
  }
  return found;
}

Term made_lenient(Program& program, Term term, const Palette& palette, std::uint64_t seed) {
  return Lenient(program, palette, seed).convert(term);
}

Term with_checks_marked(Program& program, Term lambda, Slice<Primitive> own) {
  return Marker(program, own).inside(lambda);
}

}  // namespace rewrite
