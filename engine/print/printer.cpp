#include "print/printer.hpp"

#include "print/needs.hpp"
#include "print/type_aliases.hpp"
#include "print/unparser.hpp"

namespace rewrite {

std::string to_string(Term term, std::size_t most_nodes) {
  const Spelling plain;
  return to_string(Unparser(term, plain, {.most_nodes = most_nodes}).expression());
}

std::string to_pretty_string(Term term, std::size_t most_nodes, std::ptrdiff_t width) {
  const Spelling plain;
  return lay_out(Unparser(term, plain, {.most_nodes = most_nodes}).expression(), width);
}

std::string print_program(Program& program, const std::vector<Function*>& roots,
                          const PrintOptions& options) {
  const Needs needs = find_needs(program, roots, options.all_declarations);
  const Spelling spelling(program);
  TypeAliases aliases(program);
  Map<const Form*, Term> origins;
  const UnparseOptions style{.one_argument = options.one_argument,
                             .single_precision = program.single_precision,
                             .aliases = &aliases,
                             .origins = options.offsets != nullptr ? &origins : nullptr};

  std::string text;
  bool wants_gap = false;
  // Blank lines set off the declarations that take several lines.
  const auto append = [&](const Form& form) {
    std::vector<std::pair<Term, std::size_t>> offsets;
    const auto placed = [&](const Form& list, std::size_t offset) {
      if (const auto found = origins.find(list.items.data()); found != origins.end())
        offsets.emplace_back(found->second, offset);
    };
    const std::string lines = lay_out(form, page_width, origins.empty() ? Placed() : placed);
    const bool is_tall = lines.find('\n') != std::string::npos;
    if (wants_gap || (is_tall && !text.empty())) text += '\n';
    for (const auto& [term, offset] : offsets) (*options.offsets)[term] = text.size() + offset;
    reset_table(origins);
    text += lines;
    text += '\n';
    wants_gap = is_tall;
  };
  for (const TypeDeclaration* type : needs.types) append(*type->form);
  for (const auto& [declaration, function] : needs.functions) {
    if (function != nullptr) {
      append(Unparser(function->body, spelling, style).definition(*function));
    } else {
      append(*declaration->written);
    }
  }
  const std::string preamble = aliases.declarations();
  if (options.offsets != nullptr) {
    for (auto& [term, offset] : *options.offsets) offset += preamble.size();
  }
  return preamble + text;
}

}  // namespace rewrite
