#pragma once

#include <optional>
#include <vector>

#include "egraph/core/flat_rewriter.hpp"
#include "egraph/flatten.hpp"
#include "egraph/saturate.hpp"
#include "egraph/term_rewriter.hpp"

namespace rewrite::egraph {

// Runs a rule set over an e-graph until it saturates or meets a limit.
//
// A rule is not looked at until an operator with its trigger turns up, so rules that cannot match cost
// nothing. It then goes to the FlatRewriter if it can, and to the TermRewriter otherwise.
class Runner {
 public:
  Runner(Program& program, const RuleSet& rules, TermGraph& graph, const SaturationOptions& options,
         const RewriteContext& context);

  SaturationReport run();

  // Whether any rule taught the e-graph anything.
  bool has_fired() const { return has_fired_; }
  const std::vector<Finding>& findings() const { return by_terms_.findings(); }

 private:
  struct Active {
    const CompiledRule* compiled;
    bool is_flat = false;
    RuleId flat_id = 0;
    bool drops_variable = false;
    SmallVector<Term> variables;
  };

  bool iterate();
  void take_in_operators();
  void activate(const CompiledRule& compiled);
  bool can_stay_flat(const Active& rule) const;
  void report_flat(const Active& rule);
  void report_firing(const Active& rule, Slice<ClassId> row);

  Program& program_;
  const RuleSet& rules_;
  TermGraph& graph_;
  const SaturationOptions& options_;
  Observer* observer_;
  std::int64_t allowance_;

  ClassIndex index_;
  Witnesses witnesses_;
  Applier applier_;
  FlatRewriter by_ids_;
  TermRewriter by_terms_;

  std::vector<Active> active_;
  Set<const CompiledRule*> activated_;
  Operator next_operator_ = first_free_operator;
  Set<const Function*> given_whole_tuples_;
  bool has_fired_ = false;
};

}  // namespace rewrite::egraph
