#include "pipeline/tracer.hpp"

#include "print/printer.hpp"

namespace rewrite {

void Tracer::entering(const Step& step, const Function* function) {
  heading_ = function != nullptr ? fmt::format("phase {}, in {}\n", step.phase.name, function->name.text())
                                 : fmt::format("phase {}\n", step.phase.name);
  definition_ = function != nullptr ? function->declaration->position : Position();
}

void Tracer::fired(const Rule& rule, Term before, Term after) {
  constexpr std::size_t nodes_shown = 60;
  const Position position = before && before.position() ? before.position() : definition_;
  std::string text = std::exchange(heading_, "");
  text += fmt::format("{}: {} ({})\n", sources_.describe(position), rule.name.text(),
                      sources_.describe(rule.position));
  if (before) text += fmt::format("  - {}\n", to_string(before, nodes_shown));
  if (after) text += fmt::format("  + {}\n", to_string(after, nodes_shown));
  write_(text);
}

}  // namespace rewrite
