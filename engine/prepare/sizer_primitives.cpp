// The shapes of what primitives give.
#include <algorithm>

#include "prepare/sizer.hpp"

namespace rewrite::backend {
namespace {

constexpr Range exactly(std::int64_t value) { return {value, value}; }

Range truth_of(bool is_true, bool is_false) { return is_true ? exactly(1) : is_false ? exactly(0) : Range(); }

// Of a primitive on two Integers or Bools. It need hold only if the call does not trap.
Range values_of(Primitive primitive, Range a, Range b) {
  const bool are_exact = a.low == a.high && b.low == b.high;
  const bool differ = a.high < b.low || b.high < a.low;
  switch (primitive) {
    case Primitive::Lt: return truth_of(a.high < b.low, a.low >= b.high);
    case Primitive::Lte: return truth_of(a.high <= b.low, a.low > b.high);
    case Primitive::Gt: return values_of(Primitive::Lt, b, a);
    case Primitive::Gte: return values_of(Primitive::Lte, b, a);
    case Primitive::Eq: return truth_of(are_exact && !differ, differ);
    case Primitive::Ne: return truth_of(differ, are_exact && !differ);
    case Primitive::And: return truth_of(a.low == 1 && b.low == 1, a.high == 0 || b.high == 0);
    case Primitive::Or: return truth_of(a.low == 1 || b.low == 1, a.high == 0 && b.high == 0);
    case Primitive::Div: return are_exact && b.low > 0 ? exactly(a.low / b.low) : range_of(primitive, a, b);
    case Primitive::Mod: return are_exact && b.low > 0 ? exactly(a.low % b.low) : range_of(primitive, a, b);
    case Primitive::Shr: return are_exact ? exactly(a.low >> (b.low & 63)) : range_of(primitive, a, b);
    default: return range_of(primitive, a, b);
  }
}

bool is_number(Type type) { return type.is(TypeKind::Integer) || type.is(TypeKind::Bool); }

Shape index_below(Range size) {
  return size.high > 0 ? Shape::number(Type::integer(), {0, size.high - 1}) : Shape::any(Type::integer());
}

}  // namespace

Shape Sizer::array(Type type, Slice<Range> sizes, const Shape& element, bool may_be_small) const {
  return Shape::array(type, sizes, is_unpacked_(type) ? element.unpacked() : element, may_be_small);
}

Shaped Sizer::made(Term call, const Shape& shape, Slice<Term> operands) {
  if (shape.stored == call.type() && std::ranges::equal(operands, call.operands())) return known(call, shape);
  return known(module_.call(call.primitive(), shape.stored, operands, call.position()), shape);
}

// A table is stored as it is written, but its sizes let what meets it be small.
Shape Sizer::shape_of_constant(Term term) {
  const Type type = term.type();
  if (is_number(type) && term.is_atom())
    return Shape::number(type, exactly(term.is(Kind::Dummy) ? 0 : term.integer()));
  if (term.is(Kind::Dummy) && type.is(TypeKind::Tensor) && type.rank() == 1) return Shape::blank(type);
  if (term.is(Kind::Tuple) && Shape::keeps_parts(type)) {
    std::vector<Shape> components;
    for (const Term component : term.operands()) components.push_back(shape_of_constant(component));
    return Shape::tuple(type, std::move(components));
  }
  if (term.primitive() != Primitive::Table) return Shape::any(type);
  const auto elements = contents_of_table(term).operands();
  Shape element = std::ssize(elements) <= Shape::longest_small ? Shape::never() : Shape::any(type.element());
  for (std::size_t i = 0; i < elements.size() && std::ssize(elements) <= Shape::longest_small; ++i)
    element = join(element, shape_of_constant(elements[i]));
  return Shape::array(type, {exactly(std::ssize(elements))}, element, false);
}

Shaped Sizer::primitive(Term call) {
  const Type type = call.type();
  switch (call.primitive()) {
    case Primitive::Table: return {call, shape_of_constant(call)};
    case Primitive::Build: return build(call);
    case Primitive::BuildWith: return build_with(call);
    case Primitive::Remembered: {
      Shaped value = visit(call[0].body());
      if (!value.shape.stored.holds_tensor() && value.term.size() <= 32) return value;
      return made(call, value.shape, {graph_.with_operands(call[0], {value.term})});
    }
    default: break;
  }
  const Values operands = visit_all(call.operands());
  Terms terms = terms_of(operands);
  const auto element_of_last = [&] {
    const Shape& tensor = operands.back().shape;
    return tensor.is_blank() ? Shape::any(tensor.type.element()) : tensor.element();
  };
  switch (call.primitive()) {
    case Primitive::VecInit: return literal_vector(call, operands);
    case Primitive::Set: return set(call, operands);
    case Primitive::Push:
    case Primitive::Extend: return append(call, operands);
    case Primitive::Index: return with_sizes(made(call, element_of_last(), terms));
    case Primitive::Size:
      return made(call,
                  Shape::number(type, operands[0].shape.size(static_cast<std::size_t>(call[1].integer()))),
                  terms);
    case Primitive::Extent: {
      const Range size = operands[0].shape.values();
      if (size.low >= 0) return operands[0];
      return made(call, Shape::number(type, size.high >= 0 ? Range{0, size.high} : Range()), terms);
    }
    case Primitive::Reserve:
      if (operands[0].shape.values().high <= Shape::longest_small)
        return {module_.after(terms[0], graph_.dummy(type)), Shape::blank(type)};
      return made(call, Shape::blank(type), terms);
    case Primitive::Reshape: {
      SmallVector<Range> sizes;
      for (std::size_t d = 0; d < rank_of(type); ++d) sizes.push_back(operands[d].shape.values());
      const Shape shape = array(type, sizes, element_of_last(), false);
      terms.back() = converter.convert(operands.back(), Type::tensor(1, shape.element().stored));
      return made(call, shape, terms);
    }
    default: return scalar(call, operands);
  }
}

Shaped Sizer::scalar(Term call, const Values& operands) {
  const Primitive primitive = call.primitive();
  const bool compares = primitive == Primitive::Eq || primitive == Primitive::Ne;
  Terms terms;
  for (const Shaped& operand : operands) {
    terms.push_back(primitive == Primitive::Print ? converter.unpack_paid(operand)
                    : compares ? converter.convert(operand, join(operands[0].shape, operands[1].shape).stored)
                               : as_written(operand));
  }
  Range values;
  if (primitive == Primitive::Not) {
    values = values_of(Primitive::Eq, operands[0].shape.values(), exactly(0));
  } else if (operands.size() == 2 && is_number(call[0].type()) && is_number(call.type())) {
    values = values_of(primitive, operands[0].shape.values(), operands[1].shape.values());
  }
  return made(call, Shape::number(call.type(), values), terms);
}

Shaped Sizer::build(Term call) {
  const Values extents = visit_all(call.operands().first(call.operands().size() - 1));
  SmallVector<Range> sizes;
  std::vector<Shape> indices;
  for (const Shaped& extent : extents) {
    sizes.push_back(extent.shape.values());
    indices.push_back(index_below(sizes.back()));
  }
  const auto [lambda, element] = function(call.body(), indices);
  const Shape shape = array(call.type(), sizes, element, true);
  Terms operands = terms_of(extents);
  operands.push_back(
      graph_.with_operands(lambda, {converter.convert({lambda.body(), element}, element_of(shape.stored))}));
  return made(call, shape, operands);
}

// Its state is a number or a few, so only the vector's own size is followed.
Shaped Sizer::build_with(Term call) {
  const Values operands = visit_all(call.operands());
  const Type type = call.type();
  const Shape vector = array(type[0], {operands[0].shape.values()}, Shape::any(type[0].element()), true);
  const Shape shape =
      Shape::keeps_parts(type) ? Shape::tuple(type, {vector, Shape::any(type[1])}) : Shape::any(type);
  return made(call, shape, {operands[0].term, as_written(operands[1]), operands[2].term});
}

Shaped Sizer::literal_vector(Term call, const Values& operands) {
  Shape element = Shape::never();
  for (const Shaped& operand : operands) element = join(element, operand.shape);
  const Shape shape = array(call.type(), {exactly(std::ssize(operands))}, element, true);
  Terms elements;
  for (const Shaped& operand : operands)
    elements.push_back(converter.convert(operand, element_of(shape.stored)));
  return made(call, shape, elements);
}

Shaped Sizer::set(Term call, const Values& operands) {
  const Shaped& tensor = operands.back();
  const Shaped& element = operands[operands.size() - 2];
  const bool is_read = !overwritten_.contains(call);
  const Shape shape = array(call.type(), tensor.shape.sizes(),
                            is_read ? join(tensor.shape.element(), element.shape) : tensor.shape.element(),
                            is_small(tensor.shape.stored));
  Terms terms = terms_of(operands);
  const Type stored = element_of(shape.stored);
  terms[terms.size() - 2] = is_read ? converter.convert(element, stored) : graph_.dummy(stored);
  terms.back() = converter.convert(tensor, shape.stored);
  return made(call, shape, terms);
}

Shaped Sizer::append(Term call, const Values& operands) {
  const Shape& start = operands[0].shape;
  const Shape& more = operands[1].shape;
  const bool pushes = call.primitive() == Primitive::Push;
  const Range size = pushes ? Range() : range_of(Primitive::Add, start.size(0), more.size(0));
  const bool starts_small = is_small(start.stored) || operands[0].term.is(Kind::Dummy);
  const Shape shape = array(call.type(), {size}, join(start.element(), pushes ? more : more.element()),
                            starts_small && size.low == size.high);
  if (is_small(shape.stored)) return concatenate(call, operands, shape);
  return made(call, shape,
              {converter.convert(operands[0], shape.stored),
               converter.convert(operands[1], pushes ? element_of(shape.stored) : shape.stored)});
}

// Two vectors of known sizes, as one small one.
Shaped Sizer::concatenate(Term call, const Values& operands, const Shape& shape) {
  Terms lets;
  Terms elements;
  for (const auto& [term, part] : operands) {
    const Term variable = module_.temporary(term.type());
    lets.push_back(graph_.let(variable, term, variable));
    for (std::int64_t i = 0; i < part.size(0).low; ++i) {
      const Term element =
          module_.call(Primitive::Index, part.element().stored, {graph_.integer(i), variable});
      elements.push_back(converter.convert({element, part.element()}, element_of(shape.stored)));
    }
  }
  return {graph_.after(lets, module_.call(Primitive::VecInit, shape.stored, elements, call.position())),
          shape};
}

}  // namespace rewrite::backend
