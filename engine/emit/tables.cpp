#include "emit/tables.hpp"

#include <algorithm>
#include <ranges>

namespace rewrite::emitter {
namespace {

Symbol table_name() {
  static const Symbol name("$table");
  return name;
}

}  // namespace

Term contents_of_table(Term term) {
  const bool is_table =
      term.is(Kind::Call) && term.callee().declaration == nullptr && term.callee().name == table_name();
  return is_table ? term.callee().body.body() : Term();
}

Term Tables::extract(Term term) {
  // The scheduler names the rows that are equal, so a row may be a variable.
  constexpr std::uint32_t largest_repeated = 64;
  Terms operands;
  for (const Term operand : term.operands()) {
    operands.push_back(extract(operand));
    if (!term.is(Kind::Let) || operands.size() > 1 || operands[0].size() > largest_repeated) continue;
    const Term value = constant(operands[0]);
    if (value && value.size() <= largest_repeated) constants_[term.binders()[0]] = value;
  }
  const Term result = program_.graph.with_operands(term, operands);
  if (result.is(Kind::Let) && !result.uses_of_own().any && constants_.contains(result.binders()[0]))
    return result[1];
  return result.primitive() == Primitive::VecInit && !result.type().holds_function() ? vector(result)
                                                                                     : result;
}

// The term as data, without variables. Null if it is not constant.
Term Tables::constant(Term term) const {
  if (const auto known = constants_.find(term); known != constants_.end()) return known->second;
  if (term.is(Kind::Literal) || contents_of_table(term)) return term;
  if (term.is(Kind::Dummy)) return term.type().holds_function() ? Term() : term;
  if (!term.is(Kind::Tuple) && term.primitive() != Primitive::ToFelt && term.primitive() != Primitive::Some)
    return {};
  Terms parts;
  for (const Term operand : term.operands()) {
    parts.push_back(constant(operand));
    if (!parts.back()) return {};
  }
  return program_.graph.with_operands(term, parts);
}

// A long vector with gaps is a table too, whose gaps are then set: statements, which can be cut into parts.
Term Tables::vector(Term call) {
  constexpr std::size_t longest_expression = 64;
  Graph& graph = program_.graph;
  const Type element = call.type().element();
  Terms elements;
  std::vector<std::size_t> gaps;
  for (const Term operand : call.operands()) {
    const Term value = constant(operand);
    if (!value) gaps.push_back(elements.size());
    elements.push_back(value ? value : graph.dummy(element));
  }
  if (!gaps.empty() && (elements.size() <= longest_expression ||
                        (!element.holds_tensor() && 2 * gaps.size() > elements.size()))) {
    return call;
  }
  Function& function = functions_.emplace_back(Function{
      .name = table_name(),
      .argument = Type::tuple({}),
      .result = call.type(),
      .body = graph.lambda({}, graph.with_operands(call, elements)),
  });
  Term result = graph.call(function, {}, call.position());
  std::vector<std::pair<Term, Term>> lets;
  for (const std::size_t gap : gaps) {
    lets.emplace_back(graph.variable(Symbol("table"), call.type()), result);
    result =
        program_.call("set", {graph.integer(static_cast<std::int64_t>(gap)), call[gap], lets.back().first},
                      Origin::Library, call.position());
  }
  for (const auto& [variable, value] : std::views::reverse(lets)) result = graph.let(variable, value, result);
  return result;
}

const Tables::Placed& Tables::place(Term table) {
  constexpr std::size_t width = 100;
  Placed& placed = placed_[&table.callee()];
  if (!placed.view.empty()) return placed;
  std::vector<std::string> elements;
  for (const Term element : contents_of_table(table).operands())
    elements.push_back(initialiser(element, placed.depth));

  Array& array = arrays_[{placed.depth, runtime_.spell(table.type().element())}];
  // No name of a program's is spelled with `_x` and two such digits.
  if (array.name.empty()) array.name = fmt::format("table_x00_{}", arrays_.size());
  placed.view = fmt::format("{}({} + {}, {{{}}})", runtime_.spell(table.type()), array.name, array.size,
                            elements.size());
  for (const std::string& element : elements) {
    if (array.size++ == 0 || array.elements.size() + element.size() > array.line_start + width) {
      array.line_start = array.elements.size();
      array.elements += "\n ";
    }
    array.elements += " " + element + ",";
  }
  return placed;
}

std::string Tables::initialiser(Term term, int& depth) {
  if (term.is(Kind::Literal)) return runtime_.literal(term);
  if (term.is(Kind::Dummy)) return runtime_.spell(term.type()) + "{}";
  if (contents_of_table(term)) {
    const Placed& inner = place(term);
    depth = std::max(depth, inner.depth + 1);
    return inner.view;
  }
  if (term.primitive() == Primitive::ToFelt) return fmt::format("Felt::of({})", initialiser(term[0], depth));
  if (term.primitive() == Primitive::Some)
    return fmt::format("{{true, {}}}", initialiser(program_.graph.argument_of(term.operands()), depth));
  std::string parts;
  for (const Term part : term.operands()) parts += (parts.empty() ? "" : ", ") + initialiser(part, depth);
  return "{" + parts + "}";
}

std::string Tables::definitions() const {
  std::string text;
  for (const auto& [key, array] : arrays_)
    text +=
        fmt::format("inline constinit const {} {}[] = {{{}\n}};\n\n", key.second, array.name, array.elements);
  return text;
}

}  // namespace rewrite::emitter
