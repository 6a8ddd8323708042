#include "front/overload_set.hpp"

#include <algorithm>

namespace rewrite {
namespace {

// A function that never returns matches a function with any result.
bool matches_only_itself(Type type) {
  return !type.is_generic() && !type.holds_function() && !type.is(TypeKind::Never);
}

// Whether the types that it matches have their operands in the same places.
bool has_shape(Type type) {
  return type.size() > 0 && type.kind() < TypeKind::Variable && !type.has_repeat();
}

}  // namespace

void OverloadSet::Index::add(Type argument, std::uint32_t number) {
  all_.push_back(number);
  if (!has_shape(argument)) return shapeless_.push_back(number);
  for (std::size_t place = 0; const Type operand : argument.operands())
    by_operand_[{place++, matches_only_itself(operand) ? operand : Type()}].push_back(number);
}

const OverloadSet::Numbers& OverloadSet::Index::at(std::size_t place, Type operand) const {
  static const Numbers none;
  const auto found = by_operand_.find({place, operand});
  return found != by_operand_.end() ? found->second : none;
}

// Goes by the operand that leaves the fewest.
void OverloadSet::Index::find(Type argument, Numbers& found) const {
  SmallVector<const Numbers*> best{&all_};
  std::size_t fewest = all_.size();
  const std::size_t places = has_shape(argument) ? argument.size() : 0;
  for (std::size_t place = 0; place < places && fewest > 1; ++place) {
    if (!matches_only_itself(argument[place])) continue;
    const Numbers& same = at(place, argument[place]);
    const Numbers& open = at(place, {});
    if (const std::size_t count = same.size() + open.size() + shapeless_.size(); count < fewest) {
      best = {&same, &open, &shapeless_};
      fewest = count;
    }
  }
  for (const Numbers* numbers : best) found.insert(found.end(), numbers->begin(), numbers->end());
}

void OverloadSet::add(const Declaration& declaration) {
  const auto number = static_cast<std::uint32_t>(all_.size());
  all_.push_back(&declaration);
  if (declaration.variadic) {
    variadic_.push_back(number);
  } else if (matches_only_itself(declaration.argument)) {
    by_argument_[declaration.argument].push_back(number);
    exact_.add(declaration.argument, number);
  } else {
    others_.add(declaration.argument, number);
  }
}

void OverloadSet::replace(const Declaration& old, const Declaration& with) {
  for (const std::uint32_t number : numbers_near(old.argument)) {
    if (all_[number] != &old) continue;
    all_[number] = &with;
    if (with.variadic && !old.variadic) variadic_.push_back(number);
  }
}

OverloadSet::Numbers OverloadSet::numbers_near(Type argument) const {
  Numbers found = variadic_;
  others_.find(argument, found);
  if (!matches_only_itself(argument)) {
    exact_.find(argument, found);
  } else if (const auto same = by_argument_.find(argument); same != by_argument_.end()) {
    found.insert(found.end(), same->second.begin(), same->second.end());
  }
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

std::vector<const Declaration*> OverloadSet::near(Type argument) const {
  return declarations(numbers_near(argument));
}

std::vector<const Declaration*> OverloadSet::declarations(const Numbers& numbers) const {
  std::vector<const Declaration*> found;
  found.reserve(numbers.size());
  for (const std::uint32_t number : numbers) found.push_back(all_[number]);
  return found;
}

}  // namespace rewrite
