#include "reference.hpp"

#include <algorithm>
#include <array>

#include "evaluator.hpp"
#include "syntax/reader.hpp"

namespace rewrite::reference {

Text::Text(const std::string& text) {
  for (const Form& written : read_forms(sources_.add("", text), {}, arena_)) {
    const Form& form = written.starts_with("forall") ? written.items.back() : written;
    const auto declares = [&](const char* word) { return form.starts_with(word); };
    if (std::ranges::any_of(std::array{"def", "edef", "producer", "transformer", "consumer"}, declares))
      declarations_.emplace(form[1].text.text(), &form);
  }
}

Outcome Text::run(const std::string& entry, const Options& options) const {
  Run run(options);
  try {
    Evaluator(declarations_, run).call(entry, tuple({}));
  } catch (const Stop& stop) {
    run.outcome.end = stop.end;
  }
  return run.outcome;
}

}  // namespace rewrite::reference
