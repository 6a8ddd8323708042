#include <algorithm>

#include "prepare/passes.hpp"
#include "support/id_map.hpp"

namespace rewrite::backend {
namespace {

constexpr std::uint32_t deepest = 48;
// A function that weighs more than the first of these is cut into parts of about the second.
constexpr std::uint64_t heaviest_function = 4000;
constexpr std::uint64_t heaviest_part = 600;
// A call passes each free variable, so cutting where many are live would take quadratic space.
constexpr std::size_t most_parameters = 64;

// Roughly what a node costs a C++ compiler. Each tensor needs cleaning up on every way out of its scope.
std::uint64_t own_weight(Term term) {
  if (!term.type().holds_tensor() || term.is_atom() || term.is(Kind::Let)) return 1;
  return 20;
}

std::uint64_t weight_of(Term term) {
  std::uint64_t weight = own_weight(term);
  for (const Term operand : term.operands()) weight += weight_of(operand);
  return weight;
}

class Outliner {
 public:
  Outliner(Module& module, const Routine& routine)
      : module_(module),
        graph_(module.graph),
        function_(*routine.source),
        is_heavy_(weight_of(routine.lambda) > heaviest_function) {}

  std::size_t parts = 0;

  struct Piece {
    Term term;
    std::uint64_t weight = 1;
    std::uint32_t depth = 0;    // of the C++ for it
    std::uint32_t refused = 0;  // the size of the last part of it that had too many free variables
    std::uint32_t blocks = 0;   // its depth in braces alone, which temporaries cannot lessen
  };

  Piece visit(Term term) {
    if (term.is_atom()) return {term};
    for (const Term binder : term.binders()) variables_[binder.id()] = {next_binder_++, binder};
    const bool sequences = is_step(term);
    Terms operands;
    std::uint64_t weight = own_weight(term);
    std::uint32_t depth = 0;
    std::uint32_t refused = 0;
    std::uint32_t blocks = 0;
    for (const Term operand : term.operands()) {
      const Piece piece = cut(visit(operand));
      operands.push_back(piece.term);
      weight += piece.weight;
      refused = std::max(refused, piece.refused);
      depth = std::max(depth, piece.depth + (sequences && operands.size() == 2 ? 0 : 1));
      blocks = std::max(blocks, piece.blocks + (!sequences && operands.size() > term.strict_count() ? 1 : 0));
    }
    return {graph_.with_operands(term, operands), weight, depth, refused, blocks};
  }

 private:
  Piece cut(Piece piece) {
    const Term term = piece.term;
    if ((piece.depth < deepest && (!is_heavy_ || piece.weight < heaviest_part)) || term.jumps() ||
        term.type().holds_function() || term.is(Kind::Tuple)) {
      return piece;
    }
    std::vector<std::pair<std::size_t, Term>> free;
    const bool must_cut = piece.blocks >= 4 * deepest;
    if (!must_cut && piece.refused != 0 && term.size() < piece.refused + most_parameters) return piece;
    const bool too_many = term.free_variables().any_of([&](VariableId id) {
      free.push_back(variables_.at(id));
      return free.size() > most_parameters && !must_cut;
    });
    if (too_many) return {term, piece.weight, piece.depth, term.size(), piece.blocks};
    std::ranges::sort(free, {}, [](const auto& entry) { return entry.first; });
    Terms parameters;
    for (const auto& entry : free) parameters.push_back(entry.second);
    return {call_of_part(term, parameters), own_weight(term) + parameters.size(), 1};
  }

  Term call_of_part(Term body, Slice<Term> parameters) {
    const Position at = function_.body.position();
    Function& part = module_.add_function({
        .name = Symbol(std::string(function_.name.text()) + " part"),
        .argument = Type::argument_of(types_of(parameters)),
        .result = body.type(),
        .body = graph_.lambda(parameters, body, at),
        .traits = body.traits(),
    });
    module_.add_routine(part).is_part = true;
    ++parts;
    return graph_.call(part, parameters, at);
  }

  Module& module_;
  Graph& graph_;
  const Function& function_;
  bool is_heavy_;
  IdMap<VariableId, std::pair<std::size_t, Term>> variables_;  // with the order in which they are bound
  std::size_t next_binder_ = 0;
};

}  // namespace

std::size_t outline(Module& module) {
  std::size_t parts = 0;
  for (Routine* routine : module.defined()) {
    if (routine->lambda.size() < deepest) continue;
    Outliner outliner(module, *routine);
    routine->lambda = outliner.visit(routine->lambda).term;
    parts += outliner.parts;
  }
  module.reorder();
  return parts;
}

}  // namespace rewrite::backend
