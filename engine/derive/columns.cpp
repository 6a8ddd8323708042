#include "derive/columns.hpp"

namespace rewrite::derive {
namespace {

constexpr std::size_t most_columns = 4;

}  // namespace

Columns::Columns(Writer& writer, const Step& step, Scope scope) : writer_(writer), step_(step) {
  if (scope == Scope::None) return;
  Variables costly;
  for (const Step& each : step.blocks[0].steps) {
    const bool needs_costly = costly.is_read_by(each.value);
    if (!needs_costly && each.value.is_costly() && (scope == Scope::All || each.kind == Step::Kind::Sum))
      candidates_[each.value] = cheap_.size();
    if (needs_costly || each.value.is_costly()) {
      costly.add(each.variables);
    } else {
      cheap_.push_back(each);
    }
  }
}

Term Columns::element_of(Term column) {
  return writer_.library("index", {writer_.graph.argument_of(step_.binders), column});
}

Term Columns::load(const Binding& binding) {
  if (!binding.value.is_costly() || binding.variables.size() != 1 ||
      binding.variables[0].type() != Type::floating())
    return {};
  const Term variable = binding.variables[0];
  const bool is_element =
      step_.kind == Step::Kind::Build && step_.variables[0].type().element() == variable.type();
  if (is_element && step_.blocks[0].results[0] == variable) return element_of(step_.variables[0]);

  const auto found = candidates_.find(binding.value);
  if (found == candidates_.end() || columns_.size() == most_columns) return {};
  Code code(cheap_.begin(), cheap_.begin() + static_cast<std::ptrdiff_t>(found->second));
  code.push_back(binding);
  const Term element = writer_.around(pruned(code, {variable}), variable);
  const Term column =
      writer_.bind(columns_, writer_.tabulate("build", step_.inputs, step_.binders, element), "kept");
  return element_of(column_of_[binding.value] = column);
}

Binding Columns::step() {
  if (columns_.empty()) return {step_.variables, step_.value};
  Code body = step_.blocks[0].code();
  for (Binding& binding : body) {
    if (const auto found = column_of_.find(binding.value); found != column_of_.end())
      binding.value = element_of(found->second);
  }
  return {step_.variables, writer_.tabulate(step_, body)};
}

}  // namespace rewrite::derive
