#pragma once

#include <functional>

#include "derive/writer.hpp"

namespace rewrite::derive {

// Whether the function takes a function and may differentiate it, so that only its specialisations can run.
bool needs_specialising(const Function& function);

// Removes functions as values, so that whatever is differentiated is a `lam` that stands in plain sight.
class Specialiser {
 public:
  // Gives the term with loops for its streams.
  using Lowering = std::function<Term(Term)>;

  Specialiser(Writer& writer, Lowering lower);

  // The term without its variables that hold functions. It calls no function that needs specialising.
  Term resolved(Term term);
  // Removes such a variable at the root, or gives the term itself.
  Term simplified(Term term);
  // The body of the callee, on the call's operands.
  Term inlined(Term call, Function& callee);
  Term applied(Term lambda, Slice<Term> operands, Position at);
  // A call of a def that has the call's functions built in, and takes what they capture instead.
  Term specialised(Term call);

  // Starts the count of work towards the limit again.
  void restart(Position at);

 private:
  struct Specialisation {
    Term functions;  // a Lambda from what they capture
    Function* function;
  };

  Term peeled(Term value, Terms& steps);
  bool asks(const Function& function);

  Writer& writer_;
  Graph& graph_;
  Lowering lower_;
  Map<std::pair<const Function*, std::uint32_t>, std::vector<Specialisation>> specialisations_;
  Map<const Function*, bool> asks_;
  std::int64_t most_nodes_ = 0;
  Position asked_at_;
};

bool holds_lambda(Type type);

}  // namespace rewrite::derive
