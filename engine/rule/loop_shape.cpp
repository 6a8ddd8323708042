#include "rule/loop_shape.hpp"

#include <algorithm>

#include "ir/function.hpp"
#include "support/containers.hpp"

namespace rewrite {
namespace {

constexpr std::int64_t widest_margin = 4;

bool is_binary(Term term, Primitive primitive) {
  return term.primitive() == primitive && term.operands().size() == 2;
}

// Whether the index, of the last dimension, goes up or down by one as the variable does.
bool steps_by_one(Term index, Term variable) {
  if (!is_binary(index, Primitive::Add) && !is_binary(index, Primitive::Sub)) return index == variable;
  const bool in_first = index[0].uses(variable).any;
  return in_first != index[1].uses(variable).any && steps_by_one(index[in_first ? 0 : 1], variable);
}

// Whether a read jumps about as the variable steps.
bool jumps_with(Term read, Term variable) {
  if (!read.uses(variable).any) return false;
  if (read[1].uses(variable).any || !read[0].is(Kind::Tuple)) {
    return read[1].uses(variable).any || !steps_by_one(read[0], variable);
  }
  const auto leading = read[0].operands().first(read[0].operands().size() - 1);
  return std::ranges::any_of(leading, [&](Term index) { return index.uses(variable).any; }) ||
         !steps_by_one(read[0].body(), variable);
}

int jumping_reads(Term term, Term variable) {
  if (!term.uses(variable).any) return 0;
  if (is_binary(term, Primitive::Index))
    return jumps_with(term, variable) && term.type().kind() <= TypeKind::Felt ? 1 : 0;
  int count = 0;
  for (const Term operand : term.operands()) count += jumping_reads(operand, variable);
  return count;
}

// A term plus a small constant. The term is null for a constant alone.
struct Offset {
  Term base;
  std::int64_t amount = 0;
};

using Offsets = Map<Term, Offset>;  // of let variables

Offset offset_of(Term term, const Offsets& named) {
  if (const auto known = named.find(term); known != named.end()) return known->second;
  const auto is_small = [](Term number) {
    return number.is(Kind::Literal) && number.integer() >= -widest_margin &&
           number.integer() <= widest_margin;
  };
  if (is_small(term)) return {{}, term.integer()};
  const bool adds = is_binary(term, Primitive::Add);
  if ((!adds && !is_binary(term, Primitive::Sub)) || !is_small(term[1])) return {term};
  const Offset inner = offset_of(term[0], named);
  return {inner.base, inner.amount + (adds ? term[1].integer() : -term[1].integer())};
}

std::int64_t margin_of_test(Term test, Term index, Term size, const Offsets& named) {
  const Primitive primitive = test.primitive();
  if (primitive < Primitive::Lt || primitive > Primitive::Ne || test[0].type() != Type::integer()) return 0;
  const bool swapped = offset_of(test[0], named).base != index;
  const Offset moving = offset_of(test[swapped ? 1 : 0], named);
  const Offset fixed = offset_of(test[swapped ? 0 : 1], named);
  if (moving.base != index) return 0;
  // Whether the value at which the two sides are equal behaves as those below it, or above it, do.
  const bool is_order = primitive <= Primitive::Gte;
  const bool goes_above = is_order && (primitive == Primitive::Lt || primitive == Primitive::Gte) != swapped;
  const bool goes_below = is_order && !goes_above;
  const std::int64_t meeting = fixed.amount - moving.amount;
  if (!fixed.base) return meeting + (goes_above ? 0 : 1);
  return equal(fixed.base, size) ? -meeting - (goes_below ? 1 : 0) : 0;
}

std::int64_t widest_of_tests(Term body, Term index, Term size, Offsets& named) {
  if (body.is(Kind::Let) && offset_of(body[0], named).base == index)
    named[body.binders()[0]] = offset_of(body[0], named);
  std::int64_t margin = std::clamp<std::int64_t>(margin_of_test(body, index, size, named), 0, widest_margin);
  for (const Term operand : body.operands())
    margin = std::max(margin, widest_of_tests(operand, index, size, named));
  return margin;
}

}  // namespace

bool is_strided(Term body, Term outer, Term inner) {
  return jumping_reads(body, inner) > jumping_reads(body, outer);
}

std::int64_t margin_of(Term body, Term index, Term size) {
  if (!body.uses(index).any) return 0;
  if (size.is(Kind::Get) && size[0].is(Kind::Tuple)) size = size[0][size.component()];
  Offsets named;
  return widest_of_tests(body, index, size, named);
}

}  // namespace rewrite
