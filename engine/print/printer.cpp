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
  const UnparseOptions style{.one_argument = options.one_argument,
                             .single_precision = program.single_precision,
                             .aliases = &aliases};

  std::string text;
  bool wants_gap = false;
  // Blank lines set off the declarations that take several lines.
  const auto append = [&](const Form& form) {
    const std::string lines = lay_out(form);
    const bool is_tall = lines.find('\n') != std::string::npos;
    if (wants_gap || (is_tall && !text.empty())) text += '\n';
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
  return aliases.declarations() + text;
}

}  // namespace rewrite
