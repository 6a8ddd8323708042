#include "emit/back_end.hpp"

#include "prepare/passes.hpp"
#include "statements/passes.hpp"

namespace rewrite::backend {

Definitions run_passes(Module& module, const EmitOptions& options) {
  const auto report = [&](std::string_view pass, std::size_t count, std::string_view what) {
    if (options.trace) options.trace(fmt::format("pass {}: {}: {}\n", pass, what, count));
  };
  report("tables", extract_tables(module), "vectors that are static data");
  report("remember", remember_constants(module), "tensors that are computed once");
  report("outline", outline(module), "parts cut out of large functions");
  report("normalise", normalise(module), "functions");
  if (options.optimise) report("sizes", specialise_sizes(module), "functions written for known sizes");
  report("builds", expand_builds(module), "builds");
  const BoundsReport bounds = remove_checks(module, options.optimise);
  report("bounds", bounds.removed, "checks removed");
  if (options.optimise) report("hoist", bounds.hoisted, "checks made before their loops");
  module.reorder();

  Definitions definitions;
  for (const Routine* routine : module.defined()) translate(module, *routine, definitions.emplace_back());
  const auto each = [&](std::size_t (&pass)(Definition&)) {
    std::size_t count = 0;
    for (Definition& definition : definitions) count += pass(definition);
    return count;
  };
  report("ownership", decide_ownership(module, definitions), "variables that are references");
  report("early-sizes", each(read_sizes_early), "sizes read before their tensor is given away");
  report("moves", each(place_moves), "last uses that move");
  report("storage", each(share_storage), "variables that take the place of a dead one");
  report("fold", each(fold_temporaries), "temporaries folded into expressions");
  report("elements", each(take_elements), "elements that are not copied out to be changed");
  report("updates", each(update_in_place), "updates that are sure to be in place");
  for (std::size_t i = 0; options.trace && i < definitions.size(); ++i) {
    for (const auto& [position, text] : storage_remarks(definitions[i])) {
      const Position at = position ? position : definitions[i].routine->lambda.position();
      options.trace(fmt::format("{}: {}\n", module.program.sources.describe(at), text));
    }
  }
  report("jumps", each(structure_jumps), "jumps that need a goto");
  return definitions;
}

}  // namespace rewrite::backend
