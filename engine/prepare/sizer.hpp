#pragma once

#include <functional>

#include "prepare/convert.hpp"

namespace rewrite::backend {

// Infers the shapes in one function, and writes it again with its values stored as they say.
class Sizer {
 public:
  // What to call for operands of these shapes, and the shape of the result. It takes its `parameters`.
  struct Callee {
    Routine* routine;
    Shape result;
  };
  using Calls = std::function<Callee(Routine&, const std::vector<Shape>&)>;

  // The elements of the `unpacked` types of tensor are never small vectors.
  Sizer(Module& module, const std::function<bool(Type)>& is_unpacked, const Calls& calls)
      : converter(module), module_(module), graph_(module.graph), is_unpacked_(is_unpacked), calls_(calls) {}

  // The new Lambda, with the shape of its result.
  Shaped run(Term lambda, const std::vector<Shape>& parameters);

  Converter converter;

 private:
  using Values = std::vector<Shaped>;
  // A variable of a loop or join point. Its shape only ever widens.
  struct Port {
    Shape shape = Shape::never();
    int changes = 0;
  };

  // sizer.cpp
  Shaped visit(Term term);
  Values visit_all(Slice<Term> terms);
  Shaped with_sizes(const Shaped& value);
  Term bind(Term variable, const Shape& shape);
  Term as_written(const Shaped& value) { return converter.convert(value, value.shape.type); }
  Shaped function(Term lambda, const std::vector<Shape>& parameters);
  Shaped tuple(Term term);
  Shaped branch(Term term);
  Shaped loop(Term term);
  Shaped join_point(Term term);
  Term pass(Term variable, const Shaped& value, bool starts);
  Shaped jump(Term term);
  Shaped call(Term term);
  Shaped known(Term term, const Shape& shape);

  // sizer_primitives.cpp
  Shaped primitive(Term call);
  Shaped scalar(Term call, const Values& operands);
  Shaped build(Term call);
  Shaped build_with(Term call);
  Shaped literal_vector(Term call, const Values& operands);
  Shaped set(Term call, const Values& operands);
  Shaped append(Term call, const Values& operands);
  Shaped concatenate(Term call, const Values& operands, const Shape& shape);
  Shape shape_of_constant(Term term);
  Shape array(Type type, Slice<Range> sizes, const Shape& element, bool may_be_small) const;
  Shaped made(Term call, const Shape& shape, Slice<Term> operands);
  static Terms terms_of(Slice<Shaped> values);

  Module& module_;
  Graph& graph_;
  const std::function<bool(Type)>& is_unpacked_;
  const Calls& calls_;
  Map<Term, Shaped> variables_;
  Map<Term, Port> ports_;
  Map<Term, Term> destinations_;  // the Loop or Join of each label
  Set<Term> overwritten_;         // `set`s whose element is set again before anything reads it
  bool is_stable_ = true;
  int rounds_ = 0;
};

}  // namespace rewrite::backend
