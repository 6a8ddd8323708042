#include "pipeline/operation_names.hpp"

#include <algorithm>

#include "syntax/reader.hpp"

namespace rewrite {

LegalSet OperationNames::legal(const std::vector<WrittenName>& names) {
  LegalSet set;
  for (const WrittenName& written : names) {
    // A program may give a function the name of a form.
    if (set.add_form(written.text)) {
      set.add_function({Symbol(written.text)});
      continue;
    }
    try {
      set.add_function(declared(written, legal_forms()));
    } catch (const Error& error) {
      warn(written, error);
    }
  }
  return set;
}

CostTable OperationNames::costs(const std::vector<WrittenCost>& costs) {
  CostTable table;
  for (const auto& [written, cost] : costs) {
    try {
      table.add(declared(written, {}), cost);
    } catch (const Error& error) {
      warn(written, error);
    }
  }
  return table;
}

FunctionName OperationNames::parse(const WrittenName& written) {
  if (written.text.find('[') == std::string::npos) return {Symbol(written.text)};
  const SourceFile text{.text = written.text, .start = written.position};
  Arena arena;
  const std::span<const Form> forms = read_forms(text, program_.limits, arena);
  if (forms.size() != 1) fail({}, "expected one name");
  return read_function_name(forms[0], Origin::Program, program_.declared.type_reader);
}

FunctionName OperationNames::declared(const WrittenName& written, Slice<std::string_view> others) {
  const FunctionName name = parse(written);
  const Overloads& overloads = program_.declared.overloads;
  const std::vector<const Declaration*> candidates = overloads.candidates({name.name, {}, name.origin});
  if (std::ranges::any_of(candidates, [&](const Declaration* each) { return name.may_cover(*each); }))
    return name;
  if (!candidates.empty())
    fail({}, "no `{}` is declared for {}", name.name.text(), to_string(name.qualifier));
  std::vector<std::string_view> known = overloads.names(name.origin);
  known.insert(known.end(), others.begin(), others.end());
  fail({}, "no function is named `{}`{}", name.name.text(), suggest_function(name.name.text(), known));
}

void OperationNames::warn(const WrittenName& written, const Error& error) {
  warnings_.push_back({written.position, fmt::format("this has no effect: {}", error.what()), {}, true});
}

}  // namespace rewrite
