#pragma once

#include <optional>

#include "emit/emit.hpp"

namespace rewrite::emitter {

// How the one argument of a function maps to C++ parameters. Lambdas and primitives always take many.
class Convention {
 public:
  Convention(Graph& graph, Signatures signatures) : graph_(graph), signatures_(signatures) {}

  // Whether a value of the type, `depth` tuples inside the argument, is passed as its components.
  static bool is_spread(Type type, Signatures signatures, int depth);
  static SmallVector<Type> parameters(Type argument, Signatures signatures);

  // What a Call or an Apply passes, with each index and size of a tensor primitive as one operand for each
  // dimension. Nothing if a tuple would have to be computed first; normalise() leaves no such call.
  std::optional<Terms> try_arguments(Term call) const;
  Terms arguments(Term call) const;

  // Brings a definition's Lambda to the few shapes that the writer knows: its parameters and those of inner
  // Lambdas are the C++ ones, `build` has a Lambda, and there is no Unpack, `tap` or applied Lambda.
  Term normalise(Term lambda) const;

  Signatures signatures() const { return signatures_; }

 private:
  bool spread(Term value, Signatures signatures, int depth, Terms& result) const;

  Graph& graph_;
  Signatures signatures_;
};

bool is_build(Term term);

}  // namespace rewrite::emitter
