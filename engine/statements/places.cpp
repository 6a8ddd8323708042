#include "statements/places.hpp"

#include <algorithm>

namespace rewrite::backend {

Places::Places(Definition& definition) {
  for (Variable& variable : definition.variables) {
    const bool is_followed = holds_array(variable.type) || variable.type.holds_function();
    spans_.push_back({owners_.size(), is_followed ? count(variable.type) : 0});
    owners_.insert(owners_.end(), spans_.back().count, &variable);
  }
}

const std::vector<std::size_t>& Places::offsets(Type type) const {
  constexpr std::int64_t largest_split = 4096;
  if (const auto known = offsets_.find(type); known != offsets_.end()) return known->second;
  std::vector<std::size_t> starts;
  if (type.is(TypeKind::Tuple) && type.parts() <= largest_split && holds_array(type)) {
    starts.push_back(0);
    for (const Type component : type.operands()) starts.push_back(starts.back() + count(component));
  }
  return offsets_[type] = std::move(starts);
}

Places::Span Places::of(const Expression& place) const {
  if (place.is(Expression::Kind::Variable)) return of(place.variable);
  const Span whole = of(place.operands[0]);
  if (!is_whole(place)) return whole;
  const std::vector<std::size_t>& starts = offsets(place.operands[0].type);
  const std::size_t component = place.component;
  return {whole.first + starts[component], starts[component + 1] - starts[component]};
}

bool Places::is_whole(const Expression& place) const {
  if (place.is(Expression::Kind::Variable)) return of(place.variable).count != 0;
  return is_whole(place.operands[0]) && !offsets(place.operands[0].type).empty();
}

Expression Places::place(std::size_t number) const {
  Expression result = Expression::of(owners_[number]);
  for (std::size_t offset = number - of(owners_[number]).first; !offsets(result.type).empty();) {
    const std::vector<std::size_t>& starts = offsets(result.type);
    const auto component =
        static_cast<std::size_t>(std::ranges::upper_bound(starts, offset) - starts.begin()) - 1;
    offset -= starts[component];
    Expression field{.kind = Expression::Kind::Field, .type = result.type[component], .component = component};
    field.operands.push_back(std::move(result));
    result = std::move(field);
  }
  return result;
}

bool Places::any(const Set& set, Span span) {
  for (std::size_t i = 0; i < span.count; ++i) {
    if (set[span.first + i]) return true;
  }
  return false;
}

}  // namespace rewrite::backend
