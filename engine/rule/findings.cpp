#include "rule/findings.hpp"

#include <algorithm>

#include "eval/constant.hpp"
#include "eval/format.hpp"
#include "front/facts.hpp"
#include "front/program.hpp"
#include "rule/expander.hpp"

namespace rewrite {
namespace {

// A value that improves for ever may also grow, and double each time.
constexpr std::int64_t most_merged_items = 4096;

bool has_room_for(const Value& value, std::int64_t& room) {
  if (--room < 0) return false;
  return std::ranges::all_of(value.items(), [&](const Value& item) { return has_room_for(item, room); });
}

LimitError disagreement(Program& program, const FactDeclaration& fact, const Found& first,
                        const Found& second, Type subject, Position at) {
  const Type type = program.facts().value_type(fact.name, subject);
  const auto said = [&](const Found& each) {
    return fmt::format("{} by \"{}\"", to_expression(program, each.value, type), each.by->name.text());
  };
  const auto place = [](const Rule& infer) {
    return Note{infer.position, fmt::format("\"{}\" is here", infer.name.text())};
  };
  std::vector<Note> notes{place(*first.by)};
  if (second.by != first.by) notes.push_back(place(*second.by));
  notes.push_back({fact.position, "findings must agree, since the fact has no `:merge`"});
  return {at ? at : second.by->position,
          fmt::format("the fact `{}` of one term is {}, but {}", fact.name.text(), said(first), said(second)),
          std::move(notes)};
}

}  // namespace

const Found* Findings::find(Symbol fact) const {
  const auto found = std::ranges::find(all, fact, [](const Found& each) { return each.by->fact; });
  return found != all.end() ? &*found : nullptr;
}

bool Merger::add(Findings& known, const Found& found, Type subject, Position at) {
  const auto old =
      std::ranges::find(known.all, found.by->fact, [](const Found& each) { return each.by->fact; });
  if (old == known.all.end()) {
    known.all.push_back(found);
    return true;
  }
  // The same finding is made many times over.
  if (old->by == found.by && identical(old->value, found.value)) return false;
  std::optional<Value> value = merged(*old, found, subject, at);
  std::int64_t room = most_merged_items;
  if (!value || !has_room_for(*value, room) || identical(*value, old->value)) return false;
  *old = {std::move(*value), found.by, found.specimen};
  return true;
}

std::optional<Value> Merger::merged(const Found& first, const Found& second, Type subject, Position at) {
  const FactDeclaration& fact = *program_.facts().find(first.by->fact, subject);
  if (fact.merge == nullptr) {
    if (identical(first.value, second.value) || equal(first.value, second.value)) return std::nullopt;
    throw disagreement(program_, fact, first, second, subject, at);
  }
  if (!interpreter_)
    interpreter_.emplace(program_, InterpreterOptions{.steps = program_.limits.evaluation_steps});
  try {
    const Value function = interpreter_->evaluate(program_.facts().merge(fact, subject));
    return interpreter_->apply(function, {first.value, second.value});
  } catch (const Trap&) {
    return std::nullopt;
  } catch (const OutOfSteps&) {
    throw LimitError({too_many_steps(program_, fact.merge->position)});
  } catch (const Error& error) {
    throw LimitError(error.problems);
  }
}

}  // namespace rewrite
