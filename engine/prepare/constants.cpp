// Tensors that are the same at every call: static data, or else computed once.
#include <algorithm>
#include <ranges>

#include "prepare/passes.hpp"

namespace rewrite::backend {
namespace {

class TableExtractor {
 public:
  explicit TableExtractor(Module& module) : module_(module), graph_(module.graph) {}

  Term visit(Term term) {
    // The scheduler names the rows that are equal, so a row may be a variable.
    constexpr std::uint32_t largest_repeated = 64;
    Terms operands;
    for (const Term operand : term.operands()) {
      operands.push_back(visit(operand));
      if (!term.is(Kind::Let) || operands.size() > 1 || operands[0].size() > largest_repeated) continue;
      const Term value = constant(operands[0]);
      if (value && value.size() <= largest_repeated) constants_[term.binders()[0]] = value;
    }
    const Term result = graph_.with_operands(term, operands);
    if (result.is(Kind::Let) && !result.uses_of_own().any && constants_.contains(result.binders()[0]))
      return result[1];
    return result.primitive() == Primitive::VecInit && !result.type().holds_function() ? vector(result)
                                                                                       : result;
  }

  std::size_t tables = 0;

 private:
  // The term as data, without variables. Null if it is not constant.
  Term constant(Term term) const {
    if (const auto known = constants_.find(term); known != constants_.end()) return known->second;
    if (term.is(Kind::Literal) || term.primitive() == Primitive::Table) return term;
    if (term.is(Kind::Dummy)) return term.type().holds_function() ? Term() : term;
    if (!term.is(Kind::Tuple) && term.primitive() != Primitive::ToFelt && term.primitive() != Primitive::Some)
      return {};
    Terms parts;
    for (const Term operand : term.operands()) {
      parts.push_back(constant(operand));
      if (!parts.back()) return {};
    }
    return graph_.with_operands(term, parts);
  }

  // A long vector with gaps is a table too, whose gaps are then set: statements, which can be cut into parts.
  Term vector(Term call) {
    constexpr std::size_t longest_expression = 64;
    const Type element = call.type().element();
    Terms elements;
    std::vector<std::size_t> gaps;
    for (const Term operand : call.operands()) {
      const Term value = constant(operand);
      if (!value) gaps.push_back(elements.size());
      elements.push_back(value ? value : graph_.dummy(element));
    }
    if (!gaps.empty() && (elements.size() <= longest_expression ||
                          (!element.holds_tensor() && 2 * gaps.size() > elements.size()))) {
      return call;
    }
    ++tables;
    Term result = module_.table(graph_.with_operands(call, elements));
    std::vector<std::pair<Term, Term>> lets;
    for (const std::size_t gap : gaps) {
      lets.emplace_back(graph_.variable(Symbol("table"), call.type()), result);
      result = module_.program.call(
          "set", {graph_.integer(static_cast<std::int64_t>(gap)), call[gap], lets.back().first},
          Origin::Library, call.position());
    }
    for (const auto& [variable, value] : std::views::reverse(lets))
      result = graph_.let(variable, value, result);
    return result;
  }

  Module& module_;
  Graph& graph_;
  Map<Term, Term> constants_;  // of let variables
};

// Whether all of its costly work is to fill tensors with one value. Those are made to be changed.
bool only_fills(Term term) {
  if (term.is(Kind::Tuple) || term.is(Kind::Let))
    return std::ranges::all_of(term.operands(),
                               [](Term part) { return !part.is_costly() || only_fills(part); });
  if (term.primitive() != Primitive::Build) return primitive_of(term) == Primitive::Reserve;
  return term.body().is(Kind::Lambda) && is_trivial(term.body().body());
}

Term with_remembered(Module& module, Term term, std::size_t& count) {
  if (!term.is_costly() && !term.contains_binder()) return term;
  if (!is_counted(term.type()) || !term.is_costly() || !term.is_pure() || !term.free_variables().empty() ||
      only_fills(term)) {
    return map_operands(module.graph, term, [&](Term part) { return with_remembered(module, part, count); });
  }
  ++count;
  return module.call(Primitive::Remembered, term.type(), {module.graph.lambda({}, term)}, term.position());
}

}  // namespace

std::size_t extract_tables(Module& module) {
  TableExtractor extractor(module);
  for (Routine* routine : module.defined()) routine->lambda = extractor.visit(routine->lambda);
  return extractor.tables;
}

std::size_t remember_constants(Module& module) {
  Set<const Routine*> run_once;
  if (const Routine* entry = module.entry()) {
    run_once.insert(entry);
    const Term call = entry->lambda.body();
    if (call.is(Kind::Call) && primitive_of(call) == Primitive::None) run_once.insert(&module.callee(call));
  }
  std::size_t count = 0;
  for (Routine* routine : module.defined()) {
    if (!run_once.contains(routine)) routine->lambda = with_remembered(module, routine->lambda, count);
  }
  return count;
}

}  // namespace rewrite::backend
