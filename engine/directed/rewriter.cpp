#include "directed/rewriter.hpp"

#include <algorithm>

#include "directed/analysis.hpp"
#include "directed/budget.hpp"
#include "directed/pairs.hpp"
#include "directed/selector.hpp"
#include "ir/asserts.hpp"
#include "ir/substitute.hpp"
#include "support/assign.hpp"
#include "support/stack.hpp"

namespace rewrite {
namespace {

constexpr int most_nested_lets = 64;

// Note [Passes]
// A pass rewrites the operands of a node and then the node, until no rule fires there. It marks each node
// that it has finished with, so that what a rule merely moves is not visited again. A marked node may have
// moved to where more is known, so passes go on until one fires nothing.
//
// Note [Delayed substitution]
// Substituting for a let costs the distance to the variable's use, which for a chain of n lets adds up to
// n^2. But until the pass has gone under the let, no marked node mentions the variable and every use is
// still to be visited. So the variable is only noted, and replaced when the pass gets there. This is why
// the let rules are `:early`.
class Rewriter {
 public:
  Rewriter(Program& program, const RuleSet& rules, Term lambda, const RewriteContext& context)
      : graph_(program.graph),
        rules_(rules),
        index_(rules.index()),
        applier_(program, context),
        selector_(graph_, rules, applier_, context.observer),
        budget_(program, lambda, context.function) {
    if (rules.has(Rule::Purpose::Infer))
      applier_.analysis = &analysis_.emplace(program, rules, context.observer);
  }

  Term run(Term lambda) {
    check_facts(lambda);
    for (std::int64_t before = -1; before != budget_.steps();) {
      before = budget_.steps();
      start_pass();
      while (const Term converted = take(selector_.on_definition(lambda), lambda)) lambda = converted;
      if (rules_.on_definitions().size() < rules_.compiled().size()) lambda = visit_regions(lambda);
      if (before == budget_.steps() && !rules_.on_pairs().empty()) lambda = visit_pairs(lambda);
    }
    if (budget_.steps() > 0) check_facts(lambda);
    return lambda;
  }

 private:
  // Findings that disagree are an error even if nothing reads them.
  void check_facts(Term lambda) {
    if (analysis_) analysis_->cover(lambda);
  }

  void start_pass() {
    done_ = graph_.new_marks();
    delayed_ = done_ + 1;
    replacements_.clear();
    if (analysis_) analysis_->forget();
  }

  // Once nothing else fires, since a pair is harder for other rules to take apart than its halves.
  Term visit_pairs(Term lambda) {
    budget_.spend_on_walk(lambda);
    return rewrite_pairs(graph_, applier_.scope, rules_.on_pairs(), lambda,
                         [&](const CompiledRule& rule, Term pair) {
                           const Term result = take(selector_.on_pair(rule, pair), pair);
                           if (result && analysis_)
                             analysis_->forget();  // it is not told of the lets that this walk enters
                           return result;
                         });
  }

  // This is on the stack once for each let of a chain, so what needs a large frame is not inlined into it.
  Term visit(Term term) {
    check_stack();
    for (;;) {
      if (term.is(Kind::Variable) && term.mark() == delayed_) return replacement(term);
      if (term.is_atom() ? !index_.has_rules_for(term.kind(), false) : term.mark() == done_) return term;

      // Flattening lets before they are visited keeps a deep nest of them linear.
      const bool early = index_.has_rules_for(term.kind(), true);
      const bool nests = term.is(Kind::Let) && (term[0].is(Kind::Let) || term[0].is(Kind::Unpack));
      Term next = early && nests && term[0].mark() != done_ ? fire(term, true) : Term();
      if (!next) term = visit_strict_operands(term);
      if (!next && early) next = fire(term, true);
      if (!next) term = visit_regions(term);
      if (!next) next = fire(term, false);
      if (!next) break;
      term = term.is(Kind::Let) ? next : with_lets_renewed(next);
    }
    if (!term.is_atom()) term.mark() = done_;
    return term;
  }

  // A rule that matches through lets puts them back around its result. The pass has been under those, so it
  // cannot delay their substitution. Where they are many, a copy with new variables is the cheaper.
  [[gnu::noinline]] Term with_lets_renewed(Term term) {
    constexpr std::uint64_t fewest_lets = 32;
    std::uint64_t moved = 0;
    for (Term let = term; let.is(Kind::Let) && let.mark() != done_ && let.binders()[0].mark() == done_;
         let = let.body()) {
      ++moved;
    }
    return moved >= fewest_lets && moved * moved > term.size() ? copy(graph_, term) : term;
  }

  [[gnu::noinline]] Term visit_strict_operands(Term term) {
    Terms operands(term.operands().begin(), term.operands().end());
    const bool counts = (term.is(Kind::Call) || term.is(Kind::Stage)) &&
                        term.callee().declaration->each_index && operands.size() > 1;
    for (std::size_t i = 0; i < term.strict_count(); ++i) {
      const bool takes_index = counts && i + 1 == operands.size() && operands[i].is(Kind::Lambda);
      if (takes_index) applier_.premises.assume_indices(operands[i], operands[0]);
      operands[i] = visit(operands[i]);
      if (takes_index) applier_.premises.retract();
    }
    return graph_.with_operands(term, operands);
  }

  Term visit_regions(Term term) {
    if (term.strict_count() == term.operands().size()) return term;
    for (const Term binder : term.binders()) binder.mark() = done_;
    if (analysis_) analysis_->enter(term);
    if (term.is(Kind::Let) && term[0].is_pure()) return visit_let(term);
    if (term.is(Kind::Unpack) && term[0].is_pure()) return visit_unpack(term);
    return visit_with_premises(term);
  }

  [[gnu::noinline]] Term visit_with_premises(Term term) {
    Terms operands(term.operands().begin(), term.operands().end());
    const bool tests = term.is(Kind::If) || term.is(Kind::Assert);
    for (std::size_t i = term.strict_count(); i < operands.size(); ++i) {
      const bool may_not_run = tests ? !term[0].is(Kind::Literal) : term.is(Kind::Join) && i == 0;
      const Assign conditional(applier_.is_conditional, applier_.is_conditional || may_not_run);
      if (tests) applier_.premises.assume(term[0], i == 1);
      operands[i] = visit(operands[i]);
      if (tests) applier_.premises.retract();
    }
    return graph_.with_operands(term, operands);
  }

  Term visit_let(Term let) {
    Scope& scope = applier_.scope;
    const Term variable = let.binders()[0];
    int budget = most_nested_lets;
    enter(let, let[1], budget);
    const Term body = visit(let[1]);
    if (body != let[1]) return scope.leave(graph_, variable, body, let.position());
    scope.forget(variable);
    return let;
  }

  // The lets in the value of a let are seen as if they stood before it, and end up there if a rule fires.
  // `rest` is what runs after the outermost.
  [[gnu::noinline]] void enter(Term let, Term rest, int& budget) {
    Term value = let[0];
    std::vector<Term> nested;
    for (; value.is(Kind::Let) && budget-- > 0; value = value[1]) {
      if (analysis_) analysis_->enter(value);
      enter(value, rest, budget);
      nested.push_back(value.binders()[0]);
    }
    // A value that stays where it is for the sake of its asserts is as good as used there.
    const bool ahead_of_effect = value.may_assert() && rest.has_effect();
    const bool shared = !let.uses_of_own().at_most_once() || ahead_of_effect || must_run(value);
    const bool overwritten = overwrites(rest, value) || (rest != let[1] && overwrites(let[1], value));
    applier_.scope.enter(let.binders()[0], {value, shared, overwritten, ahead_of_effect, std::move(nested)});
  }

  // Patterns see each variable as a component of the tuple. What a rule takes from there needs a let after
  // all.
  [[gnu::noinline]] Term visit_unpack(Term unpack) {
    Scope& scope = applier_.scope;
    const Term tuple = unpack[0];
    // A rule that read the tuple would keep it alive, and with it a tensor that could be updated in place.
    const bool is_hidden = may_update(unpack[1], tuple.type()) || tuple.may_assert();
    const bool is_named = !is_hidden && !tuple.is(Kind::Tuple) && !is_trivial(tuple);
    static const Symbol name("whole");
    const Term whole = is_named ? graph_.variable_for(tuple, name) : tuple;
    if (is_named) scope.enter(whole, {tuple});
    if (is_named && analysis_) analysis_->bind(whole, tuple);
    for (std::size_t i = 0; i < unpack.binders().size(); ++i) {
      if (tuple.is(Kind::Tuple) ? !is_trivial(tuple[i]) : is_hidden) continue;
      scope.enter(unpack.binders()[i],
                  {tuple.is(Kind::Tuple) ? tuple[i] : graph_.get(whole, i, unpack.position())});
    }
    const Term body = visit(unpack[1]);
    for (const Term variable : unpack.binders()) scope.forget(variable);
    if (is_named && (body.uses(whole).any || !scope.find(whole)->named.empty()))
      return scope.leave(graph_, whole, graph_.with_operands(unpack, {whole, body}), unpack.position());
    if (is_named) scope.forget(whole);
    return graph_.with_operands(unpack, {tuple, body});
  }

  [[gnu::noinline]] Term fire(Term term, bool early) {
    if (!index_.has_rules_for(term.kind(), early)) return {};
    const auto is_unvisited = [&](Term binder) { return binder.mark() != done_; };
    const bool may_defer = early && term.is(Kind::Let) && std::ranges::all_of(term.binders(), is_unvisited);
    return take(selector_.select(term, early, may_defer), term);
  }

  Term take(const std::optional<Selection>& selection, Term rewritten) {
    if (!selection) return {};
    const Firing& firing = selection->firing;
    budget_.spend(*selection->rule, rewritten);
    applier_.commit(firing);
    for (const Firing::Name& name : firing.names) {
      name.variable.mark() = done_;
      if (analysis_) analysis_->bind(name.variable, name.part);
    }
    if (firing.variable) {
      firing.variable.mark() = delayed_;
      replacements_[firing.variable] = {firing.value};
      if (analysis_) analysis_->bind(firing.variable, firing.value);
    }
    return firing.result;
  }

  Term replacement(Term variable) {
    Replacement& found = replacements_[variable];
    const Term value = found.value;
    const bool again = std::exchange(found.placed, true);
    return visit(again && value.contains_binder() ? copy(graph_, value) : value);
  }

  struct Replacement {
    Term value;
    bool placed = false;
  };

  Graph& graph_;
  const RuleSet& rules_;
  const RuleIndex& index_;
  Applier applier_;
  Selector selector_;
  Budget budget_;
  std::optional<Analysis> analysis_;
  std::uint32_t done_ = 0;     // marks a finished node, and a variable whose scope has been entered
  std::uint32_t delayed_ = 0;  // marks a variable that has a replacement
  Map<Term, Replacement> replacements_;
};

}  // namespace

Term rewrite_definition(Program& program, const RuleSet& rules, Term lambda, const RewriteContext& context) {
  const bool is_idle = rules.compiled().empty() && !rules.has(Rule::Purpose::Infer);
  return is_idle ? lambda : Rewriter(program, rules, lambda, context).run(lambda);
}

}  // namespace rewrite
