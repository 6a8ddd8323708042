#include "print/type_aliases.hpp"

#include "front/program.hpp"

namespace rewrite {
namespace {

constexpr std::int64_t most_parts_in_place = 1000;

}  // namespace

TypeAliases::TypeAliases(const Program& program) {
  for (const TypeDeclaration& declaration : program.declared.types) taken_.insert(declaration.name);
}

std::string TypeAliases::spell(Type type) {
  if (type.parts() <= most_parts_in_place || type.is_generic()) return to_source(type);
  if (const auto known = names_.find(type); known != names_.end()) return std::string(known->second.text());
  std::string meaning(head_name(type));
  for (const Type operand : type.operands()) meaning += ' ' + spell(operand);
  Symbol name;
  while (!name || taken_.contains(name)) name = Symbol(fmt::format("Type_{}", ++last_number_));
  declarations_ += fmt::format("(alias {} ({}))\n", name.text(), meaning);
  names_.emplace(type, name);
  return std::string(name.text());
}

}  // namespace rewrite
