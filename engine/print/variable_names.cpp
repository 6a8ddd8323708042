#include "print/variable_names.hpp"

#include <fmt/format.h>

#include <ranges>

#include "ir/function.hpp"

namespace rewrite {

std::string form_name(Term term) {
  switch (term.kind()) {
    case Kind::Dummy: return term.type().is(TypeKind::Optional) ? "missing" : "$dummy";
    case Kind::Tuple: return "tuple";
    case Kind::Get: return fmt::format("get${}${}", term.component() + 1, term[0].type().size());
    case Kind::Lambda: return "lam";
    case Kind::Let:
    case Kind::Unpack: return "let";
    case Kind::If: return "if";
    case Kind::Assert: return "assert";
    case Kind::Loop: return "loop";
    case Kind::Join: return "$join";
    case Kind::Stage:
    case Kind::Stream: return "stream";
    case Kind::Meta: return std::string(term.name().text());
    default: return "";
  }
}

std::vector<Symbol> joined_names(Term variable) {
  const std::string_view name = variable.name().text();
  std::vector<Symbol> names;
  for (const auto part : std::views::split(name, ','))
    names.emplace_back(std::string_view(part.begin(), part.end()));
  if (!variable.type().is(TypeKind::Tuple) || names.size() != variable.type().size()) names.clear();
  return names;
}

VariableNames::VariableNames(Term root) {
  std::vector<Term> free;
  reserve_names(root, root, free);
  Map<Term, std::vector<Symbol>> parts;
  for (const Term term : free) {
    if (term.is(Kind::Variable)) {
      if (!names_.contains(term.id())) bind(term);
      continue;
    }
    const auto [names, is_new] = parts.try_emplace(term[0]);
    if (is_new) names->second = joined_names(term[0]);
    const std::pair key(term[0].id(), term.component());
    if (names->second.size() > 1 && !components_.contains(key))
      components_[key] = take(names->second[term.component()]);
  }
}

// `free` gets the free variables, and the components of them.
void VariableNames::reserve_names(Term term, Term root, std::vector<Term>& free) {
  const Term variable = term.is(Kind::Get) ? term[0] : term;
  if (variable.is(Kind::Variable) && root.uses(variable).any) free.push_back(term);
  if (term.is(Kind::Call) || term.is(Kind::Stage)) taken_.insert(term.callee().name);
  if (const std::string form = form_name(term); !form.empty()) taken_.emplace(form);
  for (const Term operand : term.operands()) reserve_names(operand, root, free);
}

Symbol VariableNames::take(Symbol wanted) {
  if (wanted.text().empty()) wanted = Symbol("t");
  Symbol name = wanted;
  while (!taken_.insert(name).second)
    name = Symbol(fmt::format("{}_{}", wanted.text(), ++last_number_[wanted]));
  return name;
}

Symbol VariableNames::bind(Term variable) {
  scope_.push_back(take(variable.name()));
  return names_[variable.id()] = scope_.back();
}

void VariableNames::leave(std::size_t depth) {
  for (; scope_.size() > depth; scope_.pop_back()) taken_.erase(scope_.back());
}

Symbol VariableNames::operator[](Term variable) const {
  const auto found = names_.find(variable.id());
  return found != names_.end() ? found->second : variable.name();
}

Symbol VariableNames::of_component(Term get) const {
  if (!get[0].is(Kind::Variable)) return {};
  const auto found = components_.find({get[0].id(), get.component()});
  return found != components_.end() ? found->second : Symbol();
}

}  // namespace rewrite
