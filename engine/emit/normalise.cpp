#include <algorithm>
#include <ranges>

#include "emit/convention.hpp"
#include "emit/flow.hpp"
#include "print/variable_names.hpp"

namespace rewrite::emitter {
namespace {

std::vector<Symbol> component_names(Term variable) {
  const std::string_view name = variable.name().text();
  std::vector<Symbol> names = joined_names(variable);
  while (names.size() < variable.type().size())
    names.emplace_back(fmt::format("{}{}", name.substr(0, 40), names.size() + 1));
  return names;
}

class Normaliser {
 public:
  Normaliser(Graph& graph, const Convention& convention) : graph_(graph), convention_(convention) {}

  Term lambda(Term term, Signatures signatures) {
    Terms parameters;
    Lets lets;
    take(graph_.argument_of(term.binders()), signatures, 0, parameters, lets);
    return graph_.lambda(parameters, wrap(lets, visit(term.body())), term.position());
  }

 private:
  using Lets = std::vector<std::pair<Term, Term>>;

  // Makes parameters for a variable or a tuple of variables, and gives what it then stands for.
  Term take(Term pattern, Signatures signatures, int depth, Terms& parameters, Lets& lets) {
    const Type type = pattern.type();
    if (!Convention::is_spread(type, signatures, depth)) {
      parameters.push_back(pattern.is(Kind::Variable) ? pattern : graph_.variable(Symbol("arguments"), type));
      if (pattern.is(Kind::Tuple)) unpack(pattern.operands(), parameters.back(), lets);
      return parameters.back();
    }
    const auto names = pattern.is(Kind::Tuple) ? std::vector<Symbol>() : component_names(pattern);
    Terms components;
    for (std::size_t i = 0; i < type.size(); ++i) {
      const Term part = pattern.is(Kind::Tuple) ? pattern[i] : graph_.variable(names[i], type[i]);
      components.push_back(take(part, signatures, depth + 1, parameters, lets));
    }
    return replacements_[pattern] = graph_.tuple(components);
  }

  void bind(Term variable, Term value, Lets& lets) {
    if (value.is(Kind::Variable)) {
      replacements_[variable] = value;
    } else {
      lets.emplace_back(variable, value);
    }
  }

  Term named(Term value, Lets& lets) {
    if (value.is_atom()) return value;
    lets.emplace_back(graph_.variable_for(value, Symbol("t")), value);
    return lets.back().first;
  }

  void unpack(Slice<Term> variables, Term tuple, Lets& lets) {
    if (!tuple.is(Kind::Tuple) && !is_trivial(tuple)) tuple = named(tuple, lets);
    for (std::size_t i = 0; i < variables.size(); ++i) {
      bind(variables[i], tuple.is(Kind::Tuple) ? tuple[i] : graph_.get(tuple, i), lets);
    }
  }

  Term wrap(const Lets& lets, Term body) {
    for (const auto& [variable, value] : std::views::reverse(lets)) body = graph_.let(variable, value, body);
    return body;
  }

  Term bound(Slice<Term> variables, Term value, bool unpacks, Term body) {
    // What takes a loop's tuple apart moves to where the loop makes it, so that it is never made.
    const auto head = unpacks && value.is(Kind::Loop) ? head_of(value) : std::nullopt;
    if (head && head->exit.is(Kind::Tuple) && only_jumps_to(head->body, value.label())) {
      const Term rest = bound(variables, head->exit, true, body);
      const Term step = graph_.branch(head->test, head->goes_on_if ? head->body : rest,
                                      head->goes_on_if ? rest : head->body);
      return graph_.loop(value.label(), value.variables(), value.operands().first(value.strict_count()),
                         step);
    }
    Lets lets;
    unpacks ? unpack(variables, value, lets) : bind(variables[0], value, lets);
    return wrap(lets, visit(body));
  }

  Terms visit_all(Slice<Term> terms) {
    Terms result;
    for (const Term term : terms) result.push_back(visit(term));
    return result;
  }

  Term visit(Term term) {
    switch (term.kind()) {
      case Kind::Variable: {
        const auto replaced = replacements_.find(term);
        return replaced != replacements_.end() ? replaced->second : term;
      }
      case Kind::Lambda: return lambda(term, Signatures::Many);
      case Kind::Let: {
        const Term value = visit(term[0]);
        if (value.is(Kind::Variable)) return bound(term.binders(), value, false, term[1]);
        return graph_.with_operands(term, {value, visit(term[1])});
      }
      case Kind::Unpack: return bound(term.binders(), visit(term[0]), true, term[1]);
      case Kind::Get: {
        const Term tuple = visit(term[0]);
        return tuple.is(Kind::Tuple) && is_trivial(tuple) ? tuple[term.component()]
                                                          : graph_.with_operands(term, {tuple});
      }
      case Kind::Apply:
        if (term[0].is(Kind::Lambda)) {
          const Term argument = graph_.argument_of(visit_all(term.operands().subspan(1)));
          return bound(term[0].binders(), argument, term[0].binders().size() != 1, term[0].body());
        }
        [[fallthrough]];
      case Kind::Call: return call(term);
      case Kind::Stage:
      case Kind::Stream:
        fail(term.position(), "a stream cannot be written as C++; the pipeline needs a phase that lowers it");
      default: return graph_.with_operands(term, visit_all(term.operands()));
    }
  }

  Term call(Term original) {
    Terms operands = visit_all(original.operands());
    Lets lets;
    if (operands.size() == 1 && (is_build(original) || original.primitive() == Primitive::Tap)) {
      const Term pair = named(operands[0], lets);
      operands = {graph_.get(pair, 0), graph_.get(pair, 1)};
    }
    if (original.primitive() == Primitive::Tap) return wrap(lets, operands[1]);
    const bool needs_lambda = is_build(original) && !operands[1].is(Kind::Lambda);
    if (needs_lambda || !convention_.try_arguments(graph_.with_operands(original, operands))) {
      for (Term& operand : operands) operand = operand.is(Kind::Lambda) ? operand : named(operand, lets);
    }
    if (needs_lambda) {
      const Term index = graph_.variable(Symbol("i"), operands[0].type());
      operands[1] = visit(graph_.lambda({index}, graph_.apply(operands[1], {index})));
    }
    return wrap(lets, graph_.with_operands(original, operands));
  }

  Graph& graph_;
  const Convention& convention_;
  Map<Term, Term> replacements_;
};

}  // namespace

Term Convention::normalise(Term lambda) const {
  return Normaliser(graph_, *this).lambda(lambda, signatures_);
}

}  // namespace rewrite::emitter
