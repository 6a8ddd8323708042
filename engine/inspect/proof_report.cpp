#include "inspect/proof_report.hpp"

#include <fmt/ranges.h>

#include "front/program.hpp"
#include "inspect/json.hpp"
#include "print/unparser.hpp"

namespace rewrite {

ProofReport::ProofReport(const Program& program)
    : spelling_(program), single_precision_(program.single_precision) {}

std::string ProofReport::spelled(Term term) const {
  return to_string(Unparser(term, spelling_, {.single_precision = single_precision_}).expression());
}

std::string ProofReport::add_proved(std::string_view name, const ProofChain& chain, std::string_view margin) {
  if (!chain.start) {
    objects_.push_back(
        fmt::format(R"({{"name": {}, "proved": true, "too_large": true}})", json_string(name)));
    return fmt::format("{}the proof is too large to write out\n", margin);
  }
  // The rules stand in one column, except after terms that are wider than this.
  constexpr std::size_t widest_column = 70;
  std::vector<std::string> terms;
  std::size_t column = 0;
  for (const ProofChain::Step& step : chain.steps) {
    const std::size_t width = terms.emplace_back(spelled(step.term)).size();
    if (width <= widest_column) column = std::max(column, width);
  }
  const std::string start = spelled(chain.start);
  std::string text = fmt::format("{}  {}\n", margin, start);
  std::string steps;
  for (std::size_t i = 0; i < terms.size(); ++i) {
    const auto& [rule, is_reversed, term] = chain.steps[i];
    text += fmt::format("{}= {:{}}  by {}{}\n", margin, terms[i], std::max<std::size_t>(column, 1),
                        rule->name.text(), is_reversed ? ", reversed" : "");
    steps += fmt::format(R"({}  {{"rule": {}, "reversed": {}, "term": {}}})", i == 0 ? "\n " : ",\n ",
                         json_string(rule->name.text()), is_reversed, json_string(terms[i]));
  }
  objects_.push_back(fmt::format(R"({{"name": {}, "proved": true, "start": {}, "steps": [{}]}})",
                                 json_string(name), json_string(start), steps));
  return text;
}

void ProofReport::add_not_proved(std::string_view name, Term start, Stop stop) {
  objects_.push_back(fmt::format(R"({{"name": {}, "proved": false, "stop": "{}", "start": {}, "steps": []}})",
                                 json_string(name), spelling(stop), json_string(spelled(start))));
}

std::string ProofReport::to_json() const { return fmt::format("[{}]\n", fmt::join(objects_, ",\n ")); }

}  // namespace rewrite
