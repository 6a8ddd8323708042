#include "proofs/checker.hpp"

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <map>
#include <optional>
#include <set>

namespace rewrite::testing {
namespace {

using Bindings = std::map<std::string, Sexp>;
using Number = std::optional<std::int64_t>;

Sexp fresh() {
  static int count = 0;
  return {"#" + std::to_string(++count)};
}

bool mentions(const Sexp& term, const std::string& name) {
  return term.atom == name ||
         std::ranges::any_of(term.items, [&](const Sexp& item) { return mentions(item, name); });
}

// Lets are expanded, and each `lam` gets a fresh variable, so nothing is captured.
Sexp substituted(const Sexp& term, Bindings values) {
  if (values.contains(term.atom)) return values.at(term.atom);
  if (term.is("let")) {
    for (const Sexp& binding : term[1][0].items.empty() ? std::vector{term[1]} : term[1].items)
      values[binding[0].atom] = substituted(binding[1], values);
    return substituted(term[2], values);
  }
  if (term.is("lam")) values[term[1][0].atom] = fresh();
  Sexp result{term.atom};
  for (const Sexp& item : term.items) result.items.push_back(substituted(item, values));
  return result;
}

Sexp body_at(const Sexp& lambda, const Sexp& value) {
  return substituted(lambda[2], {{lambda[1][0].atom, value}});
}

bool alike(const Sexp& one, const Sexp& other) {
  if (!one.is("lam") || !other.is("lam"))
    return one.atom == other.atom && std::ranges::equal(one.items, other.items, alike);
  const Sexp variable = fresh();
  return alike(body_at(one, variable), body_at(other, variable));
}

Number literal(const Sexp& term) {
  const bool is_number = !term.atom.empty() && std::isdigit(term.atom.back()) != 0 &&
                         term.atom.find_first_not_of("-0123456789") == std::string::npos;
  return is_number ? Number(std::stoll(term.atom)) : std::nullopt;
}

Number arithmetic(const std::string& name, std::int64_t a, std::int64_t b) {
  if (name == "div" || name == "mod") return b == 0 ? std::nullopt : Number(name == "div" ? a / b : a % b);
  const std::map<std::string, std::int64_t> results{
      {"add", a + b},          {"sub", a - b}, {"mul", a * b},  {"min", std::min(a, b)},
      {"max", std::max(a, b)}, {"lt", a < b},  {"lte", a <= b}, {"gt", a > b},
      {"gte", a >= b},         {"eq", a == b}, {"ne", a != b}};
  return results.contains(name) ? Number(results.at(name)) : std::nullopt;
}

// One match of a `rule`, an `equiv` or an `infer`.
class Attempt {
 public:
  Attempt(const std::vector<Sexp>& program, const Sexp& rule) : program_(program), rule_(rule) {
    const Sexp& parameters = rule[2];
    if (parameters.items.empty()) return;
    for (const Sexp& each : parameters[0].items.empty() ? std::vector{parameters} : parameters.items)
      variables_.insert(each[0].atom);
  }

  bool rewrites(const Sexp& before, const Sexp& after) {
    if (!match(rule_[3], before, {})) return false;
    const bool invents = std::ranges::any_of(variables_, [&](const std::string& name) {
      return !bound_.contains(name) && mentions(rule_[4], name);
    });
    return (!invents || match(rule_[4], after, {})) && guard_holds() && alike(fill(rule_[4], bound_), after);
  }

 private:
  // `inside` has the variables of the pattern's own `lam`s.
  bool match(const Sexp& pattern, const Sexp& term, Bindings inside) {
    if (inside.contains(pattern.atom)) return inside.at(pattern.atom) == term;
    if (pattern.atom == "_") return true;
    if (variables_.contains(pattern.atom)) return bind(pattern.atom, term, inside);
    if (pattern.items.size() == 2 && variables_.contains(pattern[0].atom) &&
        inside.contains(pattern[1].atom)) {
      const Sexp parameter{"", {inside.extract(pattern[1].atom).mapped()}};
      return bind(pattern[0].atom, {"", {{"lam"}, parameter, term}}, inside);
    }
    if (pattern.is("lam") && term.is("lam")) {
      const Sexp variable = inside[pattern[1][0].atom] = fresh();
      return match(pattern[2], body_at(term, variable), inside);
    }
    return pattern.atom == term.atom &&
           std::ranges::equal(pattern.items, term.items,
                              [&](const Sexp& a, const Sexp& b) { return match(a, b, inside); });
  }

  bool bind(const std::string& name, const Sexp& term, const Bindings& forbidden) {
    return std::ranges::none_of(forbidden,
                                [&](const auto& each) { return mentions(term, each.second.atom); }) &&
           alike(bound_.try_emplace(name, term).first->second, term);
  }

  Sexp fill(const Sexp& side, Bindings values) {
    if (values.contains(side.atom)) return values.at(side.atom);
    if (side.is("$eval")) return {value(side[1]) ? std::to_string(*value(side[1])) : "unknown"};
    if (side.is("lam")) values[side[1][0].atom] = fresh();
    Sexp result{side.atom};
    for (const Sexp& item : side.items) result.items.push_back(fill(item, values));
    const bool is_applied =
        side.items.size() == 2 && variables_.contains(side[0].atom) && result[0].is("lam");
    return is_applied ? body_at(result[0], result[1]) : result;
  }

  bool guard_holds() {
    const auto when = std::ranges::find(rule_.items, ":when", &Sexp::atom);
    return when == rule_.items.end() || value(when[1]) == 1;
  }

  Number value(const Sexp& formula) {
    if (formula.items.empty())
      return bound_.contains(formula.atom) ? value_of_term(bound_.at(formula.atom)) : literal(formula);
    if (formula.is("$const")) return literal(bound_.at(formula[1].atom)).has_value();
    if (formula.is("$is")) return Attempt(*this).match(formula[1], bound_.at(formula[2].atom), {});
    if (formula.is("and"))
      return std::all_of(formula.items.begin() + 1, formula.items.end(),
                         [&](const Sexp& each) { return value(each) == 1; });
    if (formula.is("not")) return value(formula[1]) == 0;
    if (formula.items.size() == 2) return fact(formula[0].atom, bound_.at(formula[1].atom));
    const Number a = value(formula[1]);
    const Number b = value(formula[2]);
    return a && b ? arithmetic(formula[0].atom, *a, *b) : std::nullopt;
  }

  static Number value_of_term(const Sexp& term) {
    if (term.items.size() != 3) return literal(term);
    const Number a = value_of_term(term[1]);
    const Number b = value_of_term(term[2]);
    return a && b ? arithmetic(term[0].atom, *a, *b) : std::nullopt;
  }

  // By the first `infer` that applies.
  Number fact(const std::string& name, const Sexp& term) const {
    for (const Sexp& infer : program_) {
      if (!infer.is("infer") || !infer[3].is(name)) continue;
      Attempt attempt(program_, infer);
      const Number found = attempt.match(infer[3][1], term, {}) && attempt.guard_holds()
                               ? attempt.value(infer[4])
                               : std::nullopt;
      if (found) return found;
    }
    return std::nullopt;
  }

  const std::vector<Sexp>& program_;
  const Sexp& rule_;
  std::set<std::string> variables_;
  Bindings bound_;
};

bool rewrites_somewhere(const std::vector<Sexp>& program, const Sexp& rule, const Sexp& before,
                        const Sexp& after) {
  if (Attempt(program, rule).rewrites(before, after)) return true;
  if (before.is("lam") && after.is("lam")) {
    const Sexp variable = fresh();
    return rewrites_somewhere(program, rule, body_at(before, variable), body_at(after, variable));
  }
  if (before.items.size() != after.items.size()) return false;
  std::vector<std::size_t> changed;
  for (std::size_t i = 0; i < before.items.size(); ++i) {
    if (!alike(before[i], after[i])) changed.push_back(i);
  }
  return changed.size() == 1 && rewrites_somewhere(program, rule, before[changed[0]], after[changed[0]]);
}

}  // namespace

std::vector<Sexp> read_sexps(std::string_view text) {
  std::vector<Sexp> open(1);
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == ';') {
      i = std::min(text.find('\n', i), text.size());
    } else if (text[i] == '(') {
      open.emplace_back();
    } else if (text[i] == ')') {
      open.end()[-2].items.push_back(open.back());
      open.pop_back();
    } else if (text[i] == '"') {
      const std::size_t end = text.find('"', i + 1);
      open.back().items.push_back({std::string(text.substr(i + 1, end - i - 1))});
      i = end;
    } else if (std::isspace(text[i]) == 0) {
      const std::string_view atom = text.substr(i, text.find_first_of("() \n", i) - i);
      open.back().items.push_back({std::string(atom)});
      i += atom.size() - 1;
    }
  }
  return open[0].items;
}

Sexp read_sexp(std::string_view text) { return read_sexps(text).at(0); }

std::string show(const Sexp& term) {
  std::string text;
  for (const Sexp& item : term.items) text += (text.empty() ? "" : " ") + show(item);
  return term.atom.empty() ? "(" + text + ")" : term.atom;
}

bool same_term(const Sexp& one, const Sexp& other) {
  return alike(substituted(one, {}), substituted(other, {}));
}

bool StepChecker::allows(const std::string& rule, const Sexp& before, const Sexp& after) const {
  return std::ranges::any_of(program_, [&](const Sexp& form) {
    return (form.is("rule") || form.is("equiv")) && form[1].atom == rule &&
           rewrites_somewhere(program_, form, substituted(before, {}), substituted(after, {}));
  });
}

}  // namespace rewrite::testing
