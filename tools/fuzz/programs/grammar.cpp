#include "grammar.hpp"

#include <algorithm>
#include <cctype>

#include "harness/process.hpp"

namespace rewrite::fuzz {
namespace {

std::string read_own(const std::string& file) {
  return testing::read_text(testing::source_directory() / "tools/fuzz/programs" / file);
}

std::vector<Production> read_grammar() {
  std::vector<Production> productions;
  for (const std::string topic :
       {"types", "scalars", "control", "functions", "tensors", "streams", "regions", "derivatives"}) {
    for (const Tree& entry : read_trees(read_own("grammar/" + topic + ".sexp"))) {
      Production production{std::stoi(entry.items.at(0).atom), entry.items.at(1), entry.items.at(2), {topic}};
      for (std::size_t i = 3; i < entry.items.size(); ++i) production.tags.insert(entry.items[i].atom);
      productions.push_back(std::move(production));
    }
  }
  return productions;
}

bool admits(char placeholder, const Tree& type) {
  const bool is_number = type.atom == "Integer" || type.atom == "Float";
  if (placeholder == 'N') return is_number;
  return placeholder == 'R' ? is_number || type.atom == "Felt" : is_data(type);
}

}  // namespace

const std::vector<Production>& grammar() {
  static const std::vector<Production> productions = read_grammar();
  return productions;
}

const std::string& shared_declarations() {
  static const std::string text = read_own("shared.ks");
  return text;
}

const std::string& derivative_declarations() {
  static const std::string text = read_own("derivatives.ks");
  return text;
}

bool is_type_placeholder(const Tree& tree) {
  return tree.atom.size() == 1 && std::isupper(tree.atom[0]) != 0;
}

bool is_data(const Tree& type) {
  static const std::set<std::string> heads{"Integer", "Float",    "Bool", "Felt",   "String",
                                           "Tuple",   "Optional", "Vec",  "Tensor", "'t"};
  return heads.contains(type.is_atom() ? type.atom : type.items[0].atom);
}

bool match(const Tree& pattern, const Tree& type, Bindings& bindings) {
  if (is_type_placeholder(pattern)) {
    return admits(pattern.atom[0], type) && bindings.emplace(pattern.atom, type).first->second == type;
  }
  return pattern.atom == type.atom &&
         std::ranges::equal(pattern.items, type.items, [&](const Tree& part, const Tree& actual) {
           return match(part, actual, bindings);
         });
}

}  // namespace rewrite::fuzz
