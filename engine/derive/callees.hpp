#pragma once

#include <functional>

#include "derive/table.hpp"

namespace rewrite::derive {

// Which calls are looked into in one mode, and what a function goes through before it is flattened.
class Callees {
 public:
  using Preparation = std::function<Term(Term lambda, const Set<Symbol>& kept, bool is_exact)>;

  Callees(Program& program, Mode mode, Preparation prepare)
      : table(program, mode), graph_(program.graph), prepare_(std::move(prepare)) {}

  // Whether its derivative is that of its body.
  bool looks_into(const Function& function);
  // Whether it is then a Routine. Others are inlined.
  bool is_outlined(const Function& function);
  // Whether the term may change a tensor in place. Unlike its traits, this counts `$push`.
  bool updates(Term term);
  // The functions that a term reaches through those that are looked into. Each is visited before its body is
  // read.
  void visit_reached(Term term, const std::function<void(Function&)>& visit);
  Term prepared(Term lambda);
  // The term with loops for its streams. Its calls stay, for the sake of any mode.
  Term lowered(Term term);

  Table table;
  bool is_exact = true;  // the value is asked for, so preparing must leave its last bit alone

 private:
  std::int64_t inlined_size(const Function& function);
  std::int64_t inlined_size(Term term);

  Graph& graph_;
  Preparation prepare_;
  Map<const Function*, std::int64_t> sizes_;
};

}  // namespace rewrite::derive
