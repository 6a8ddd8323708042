#include "print/variable_names.hpp"

#include <fmt/format.h>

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

VariableNames::VariableNames(Term root) {
  std::vector<Term> free;
  reserve_names(root, root, free);
  for (const Term variable : free) {
    if (!names_.contains(variable.id())) bind(variable);
  }
}

void VariableNames::reserve_names(Term term, Term root, std::vector<Term>& free) {
  if (term.is(Kind::Variable) && root.uses(term).any) free.push_back(term);
  if (term.is(Kind::Call) || term.is(Kind::Stage)) taken_.insert(term.callee().name);
  if (const std::string form = form_name(term); !form.empty()) taken_.emplace(form);
  for (const Term operand : term.operands()) reserve_names(operand, root, free);
}

Symbol VariableNames::bind(Term variable) {
  const Symbol wanted = variable.name() ? variable.name() : Symbol("t");
  Symbol name = wanted;
  while (!taken_.insert(name).second)
    name = Symbol(fmt::format("{}_{}", wanted.text(), ++last_number_[wanted]));
  scope_.push_back(name);
  return names_[variable.id()] = name;
}

void VariableNames::leave(std::size_t depth) {
  for (; scope_.size() > depth; scope_.pop_back()) taken_.erase(scope_.back());
}

Symbol VariableNames::operator[](Term variable) const {
  const auto found = names_.find(variable.id());
  return found != names_.end() ? found->second : variable.name();
}

}  // namespace rewrite
