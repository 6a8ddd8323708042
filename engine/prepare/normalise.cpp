#include <algorithm>
#include <ranges>

#include "prepare/flow.hpp"
#include "prepare/passes.hpp"
#include "print/variable_names.hpp"

namespace rewrite::backend {
namespace {

std::vector<Symbol> component_names(Term variable) {
  const std::string_view name = variable.name().text();
  std::vector<Symbol> names = joined_names(variable);
  while (names.size() < variable.type().size())
    names.emplace_back(fmt::format("{}{}", name.substr(0, 40), names.size() + 1));
  return names;
}

// How many of a primitive's operands, from the first, are indices or sizes.
std::size_t index_operands(Primitive primitive) {
  switch (primitive) {
    case Primitive::InBounds: return 2;
    case Primitive::Index:
    case Primitive::Set:
    case Primitive::Build:
    case Primitive::Reshape: return 1;
    default: return 0;
  }
}

class Normaliser {
 public:
  explicit Normaliser(Module& module) : module_(module), graph_(module.graph) {}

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
    if (!is_spread(type, signatures, depth)) {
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
    lets.emplace_back(graph_.variable_for(value, Symbol()), value);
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
      case Kind::Assert: {
        const bool is_check = is_library_check(term[0]);
        const Term condition = visit(term[0]);
        const Term check =
            is_check ? condition
                     : module_.call(Primitive::Require, Type::boolean(),
                                    {condition, graph_.string(Symbol("assertion failed"))}, term.position());
        return module_.after(check, visit(term[1]));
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

  // Gives false if a tuple would have to be computed first.
  bool spread(Term value, Signatures signatures, int depth, Terms& result) {
    const Type type = value.type();
    if (!is_spread(type, signatures, depth)) {
      result.push_back(value);
      return true;
    }
    if (!value.is(Kind::Tuple) && !is_trivial(value)) return false;
    for (std::size_t i = 0; i < type.size(); ++i) {
      if (!spread(value.is(Kind::Tuple) ? value[i] : graph_.get(value, i), signatures, depth + 1, result))
        return false;
    }
    return true;
  }

  // An operand for each parameter. The first `indices` of those are spread once more.
  std::optional<Terms> arguments(Term call, const Terms& written, Signatures signatures,
                                 std::size_t indices) {
    const bool is_variadic =
        call.is(Kind::Call) && call.callee().declaration != nullptr && call.callee().declaration->variadic;
    Terms operands;
    if (signatures == Signatures::Many && (written.size() != 1 || call.primitive() == Primitive::VecInit)) {
      operands = written;
    } else if (!spread(is_variadic ? graph_.tuple(written) : graph_.argument_of(written), signatures, 0,
                       operands)) {
      return std::nullopt;
    }
    Terms result;
    for (std::size_t i = 0; i < operands.size(); ++i) {
      if (!spread(operands[i], i < indices ? Signatures::Many : Signatures::One, 0, result))
        return std::nullopt;
    }
    return result;
  }

  void name_all(Terms& operands, Lets& lets) {
    for (Term& operand : operands) operand = operand.is(Kind::Lambda) ? operand : named(operand, lets);
  }

  Term call(Term original) {
    const Primitive primitive = primitive_of(original);
    Routine* routine =
        original.is(Kind::Call) && primitive == Primitive::None ? &module_.callee(original) : nullptr;
    if (primitive == Primitive::Table || primitive == Primitive::Remembered)
      return graph_.with_operands(original, visit_all(original.operands()));
    const Signatures signatures =
        routine != nullptr && routine->kind != Routine::Kind::Inline   ? module_.signatures
        : primitive == Primitive::Some || primitive == Primitive::Size ? Signatures::One
                                                                       : Signatures::Many;
    Lets lets;
    Term function = original.is(Kind::Apply) ? visit(original[0]) : Term();
    Terms written = visit_all(original.operands().subspan(function ? 1 : 0));
    auto operands = arguments(original, written, signatures, index_operands(primitive));
    if (!operands) {
      if (function) function = named(function, lets);
      name_all(written, lets);
      operands = arguments(original, written, signatures, index_operands(primitive));
    }
    const Position at = original.position();
    const Term result = function             ? graph_.apply(function, *operands, at)
                        : routine != nullptr ? graph_.call(routine->callee, *operands, at)
                                             : primitive_call(original, std::move(*operands), lets);
    return wrap(lets, result);
  }

  Term primitive_call(Term original, Terms operands, Lets& lets) {
    const Primitive primitive = primitive_of(original);
    const Type type = original.type();
    const auto call = [&](Type result, Slice<Term> given) {
      return module_.call(primitive, result, given, original.position());
    };
    Terms parts;
    switch (primitive) {
      case Primitive::Tap: return module_.after(operands[0], operands[1]);
      case Primitive::Reserve: return module_.after(operands[1], call(type, {operands[0]}));
      case Primitive::Build:
      case Primitive::BuildWith:
        if (!operands.back().is(Kind::Lambda)) {
          name_all(operands, lets);
          const Term index = graph_.variable(Symbol("i"), operands.back().type()[0]);
          operands.back() = visit(graph_.lambda({index}, graph_.apply(operands.back(), {index})));
        }
        break;
      case Primitive::Size:
        if (rank_of(operands[0].type()) != 1 && !is_trivial(operands[0])) name_all(operands, lets);
        for (std::size_t d = 0; d < rank_of(operands[0].type()); ++d)
          parts.push_back(module_.size(operands[0], d));
        return graph_.argument_of(parts);
      case Primitive::Extent:
        if (operands.size() > 1) name_all(operands, lets);
        for (const Term size : operands) parts.push_back(call(size.type(), {size}));
        return graph_.argument_of(parts);
      case Primitive::InBounds:
        if (operands.size() == 2) break;
        name_all(operands, lets);
        for (std::size_t d = 0, rank = operands.size() / 2; d < rank; ++d)
          named(call(type, {operands[d], operands[rank + d]}), lets);
        return graph_.boolean(true);
      case Primitive::Eq:
        // The range analysis learns more from two sizes than from their pair.
        if (std::ranges::all_of(operands, [](Term pair) {
              return pair.is(Kind::Tuple) && pair.operands().size() == 2 && is_trivial(pair);
            })) {
          return module_.call(
              Primitive::And, type,
              {call(type, {operands[0][0], operands[1][0]}), call(type, {operands[0][1], operands[1][1]})});
        }
        break;
      default: break;
    }
    return call(type, operands);
  }

  Module& module_;
  Graph& graph_;
  Map<Term, Term> replacements_;
};

}  // namespace

std::size_t normalise(Module& module) {
  const std::vector<Routine*> routines = module.defined();
  for (Routine* routine : routines)
    routine->lambda = Normaliser(module).lambda(routine->lambda, module.signatures);
  return routines.size();
}

}  // namespace rewrite::backend
