#pragma once

#include <deque>
#include <map>

#include "egraph/rules/class_rule.hpp"
#include "egraph/saturate.hpp"

namespace rewrite::egraph {

// Runs a rule set over an e-graph until it saturates, meets a limit or contradicts itself.
//
// A rule is not looked at until an operator with its trigger turns up, so rules that cannot match cost
// nothing. It is then specialised, and again whenever there is a new operator that it could match.
class Runner {
 public:
  // The firings go into the ledger, if there is one.
  Runner(TermGraph& graph, const RuleSet& rules, const SaturationOptions& options,
         const RewriteContext& context, Ledger* ledger = nullptr);

  // It also stops before an iteration if `is_done`, and the report's `stop` then means nothing.
  SaturationReport run(const std::function<bool()>& is_done = [] { return false; });
  // Its two halves, for a caller that goes on adding to the e-graph. The second makes that ready for
  // extraction, with nodes that must be taken back before it grows again.
  SaturationReport grow(const std::function<bool()>& is_done = [] { return false; });
  void finish();
  // Restores every invariant: congruence, the tables, and that classes which trap alike are one.
  void rebuild();
  Workshop& workshop() { return workshop_; }

  const RuleSet& rules() const { return rules_; }
  // Whether any rule taught the e-graph anything.
  bool has_fired() const { return !fired_.empty(); }
  // The rules that did, in the order in which they first did.
  const std::vector<const Rule*>& fired() const { return fired_; }
  // Under `:fast-math` two ways to compute a number may differ, so there is none once such a rule has fired.
  std::optional<Tables::Contradiction> contradiction() const;
  std::vector<Finding> findings() const {
    return workshop_.journal ? workshop_.journal->findings() : std::vector<Finding>();
  }

 private:
  struct Active {
    const CompiledRule* compiled;
    Rewriter::Account* account;
    std::map<Specialiser::Identity, std::unique_ptr<ClassRule>> shapes;
    std::vector<Catalogue::Key> keys;  // that it is waiting on
    bool is_stale = true;
  };

  bool iterate();
  void activate(const CompiledRule& compiled);
  bool specialise();
  void specialise(Active& rule, Specialiser& specialiser);
  void report_firings();

  TermGraph& graph_;
  const RuleSet& rules_;
  const SaturationOptions& options_;
  Observer* observer_;
  std::int64_t allowance_;

  Rewriter rewriter_;
  Workshop workshop_;
  Catalogue catalogue_;
  std::deque<Active> active_;
  Set<const CompiledRule*> activated_;
  Map<Catalogue::Key, std::vector<Active*>> waiting_;
  std::vector<const Rule*> fired_;
  Set<const Rule*> has_fired_;
};

}  // namespace rewrite::egraph
