#include "front/overload_index.hpp"

#include <algorithm>

#include "support/hash.hpp"

namespace rewrite {
namespace {

constexpr std::int64_t most_parts_filed = 64;

// A function that never returns matches a function with any result.
bool matches_only_itself(Type type) {
  return !type.is_generic() && !type.holds_function() && !type.is(TypeKind::Never);
}

// Whether the types that it matches have their operands in the same places.
bool has_shape(Type type) {
  return type.size() > 0 && type.kind() < TypeKind::Variable && !type.has_repeat();
}

// Each declaration is filed twice: whole, for an argument that is known, and by its operands, for one that is
// not.
std::uint64_t root_of(Symbol name, bool by_operands) { return mix(hash_value(name), by_operands ? 1 : 0); }

}  // namespace

void OverloadIndex::add(const Declaration& declaration) {
  const auto number = static_cast<std::uint32_t>(all_.size());
  all_.push_back(&declaration);
  if (declaration.variadic)
    return shelves_[{hash_value(declaration.name), Shelf::Variadic}].push_back(number);
  for (const bool by_operands : {false, true})
    file(root_of(declaration.name, by_operands), declaration.argument, by_operands, number);
}

void OverloadIndex::replace(const Declaration& old, const Declaration& with) {
  for (const std::uint32_t number : numbers_near(old.name, old.argument)) {
    if (all_[number] != &old) continue;
    all_[number] = &with;
    if (with.variadic) shelves_[{hash_value(with.name), Shelf::Variadic}].push_back(number);
  }
}

void OverloadIndex::file(std::uint64_t place, Type type, bool by_operands, std::uint32_t number) {
  // A generic type is no larger than its text, but one made of aliases may be.
  const bool is_small_function = type.holds_function() && type.parts() <= most_parts_filed;
  if (has_shape(type) && (by_operands || type.is_generic() || is_small_function)) {
    shelves_[{place, Shelf::Inside}].push_back(number);
    for (std::size_t i = 0; i < type.size(); ++i) file(mix(place, i), type[i], false, number);
  } else if (matches_only_itself(type)) {
    shelves_[{place, Shelf::Same, type}].push_back(number);
    shelves_[{place, Shelf::Fixed}].push_back(number);
  } else {
    shelves_[{place, Shelf::Open}].push_back(number);
  }
}

void OverloadIndex::gather(const Key& key, Found& found) const {
  const auto shelf = shelves_.find(key);
  if (shelf == shelves_.end()) return;
  found.lists.push_back(&shelf->second);
  found.count += shelf->second.size();
}

// Of those that are filed further inside, it takes the fewest that any one operand allows.
OverloadIndex::Found OverloadIndex::find(std::uint64_t place, Type type) const {
  Found found;
  gather({place, Shelf::Inside}, found);
  const std::size_t operands = has_shape(type) ? type.size() : 0;
  for (std::size_t i = 0; i < operands && found.count > 1; ++i) {
    if (Found fewer = find(mix(place, i), type[i]); fewer.count < found.count) found = std::move(fewer);
  }
  gather(matches_only_itself(type) ? Key{place, Shelf::Same, type} : Key{place, Shelf::Fixed}, found);
  gather({place, Shelf::Open}, found);
  return found;
}

OverloadIndex::Numbers OverloadIndex::numbers_near(Symbol name, Type argument) const {
  Found found = find(root_of(name, !matches_only_itself(argument)), argument);
  gather({hash_value(name), Shelf::Variadic}, found);
  Numbers numbers;
  for (const Numbers* list : found.lists) numbers.insert(numbers.end(), list->begin(), list->end());
  if (found.lists.size() > 1) std::ranges::sort(numbers);
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
  return numbers;
}

std::vector<const Declaration*> OverloadIndex::near(Symbol name, Type argument) const {
  return declarations(name, numbers_near(name, argument));
}

std::vector<const Declaration*> OverloadIndex::variadic(Symbol name) const {
  const auto shelf = shelves_.find({hash_value(name), Shelf::Variadic});
  return shelf != shelves_.end() ? declarations(name, shelf->second) : std::vector<const Declaration*>();
}

std::vector<const Declaration*> OverloadIndex::declarations(Symbol name, const Numbers& numbers) const {
  std::vector<const Declaration*> found;
  found.reserve(numbers.size());
  for (const std::uint32_t number : numbers) {
    if (all_[number]->name == name) found.push_back(all_[number]);
  }
  return found;
}

}  // namespace rewrite
