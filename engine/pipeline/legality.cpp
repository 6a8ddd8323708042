#include "pipeline/legality.hpp"

#include <algorithm>

#include "eval/constant.hpp"
#include "pipeline/constraints.hpp"
#include "print/printer.hpp"

namespace rewrite {
namespace {

constexpr std::size_t most_problems = 20;
constexpr std::size_t nodes_shown = 12;

class LegalityCheck {
 public:
  LegalityCheck(const Program& program, const Phase& phase) : program_(program), phase_(phase) {}

  // What stands inside a leftover is usually left over for the same reason, and is not reported.
  void check(Term term, Position nearest) {
    if (term.is_atom()) return;
    if (term.position()) nearest = term.position();
    if (!phase_.legal->allows(term)) return report(term, nearest);
    for (const Term operand : term.operands()) check(operand, nearest);
  }

  void throw_if_any() {
    std::ranges::stable_sort(problems, {}, &Problem::position);
    if (!problems.empty()) throw Error(std::move(problems));
  }

  std::vector<Problem> problems;

 private:
  // A check that always fails is why the term was left, and says more than that it was.
  std::optional<Problem> certain_trap(Term term, Position nearest) const {
    if (term.is_total()) return std::nullopt;
    if (term.position()) nearest = term.position();
    for (const Term operand : term.operands().first(term.strict_count())) {
      if (auto found = certain_trap(operand, nearest)) return found;
    }
    std::optional<std::string> message;
    if (term.is(Kind::Assert) && term[0].is(Kind::Literal) && !term[0].boolean())
      message = "assertion failed";
    if (term.is(Kind::Call) && std::ranges::all_of(term.operands(), is_constant))
      message = trap_of(program_, term);
    if (message) {
      return Problem{
          nearest, *message, {{{}, fmt::format("the phase `{}` found that this always traps", phase_.name)}}};
    }
    const bool goes_on = term.is(Kind::Let) || term.is(Kind::Unpack) || term.is(Kind::Assert);
    return goes_on ? certain_trap(term.body(), nearest) : std::nullopt;
  }

  void report(Term term, Position position) {
    if (problems.size() == most_problems || !reported_.insert(position.offset).second) return;
    if (const std::optional<Problem> trap = certain_trap(term, position)) {
      if (trap->position == position || reported_.insert(trap->position.offset).second)
        problems.push_back(*trap);
      return;
    }
    problems.push_back(
        {position, fmt::format("`{}` is not legal after the phase `{}`, and no rule removed it: {}",
                               operation_name(term).text(), phase_.name, to_string(term, nodes_shown))});
  }

  const Program& program_;
  const Phase& phase_;
  Set<std::uint32_t> reported_;
};

}  // namespace

void check_legal(const Program& program, const Step& step, Slice<Function*> roots) {
  if (!step.phase.legal) return;
  // A def that takes a function is a template: only its uses must be legal.
  std::vector<CallSite> sites = sites_of(roots);
  std::erase_if(sites, [&](const CallSite& site) {
    const Function& function = *site.function;
    const bool is_driver = function.body && function.body.body().has_effect() && !holds_felt(function.result);
    return function.argument.holds_function() || (is_driver && step.phase.exempts_drivers);
  });

  LegalityCheck legality(program, step.phase);
  reachable(sites, [&](const Function& function) {
    const bool is_emitted = function.is_def() || function.recursive || is_own_edef(function);
    if (!is_emitted || !step.rewrites(function)) return false;
    const std::size_t before = legality.problems.size();
    legality.check(function.body.body(), function.declaration->position);
    return legality.problems.size() == before;
  });
  legality.throw_if_any();
}

void check_legal(const Program& program, const Step& step, Term term) {
  if (!step.phase.legal) return;
  LegalityCheck legality(program, step.phase);
  legality.check(term, {});
  legality.throw_if_any();
}

}  // namespace rewrite
