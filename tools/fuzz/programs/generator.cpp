#include "generator.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <random>
#include <span>
#include <stdexcept>

#include "grammar.hpp"

namespace rewrite::fuzz {
namespace {

// Few, so that they hide each other, and some of them hide a function, a form or a word of C++.
constexpr std::array variable_names{"a", "b", "c",     "i",   "j",   "n",   "v",
                                    "x", "y", "state", "new", "x-1", "test"};

struct Scope {
  std::map<std::string, Tree> variables;
  std::vector<Production> jumps;  // that may stand here, which is their loops' tail position
  bool is_polymorphic = false;
};

// A production on its way to becoming an expression.
struct Use {
  const Production& production;
  Bindings bindings;
  int size = 0;  // for all of its holes
  int size_of_hole = 0;
};

// Of those that may grow: the expressions of a sort such as Size stay small.
int count_holes(const Tree& shape) {
  int count = 0;
  for (const Tree& item : shape.items) count += count_holes(item);
  if (!shape.has_brackets) return count;
  if (shape.starts_with("or")) return count / static_cast<int>(shape.items.size() - 1);
  const Tree& head = shape.items[0];
  const bool is_hole =
      head.atom == "tail" || is_type_placeholder(head) || is_data(head) || head.starts_with("Lam");
  return is_hole ? 1 : count;
}

bool mentions(const Tree& tree, const std::string& atom) {
  return tree.atom == atom ||
         std::ranges::any_of(tree.items, [&](const Tree& item) { return mentions(item, atom); });
}

void add_data_within(const Tree& type, std::vector<const Tree*>& found) {
  if (is_data(type)) found.push_back(&type);
  for (std::size_t i = 1; i < type.items.size(); ++i) add_data_within(type.items[i], found);
}

class Generator {
 public:
  // Each program leaves some productions out and favours others, which reaches combinations that one
  // fixed mixture hardly would.
  Generator(std::uint64_t seed, Emphasis emphasis)
      : random_(seed), seed_(seed), differentiates_(emphasis == Emphasis::Derivatives) {
    const bool has_effects = below(2) == 0 && !differentiates_;
    const bool has_traps = below(3) == 0 && !differentiates_;
    const bool has_asserts = below(3) == 0 && !differentiates_;
    const std::string favourite = emphasis == Emphasis::Pipelines
                                      ? "streams"
                                      : one_of(std::array{"scalars", "control", "functions", "tensors"});
    for (const Production& production : grammar()) {
      const auto& tags = production.tags;
      if ((tags.contains(":effect") && !has_effects) || (tags.contains(":trap") && !has_traps) ||
          (tags.contains(":assert") && !has_asserts) || (tags.contains("derivatives") && !differentiates_))
        continue;
      const bool is_needed =
          tags.contains(":leaf") || !(is_data(production.type) || is_type_placeholder(production.type));
      const int factor =
          one_of(std::array{is_needed ? 1 : 0, 1, 1, 1, 4}) * (tags.contains(favourite) ? 4 : 1);
      offers_.push_back({&production, production.weight * factor});
    }
  }

  std::string program(const std::string& entry, Emphasis emphasis) {
    const int size = 8 + below(below(8) == 0 ? 160 : 40);
    const char* sort = differentiates_                   ? "Derivative"
                       : emphasis == Emphasis::Pipelines ? "Pipeline"
                                                         : "Program";
    const Tree body = expression({sort}, {}, size);
    return to_text(declarations_) + "(def " + entry + " Integer () " + to_text(body) + ")\n";
  }

 private:
  struct Offer {
    const Production* production;
    int weight;
  };

  // The standard distributions differ between libraries.
  int below(std::size_t bound) { return static_cast<int>(random_() % bound); }

  template <class Range>
  typename Range::value_type one_of(const Range& choices) {
    return choices[below(choices.size())];
  }

  Tree expression(const Tree& type, const Scope& scope, int size) {
    if (!scope.jumps.empty() && below(size > 1 ? 5 : 2) == 0)
      return apply(one_of(scope.jumps), type, scope, size);
    std::vector<std::string> names;
    for (const auto& [name, its_type] : scope.variables) {
      if (its_type == type) names.push_back(name);
    }
    if (!names.empty() && below(12) < (size > 1 ? 1 : 9)) return {one_of(names)};
    return apply(choose(type, scope, size), type, scope, size);
  }

  const Production& choose(const Tree& type, const Scope& scope, int size) {
    const Production* chosen = nullptr;
    int total = 0;
    const bool must_end = size <= 1 && is_data(type);
    for (const auto& [production, weight] : offers_) {
      if (!is_type_placeholder(production->type) && production->type.atom != type.atom) continue;
      if (weight == 0 || (is_data(type) && production->tags.contains(":leaf") != must_end)) continue;
      // Such a declaration could have the type variable in its result alone.
      if (scope.is_polymorphic && production->shape.starts_with("declare")) continue;
      if (Bindings bindings = production->bindings; !match(production->type, type, bindings)) continue;
      total += weight;
      if (below(total) < weight) chosen = production;
    }
    if (chosen == nullptr) throw std::logic_error("the grammar has no production for " + to_text(type));
    return *chosen;
  }

  Tree apply(const Production& production, const Tree& type, const Scope& scope, int size) {
    const int rest = size - 1;
    Use use{production, production.bindings, rest, rest / std::max(1, count_holes(production.shape))};
    match(production.type, type, use.bindings);
    return expand(production.shape, use, scope);
  }

  Tree expand(const Tree& shape, Use& use, const Scope& scope) {
    if (shape.is_atom()) return fill_in(shape, use, scope);
    if (shape.has_brackets) return obey(shape, use, scope);
    if (shape.starts_with("lam") || shape.starts_with("def")) return expand_function(shape, use, scope);
    Tree result;
    for (const Tree& item : shape.items) result.items.push_back(expand(item, use, scope));
    return result;
  }

  // The parameters stand just before the body.
  Tree expand_function(const Tree& shape, Use& use, Scope scope) {
    Tree result;
    for (const Tree& item : std::span(shape.items).first(shape.items.size() - 1)) {
      result.items.push_back(expand(item, use, scope));
    }
    const Tree& parameters = result.items.back();
    const bool is_single = !parameters.items.empty() && parameters.items[0].is_atom();
    for (const Tree& parameter : is_single ? std::span(&parameters, 1) : std::span(parameters.items)) {
      scope.variables[parameter.items[0].atom] = parameter.items[2];
    }
    result.items.push_back(expand(shape.items.back(), use, scope));
    return result;
  }

  Tree fill_in(const Tree& atom, Use& use, const Scope& scope) {
    if (const auto known = use.bindings.find(atom.atom); known != use.bindings.end()) return known->second;
    if (differentiates_ && atom.atom == "lgamma") return {"erf"};  // which has a derivative
    if (atom.atom == "@") return {std::to_string(++marks_)};
    Tree value;
    if (is_type_placeholder(atom)) {
      value = some_type(atom, scope);
    } else if (atom.atom[0] == '?') {
      const auto is_taken = [&](const auto& binding) { return binding.second == value; };
      while (!value.is_atom() || std::ranges::any_of(use.bindings, is_taken))
        value = {one_of(variable_names)};
    } else if (atom.atom[0] == '!') {
      value = {atom.atom.substr(1) + std::to_string(seed_) + "_" + std::to_string(++fresh_names_)};
    } else {
      return atom;
    }
    return use.bindings[atom.atom] = value;
  }

  // Often a part of some variable's type, so that the variable gets used.
  Tree some_type(const Tree& placeholder, const Scope& scope) {
    std::vector<const Tree*> at_hand;
    for (const auto& [name, type] : scope.variables) add_data_within(type, at_hand);
    for (;;) {
      Tree type = !at_hand.empty() && below(2) == 0 ? *one_of(at_hand) : expression({"Type"}, {}, 1);
      if (Bindings unused; match(placeholder, type, unused)) return type;
    }
  }

  Tree obey(const Tree& shape, Use& use, const Scope& scope) {
    const std::span<const Tree> operands = std::span(shape.items).subspan(1);
    if (shape.starts_with("or")) return expand(operands[below(operands.size())], use, scope);
    if (shape.starts_with("with")) {
      return expand(operands.back(), use, extended(scope, operands.first(operands.size() - 1), use));
    }
    if (shape.starts_with("same")) {
      const std::string& name = operands[0].atom;
      if (!use.bindings.contains(name)) use.bindings.emplace(name, expand(operands[1], use, scope));
      return use.bindings.at(name);
    }
    if (shape.starts_with("jumps")) return expand_with_jumps(operands, use, scope);
    if (shape.starts_with("declare")) return declare(operands, use, scope);
    if (shape.starts_with("tail")) return fill_hole(operands, use, scope);
    return fill_hole(shape.items, use, {scope.variables, {}, scope.is_polymorphic});
  }

  Tree fill_hole(std::span<const Tree> hole, Use& use, const Scope& scope) {
    const Tree type = expand(hole[0], use, scope);
    // A vector gets more than its share, so that pipelines grow long.
    const int share = type.starts_with("Vec") ? (use.size_of_hole + use.size) / 2 : use.size_of_hole;
    const int size = share - below(1 + std::max(0, share) / 2);
    return expression(type, extended(scope, hole.subspan(1), use), size);
  }

  Scope extended(Scope scope, std::span<const Tree> names_and_types, Use& use) {
    for (std::size_t i = 0; i < names_and_types.size(); i += 2) {
      const Tree name = expand(names_and_types[i], use, scope);
      scope.variables[name.atom] = expand(names_and_types[i + 1], use, scope);
    }
    return scope;
  }

  Tree expand_with_jumps(std::span<const Tree> operands, Use& use, Scope scope) {
    for (const Tree& jump : operands.first(operands.size() - 1)) {
      scope.jumps.push_back({1, use.production.type, jump, {}, use.bindings});
    }
    return expand(operands.back(), use, scope);
  }

  // The call becomes a production only now, so no def calls itself by chance.
  Tree declare(std::span<const Tree> operands, Use& use, const Scope& scope) {
    const Tree declared{.items = {operands.begin(), operands.end() - 1}};
    for (const Tree& declaration : declared.items) {
      Tree written = expand(declaration, use, {.is_polymorphic = mentions(declaration, "'t")});
      declarations_.push_back(std::move(written));
    }
    Production& call =
        calls_.emplace_back(40, use.production.type, operands.back(), use.production.tags, use.bindings);
    std::erase_if(call.bindings, [&](const auto& binding) {
      return binding.first[0] == '?' || !mentions(declared, binding.first);
    });
    offers_.push_back({&call, call.weight});
    return expand(operands.back(), use, scope);
  }

  std::mt19937_64 random_;
  std::uint64_t seed_;
  bool differentiates_;
  int fresh_names_ = 0;
  int marks_ = 0;
  std::vector<Offer> offers_;
  std::deque<Production> calls_;
  std::vector<Tree> declarations_;
};

}  // namespace

Sample generate(std::uint64_t seed, Emphasis emphasis) {
  Sample sample{seed};
  sample.text = Generator(seed, emphasis).program(sample.entry(), emphasis);
  return sample;
}

}  // namespace rewrite::fuzz
