#include "emit/tables.hpp"

#include <algorithm>

namespace rewrite::backend {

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
  if (term.primitive() == Primitive::Table) {
    const Placed& inner = place(term);
    depth = std::max(depth, inner.depth + 1);
    return inner.view;
  }
  if (term.primitive() == Primitive::ToFelt) return fmt::format("Felt::of({})", initialiser(term[0], depth));
  if (term.primitive() == Primitive::Some)
    return fmt::format("{{true, {}}}", initialiser(graph_.argument_of(term.operands()), depth));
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

}  // namespace rewrite::backend
