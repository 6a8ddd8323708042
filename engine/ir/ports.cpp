#include "ir/ports.hpp"

#include <algorithm>
#include <map>

#include "ir/value_numbers.hpp"
#include "support/stack.hpp"

namespace rewrite {
namespace {

void add_jumps(Term term, Term label, Jumps& jumps) {
  if (!term.uses(label).any) return;
  check_stack();
  if (term.is(Kind::Jump) && term[0] == label) return jumps.all.push_back(term);
  if (term == label) jumps.escapes = true;
  if (term.is(Kind::Let)) jumps.lets.push_back(term);
  for (const Term operand : term.operands()) add_jumps(operand, label, jumps);
}

}  // namespace

Jumps jumps_to(Term label, Term body) {
  Jumps jumps;
  add_jumps(body, label, jumps);
  return jumps;
}

// Variables that start equal are taken to stay so, until some jump passes them different values.
std::vector<std::size_t> first_twins(Term loop, const Jumps& jumps) {
  const Slice<Term> variables = loop.variables();
  std::vector<std::size_t> twins(variables.size());
  const auto split = [&](const auto& difference) {
    std::map<std::pair<std::size_t, std::vector<std::uint32_t>>, std::size_t> firsts;
    for (std::size_t i = 0; i < twins.size(); ++i)
      twins[i] = firsts.try_emplace({twins[i], difference(i)}, i).first->second;
    return firsts.size();
  };
  ValueNumbers starts;
  std::size_t classes = split([&](std::size_t i) {
    return std::vector{jumps.escapes ? static_cast<std::uint32_t>(i) : starts.of(loop[i])};
  });
  for (std::size_t before = 0; classes != before && classes < twins.size();) {
    ValueNumbers numbers;
    for (std::size_t i = 0; i < twins.size(); ++i) numbers.define(variables[i], variables[twins[i]]);
    for (const Term let : jumps.lets) numbers.define(let.binders()[0], let[0]);
    before = std::exchange(classes, split([&](std::size_t i) {
                             std::vector<std::uint32_t> passed(jumps.all.size());
                             std::ranges::transform(jumps.all, passed.begin(),
                                                    [&](Term jump) { return numbers.of(jump[i + 1]); });
                             return passed;
                           }));
  }
  return twins;
}

}  // namespace rewrite
