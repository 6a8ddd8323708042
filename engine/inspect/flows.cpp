#include "inspect/flows.hpp"

#include <algorithm>
#include <ranges>

#include "derive/specialiser.hpp"
#include "front/derivations.hpp"
#include "ir/results.hpp"
#include "pipeline/call_sites.hpp"

namespace rewrite {
namespace {

// A stream or a stage, a tap, or a call that makes or takes a vector or takes a function.
bool is_part_of_flow(Term term) {
  if (term.is(Kind::Stream) || term.is(Kind::Stage)) return true;
  if (!term.is(Kind::Call)) return false;
  switch (term.primitive()) {
    case Primitive::Tap:
    case Primitive::Build:
    case Primitive::VecInit: return true;
    case Primitive::None: {
      const auto is_bulky = [](Type type) { return type.holds_tensor() || type.holds_function(); };
      return is_bulky(term.type()) || is_bulky(term.callee().argument);
    }
    default: return is_update(term.primitive());
  }
}

Term result_of(Term term) { return after_steps(term.is(Kind::Lambda) ? term.body() : term); }

// Whether the term takes its elements from this operand.
bool draws_on(Term term, std::size_t operand) {
  if (term.is(Kind::Stage)) return false;
  if (term.primitive() == Primitive::Tap) return operand == 1;
  if (term.type().is_stage()) return result_of(term[operand]).type().is(TypeKind::Producer);
  return term[operand].type().is(TypeKind::Tensor);
}

class FlowFinder {
 public:
  FlowFinder(const Function& within, std::function<bool(Term)> is_wanted, std::vector<Flow>& flows)
      : within_(within), is_wanted_(std::move(is_wanted)), flows_(flows) {}

  // Flows are listed in the order in which they start. One that has become part of another is left empty.
  void search(Term term, Term variable = {}) {
    if (is_step(term)) {
      const Term bound = term.is(Kind::Let) ? term.binders()[0] : Term();
      if (bound && !bound.position() && term.uses_of_own().at_most_once()) temporaries_.insert(bound);
      search(term[0], bound);
      search(term.body(), variable);
    } else if (!is_wanted_(term)) {
      for (const Term operand : term.operands()) search(operand);
    } else if (seen_.insert(term).second) {
      add_flow(term, variable);
    }
  }

 private:
  void add_flow(Term last, Term variable) {
    Flow flow;
    std::vector<Term> others;
    extend(flow, last, others);
    flow.within = &within_;
    flow.variable = variable;
    const auto lambdas =
        std::ranges::stable_partition(others, [](Term each) { return !each.is(Kind::Lambda); });
    for (const Term other : std::span(others.begin(), lambdas.begin())) search(other);
    if (last.is(Kind::Call) && temporaries_.contains(variable)) flow_of_[variable] = flows_.size();
    flows_.push_back(std::move(flow));
    for (const Term lambda : lambdas) search(lambda);
  }

  // Adds the term and what leads to it. `others` gets the operands that are no part of the flow.
  void extend(Flow& flow, Term term, std::vector<Term>& others) {
    if (term.is(Kind::Stream)) {
      for (const Term stage : term.operands())
        is_wanted_(stage) ? extend(flow, stage, others) : others.push_back(stage);
      return;
    }
    const auto operands = std::views::iota(std::size_t{0}, term.operands().size());
    const auto inputs = std::ranges::count_if(operands, std::bind_front(draws_on, term));
    for (const std::size_t i : operands) {
      Flow input = draws_on(term, i) ? flow_to(term[i], others) : Flow();
      if (input.terms.empty()) {
        others.push_back(term[i]);
      } else if (inputs == 1 && flow.terms.empty()) {
        flow = std::move(input);
      } else {
        input.operand = i;
        flow.inputs.push_back(std::move(input));
      }
    }
    flow.terms.push_back(term);
  }

  // Empty if the operand is no flow, or is a loop of its own.
  Flow flow_to(Term operand, std::vector<Term>& others) {
    if (const auto found = flow_of_.find(operand); found != flow_of_.end())
      return std::exchange(flows_[found->second], {});
    const Term source = result_of(operand).type().is_stage() ? result_of(operand) : operand;
    Flow flow;
    if (!is_wanted_(source) || (source.is(Kind::Stream) && !source.type().is_stage())) return flow;
    for (Term step = operand; step != source; step = step.body()) {
      if (is_step(step)) others.push_back(step[0]);
    }
    extend(flow, source, others);
    return flow;
  }

  const Function& within_;
  std::function<bool(Term)> is_wanted_;
  std::vector<Flow>& flows_;
  Set<Term> seen_;
  // Variables that only keep an operand in its place among the effects, and the flows that they hold.
  Set<Term> temporaries_;
  Map<Term, std::size_t> flow_of_;
};

bool asks_for_derivative(const Function* function) {
  return request_of(*function) || derive::needs_specialising(*function);
}

}  // namespace

bool Flow::any_of(const std::function<bool(Term)>& predicate) const {
  return std::ranges::any_of(terms, predicate) ||
         std::ranges::any_of(inputs, [&](const Flow& input) { return input.any_of(predicate); });
}

std::vector<Function*> own_functions(Term entry) {
  const auto is_own = [](const Function& function) { return !function.declaration->is_library(); };
  std::vector<Function*> functions;
  for (const CallSite& site : reachable(sites_in(entry), is_own)) {
    if (is_own(*site.function) && site.function->meaning()) functions.push_back(site.function);
  }
  std::ranges::stable_sort(functions, {}, [](const Function* each) { return each->declaration->position; });
  return functions;
}

std::vector<Flow> find_flows(Term entry, const std::function<bool(const Function&, Term)>& is_wanted) {
  std::vector<Flow> flows;
  for (const Function* function : own_functions(entry)) {
    const auto is_shown = [&](Term term) { return is_part_of_flow(term) && is_wanted(*function, term); };
    FlowFinder(*function, is_shown, flows).search(function->meaning());
  }
  std::erase_if(flows, [](const Flow& flow) { return flow.terms.empty(); });
  return flows;
}

WrittenCalls::WrittenCalls(const std::vector<Function*>& functions) {
  for (const Function* function : functions) {
    if (function->declaration->form == nullptr) continue;
    const Term meaning = function->meaning();
    add(*function, meaning.body(), std::ranges::any_of(callees(meaning), asks_for_derivative), false);
  }
  std::ranges::sort(taps);
  taps.erase(std::ranges::unique(taps).begin(), taps.end());
}

WrittenCalls::Key WrittenCalls::key(const Function& within, Term term) {
  return {&within, term.position().offset, term.is(Kind::Stream) ? nullptr : &term.callee()};
}

// In a function that `derives`, only a `lam` that goes straight to the library is sure to run as it is.
void WrittenCalls::add(const Function& within, Term term, bool derives, bool may_be_derived) {
  if (term.primitive() == Primitive::Tap) taps.push_back(term.position());
  if (!may_be_derived && term.position() && is_part_of_flow(term)) calls_.insert(key(within, term));
  const bool runs_lambdas = (term.is(Kind::Call) || term.is(Kind::Stage)) &&
                            term.callee().declaration->is_library() && !request_of(term.callee());
  for (const Term operand : term.operands())
    add(within, operand, derives, may_be_derived || (derives && operand.is(Kind::Lambda) && !runs_lambdas));
}

// A derivative has no taps, so any that is left is as it was written.
bool WrittenCalls::contains(const Function& within, Term term) const {
  return term.primitive() == Primitive::Tap || calls_.contains(key(within, term));
}

}  // namespace rewrite
