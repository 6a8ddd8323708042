// Shapes through variables, branches, loops and calls.
#include "prepare/sizer.hpp"

#include <algorithm>

namespace rewrite::backend {
namespace {

// After so many rounds, or changes of one variable, nothing is assumed of what loops carry.
constexpr int most_rounds = 8;
constexpr int most_changes = 4;

// `$update` takes an element out by setting it to a `$dummy`, and then puts the new one in its place.
Set<Term> overwritten_sets(Term lambda) {
  Map<Term, Term> named;
  const auto empties = [](Term term) {
    return term.primitive() == Primitive::Set && term[term.operands().size() - 2].is(Kind::Dummy);
  };
  for_each_part(lambda, [&](Term let) {
    if (let.is(Kind::Let) && empties(let[0]) && !let.uses_of_own().several) named[let.binders()[0]] = let[0];
  });
  Set<Term> result;
  for_each_part(lambda, [&](Term set) {
    if (set.primitive() != Primitive::Set) return;
    const Term earlier = named.contains(set.body()) ? named.at(set.body()) : set.body();
    const auto indices = [](Term call) { return call.operands().first(call.operands().size() - 2); };
    if (empties(earlier) && std::ranges::equal(indices(set), indices(earlier), equal)) result.insert(earlier);
  });
  return result;
}

}  // namespace

// Each round assumes of the loops' variables what the last one found, until that holds.
Shaped Sizer::run(Term lambda, const std::vector<Shape>& parameters) {
  overwritten_ = overwritten_sets(lambda);
  for (;; ++rounds_) {
    is_stable_ = true;
    converter.costly.clear();
    Shaped result = function(lambda, parameters);
    if (is_stable_) return result;
  }
}

Shaped Sizer::function(Term lambda, const std::vector<Shape>& parameters) {
  Terms binders;
  for (std::size_t i = 0; i < parameters.size(); ++i)
    binders.push_back(bind(lambda.binders()[i], parameters[i]));
  Shaped body = visit(lambda.body());
  if (body.shape.is_never()) body.shape = Shape::any(lambda.body().type());
  return {graph_.lambda(binders, body.term, lambda.position()), body.shape};
}

Term Sizer::bind(Term variable, const Shape& shape) {
  const bool has_sizes = shape.type.is(TypeKind::Tensor) && !shape.ranges.empty();
  const Term stored = shape.stored == variable.type() && !has_sizes
                          ? variable
                          : graph_.variable(variable.name(), shape.stored);
  if (has_sizes) module_.sizes[stored] = shape.ranges;
  variables_[variable] = {stored, shape};
  return stored;
}

// The range analysis learns the sizes of a tensor from the variable that names it.
Shaped Sizer::with_sizes(const Shaped& value) {
  if (!value.shape.stored.is(TypeKind::Tensor) || value.shape.ranges.empty()) return value;
  const Term variable = module_.temporary(value.shape.stored);
  module_.sizes[variable] = value.shape.ranges;
  return {graph_.let(variable, value.term, variable), value.shape};
}

// A number whose value is known becomes a literal.
Shaped Sizer::known(Term term, const Shape& shape) {
  if (!shape.is_constant() || term.is(Kind::Literal)) return {term, shape};
  return {module_.after(term, graph_.literal(shape.type, shape.values().low)), shape};
}

Sizer::Values Sizer::visit_all(Slice<Term> terms) {
  Values values;
  values.reserve(terms.size());
  for (const Term term : terms) values.push_back(visit(term));
  return values;
}

Terms Sizer::terms_of(Slice<Shaped> values) {
  Terms terms;
  for (const Shaped& value : values) terms.push_back(value.term);
  return terms;
}

Shaped Sizer::visit(Term term) {
  switch (term.kind()) {
    case Kind::Literal:
    case Kind::Dummy: return known(term, shape_of_constant(term));
    case Kind::Variable: return known(variables_.at(term).term, variables_.at(term).shape);
    case Kind::Tuple: return tuple(term);
    case Kind::Get: {
      const Shaped whole = visit(term[0]);
      return known(graph_.with_operands(term, {whole.term}), whole.shape.component(term.component()));
    }
    case Kind::Let: {
      const Shaped value = visit(term[0]);
      const Term variable = bind(term.binders()[0], value.shape);
      Shaped body = visit(term[1]);
      const bool is_same = variable == term.binders()[0];
      body.term = is_same ? graph_.with_operands(term, {value.term, body.term})
                          : graph_.let(variable, value.term, body.term, term.position());
      return body;
    }
    case Kind::Lambda: {
      for (const Term parameter : term.binders()) bind(parameter, Shape::any(parameter.type()));
      return {graph_.with_operands(term, {as_written(visit(term.body()))}), Shape::any(term.type())};
    }
    case Kind::If: return branch(term);
    case Kind::Loop: return loop(term);
    case Kind::Join: return join_point(term);
    case Kind::Jump: return jump(term);
    default: return term.primitive() == Primitive::None ? call(term) : primitive(term);
  }
}

Shaped Sizer::tuple(Term term) {
  Values components = visit_all(term.operands());
  std::vector<Shape> shapes;
  for (Shaped& component : components) {
    if (Shape::keeps_parts(term.type())) {
      shapes.push_back(component.shape);
    } else {
      component.term = as_written(component);
    }
  }
  return {graph_.with_operands(term, terms_of(components)), Shape::tuple(term.type(), std::move(shapes))};
}

Shaped Sizer::branch(Term term) {
  const Shaped condition = visit(term[0]);
  if (condition.shape.is_constant()) {
    const Shaped taken = visit(term[condition.shape.values().low != 0 ? 1 : 2]);
    return {module_.after(condition.term, taken.term), taken.shape};
  }
  const Values sides = visit_all(term.operands().subspan(1));
  const Shape shape = join(sides[0].shape, sides[1].shape);
  return {graph_.with_operands(term, {condition.term, converter.convert(sides[0], shape.stored),
                                      converter.convert(sides[1], shape.stored)}),
          shape};
}

// What a loop's start or a jump gives a variable. Unless it `starts` the variable, its old shape has been
// used.
Term Sizer::pass(Term variable, const Shaped& value, bool starts) {
  Port& port = ports_[variable];
  const bool gives_up = port.changes >= most_changes || rounds_ >= most_rounds;
  const Shape wider =
      gives_up ? Shape::any(variable.type()) : join(port.shape, value.shape.without_numbers());
  if (wider != port.shape) {
    is_stable_ = is_stable_ && (starts || port.shape.is_never());
    port = {wider, port.changes + 1};
  }
  return converter.convert(value, wider.stored);
}

Shaped Sizer::loop(Term term) {
  destinations_[term.label()] = term;
  Terms initial;
  Terms variables;
  for (const Term variable : term.variables()) {
    initial.push_back(pass(variable, visit(term[initial.size()]), true));
    variables.push_back(bind(variable, ports_.at(variable).shape));
  }
  Shaped body = visit(term.body());
  if (body.shape.is_never() && !term.jumps()) body.shape = Shape::any(term.type());  // it never ends
  return {graph_.loop(term.label(), variables, initial, body.term, body.shape.stored, term.position()),
          body.shape};
}

Shaped Sizer::join_point(Term term) {
  destinations_[term.label()] = term;
  Shaped body = visit(term[1]);
  if (!body.term.uses(term.label()).any) return body;
  Terms variables;
  for (const Term variable : term.variables()) variables.push_back(bind(variable, ports_.at(variable).shape));
  const Shaped handler = visit(term[0]);
  const Shape shape = join(handler.shape, body.shape);
  return {graph_.join(term.label(), variables, converter.convert(handler, shape.stored),
                      converter.convert(body, shape.stored), term.position()),
          shape};
}

Shaped Sizer::jump(Term term) {
  Terms operands{term[0]};
  for (const Term variable : destinations_.at(term[0]).variables())
    operands.push_back(pass(variable, visit(term[operands.size()]), false));
  return {graph_.with_operands(term, operands), Shape::never()};
}

Shaped Sizer::call(Term term) {
  const Values operands = visit_all(term.operands());
  Terms passed;
  if (term.is(Kind::Apply) || !module_.callee(term).lambda) {
    for (const Shaped& operand : operands) passed.push_back(as_written(operand));
    return {graph_.with_operands(term, passed), Shape::any(term.type())};
  }
  std::vector<Shape> shapes;
  shapes.reserve(operands.size());
  for (const Shaped& operand : operands) shapes.push_back(operand.shape);
  const Callee callee = calls_(module_.callee(term), shapes);
  for (const Shaped& operand : operands)
    passed.push_back(converter.convert(operand, callee.routine->parameters[passed.size()]));
  return known(graph_.call(callee.routine->callee, passed, term.position()), callee.result);
}

}  // namespace rewrite::backend
