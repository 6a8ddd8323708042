#include "prepare/convert.hpp"

#include "ir/results.hpp"

namespace rewrite::backend {

// The conversion goes to where each result is made, so that jumps stay in tail position.
Term Converter::convert(const Shaped& value, Type stored) {
  if (value.term.type() == stored || value.shape.is_never()) return value.term;
  return with_results(graph_, value.term, stored, [&](Term result) {
    return result.type() == stored ? result : convert_result({result, value.shape}, stored);
  });
}

Term Converter::unpack_paid(const Shaped& value) {
  const std::size_t before = costly.size();
  const Term result = convert(value, value.shape.type);
  costly.resize(before);
  return result;
}

Term Converter::convert_result(const Shaped& value, Type stored) {
  const auto& [term, shape] = value;
  if (term.primitive() == Primitive::Reserve && !is_small(stored))
    return module_.call(Primitive::Reserve, stored, term.operands(), term.position());
  if (shape.is_blank() || term.is(Kind::Dummy)) return module_.after(term, graph_.dummy(stored));
  if (is_array(stored)) return convert_array(value, stored);

  const Term whole = term.is(Kind::Tuple) ? term : module_.temporary(term.type());
  Terms components;
  for (std::size_t i = 0; i < stored.size(); ++i)
    components.push_back(
        convert({whole == term ? term[i] : graph_.get(whole, i), shape.component(i)}, stored[i]));
  return whole == term ? graph_.tuple(components) : graph_.let(whole, term, graph_.tuple(components));
}

Term Converter::convert_array(const Shaped& value, Type stored) {
  const Term term = value.term;
  const Shape inner = value.shape.element();
  const auto element = [&](Term old) { return convert({old, inner}, element_of(stored)); };
  Terms operands(term.operands().begin(), term.operands().end());
  // What is being made is made in the new way.
  if (term.primitive() == Primitive::VecInit) {
    for (Term& operand : operands) operand = element(operand);
    return module_.call(Primitive::VecInit, stored, operands, term.position());
  }
  if (term.primitive() == Primitive::Build) {
    operands.back() = graph_.with_operands(term.body(), {element(term.body().body())});
    return module_.call(Primitive::Build, stored, operands, term.position());
  }

  if (rank_of(stored) != 1 || value.shape.size(0).high > Shape::longest_small)
    costly.push_back(value.shape.type);
  const Term old = module_.temporary(term.type());
  Terms indices;
  operands.clear();
  for (std::size_t d = 0; d < rank_of(stored); ++d) {
    operands.push_back(module_.size(old, d));
    indices.push_back(graph_.variable(Symbol("i"), Type::integer()));
  }
  Terms read = indices;
  read.push_back(old);
  operands.push_back(graph_.lambda(indices, element(module_.call(Primitive::Index, inner.stored, read))));
  return graph_.let(old, term, module_.call(Primitive::Build, stored, operands, term.position()));
}

}  // namespace rewrite::backend
