#include "mutator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <optional>

#include "support/utf8.hpp"

namespace rewrite::testing {
namespace {

constexpr std::size_t left_side = 3;
constexpr std::size_t right_side = 4;

bool starts_with_any(const Form& form, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return form.starts_with(word); });
}

bool commutes(const Form& call) {
  return starts_with_any(
      call, {"min", "max", "add", "mul", "and", "or", "eq", "ne", "bit_and", "bit_or", "bit_xor"});
}

bool weighs_cost(const Form& condition) {
  if (starts_with_any(condition, {"and", "or", "not"}))
    return std::ranges::all_of(condition.items.subspan(1), weighs_cost);
  if (starts_with_any(condition, {"lte", "gt", "ne"}))
    return starts_with_any(condition[1], {"$size", "$margin", "$count"});
  return starts_with_any(condition, {"$once",   "$cheap",     "$brief",       "$costly",     "$linear",
                                     "$single", "$pointwise", "$strided",     "$overwrites", "$updates",
                                     "$const",  "$trivial",   "$conditional", "$def",        "$library",
                                     "$stage",  "$expands",   "$recursive",   "$kept",       "$returns"});
}

Form truth(bool value) { return {.kind = Form::Kind::Name, .text = Symbol(value ? "true" : "false")}; }

std::optional<Form> other_constant(Form form) {
  if (form.is("true") || form.is("false")) return truth(form.is("false"));
  if (form.kind == Form::Kind::Integer) {
    form.bits ^= 1;
  } else if (form.kind == Form::Kind::Float) {
    form.bits = std::bit_cast<std::int64_t>(std::bit_cast<double>(form.bits) + 1);
  } else {
    return std::nullopt;
  }
  return form;
}

std::string brief(const Form& form) { return abridged(to_string(form), 40); }

}  // namespace

std::vector<Mutant> Mutator::mutants(const Form& rule) {
  std::vector<Mutant> all;
  for (std::size_t i = left_side; i < rule.size(); ++i) {
    if (i > right_side && !rule[i - 1].is(":when")) continue;
    for (const Mutant& part : i <= right_side ? damaged(rule[i], i == right_side) : weakened(rule[i]))
      all.push_back({replaced(rule, i, part.form), (i == left_side ? "left: " : "") + part.damage});
  }
  return all;
}

Form Mutator::replaced(Form list, std::size_t index, const Form& item) {
  std::vector<Form>& items = lists_.emplace_back(list.items.begin(), list.items.end());
  items[index] = item;
  list.items = items;
  return list;
}

std::vector<Mutant> Mutator::damaged(const Form& form, bool swaps) {
  if (const auto constant = other_constant(form)) return {{*constant, "change " + brief(form)}};
  if (form.size() > 1 && form[1].is(":")) return {};  // a parameter and its type
  std::vector<Mutant> all;
  for (std::size_t i = 0; i < form.size(); ++i) {
    const std::string place = fmt::format("{} of {}", i, brief(form));
    for (const Mutant& item : damaged(form[i], swaps))
      all.push_back({replaced(form, i, item.form), form[i].size() == 0 ? "change " + place : item.damage});
    if (swaps && i > 1 && !commutes(form) && to_string(form[i]) != to_string(form[i - 1])) {
      all.push_back({replaced(replaced(form, i, form[i - 1]), i - 1, form[i]),
                     fmt::format("swap {}, {}", i - 1, place)});
    }
  }
  return all;
}

std::vector<Mutant> Mutator::weakened(const Form& guard) {
  if (weighs_cost(guard)) return {};
  if (!guard.starts_with("and")) return {{truth(true), "drop " + brief(guard)}};
  std::vector<Mutant> all;
  for (std::size_t i = 1; i < guard.size(); ++i) {
    for (const Mutant& part : weakened(guard[i])) all.push_back({replaced(guard, i, part.form), part.damage});
  }
  return all;
}

}  // namespace rewrite::testing
