// The part of the Flattener that removes jumps. A region that can be left in several ways gives a tag that
// says which, and the operands of them all, with dummies for those not taken.
#include <algorithm>
#include <array>

#include "derive/flattener.hpp"
#include "ir/results.hpp"

namespace rewrite::derive {
namespace {

bool only_jumps_to(Term term, Term label) {
  const auto is_another = [&](VariableId id) { return is_label(id) && id != label.id(); };
  return results_of(term).empty() && !term.free_variables().any_of(is_another);
}

}  // namespace

const Flattener::Exit* Flattener::Outcome::find(Term label) const {
  const auto found = std::ranges::find(exits, label, &Exit::label);
  return found != exits.end() ? &*found : nullptr;
}

Term Flattener::tag_of(Term label) {
  return graph_.integer(label ? tags_.try_emplace(label, std::ssize(tags_) + 1).first->second : 0);
}

Term Flattener::tag_of(const Outcome& outcome) {
  if (outcome.exits.size() > 1) return outcome.tag;
  return tag_of(outcome.exits.empty() ? Term() : outcome.exits[0].label);
}

Term Flattener::has_tag(Term tag, Term label) {
  return add({}, writer_.library("eq", {tag, tag_of(label)}), {Type::boolean()})[0];
}

Flattener::Outcome Flattener::branch(Term condition, const Region& then, const Region& otherwise) {
  if (!condition.is(Kind::Variable)) return condition.boolean() ? then() : otherwise();
  Step step{.kind = Step::Kind::If, .test = {.results = {condition}}};
  std::array<Outcome, 2> sides;
  Outcome merged;
  for (std::size_t side = 0; side < 2; ++side) {
    step.blocks.push_back(in_block([&] {
      sides[side] = side == 0 ? then() : otherwise();
      return Terms();
    }));
    for (const Exit& exit : sides[side].exits) {
      if (merged.find(exit.label) == nullptr) merged.exits.push_back(exit);
    }
  }

  std::vector<Term*> differing;
  const auto merge = [&](Term& place, Term first, Term second) {
    place = first;
    if (equal(first, second)) return;
    step.blocks[0].results.push_back(first);
    step.blocks[1].results.push_back(second);
    differing.push_back(&place);
  };
  if (merged.exits.size() > 1) merge(merged.tag, tag_of(sides[0]), tag_of(sides[1]));
  for (Exit& exit : merged.exits) {
    const auto passed = [&](const Outcome& side) {
      const Exit* own = side.find(exit.label);
      return own != nullptr ? own->values : writer_.dummies(types_of(exit.values));
    };
    const Terms first = passed(sides[0]);
    const Terms second = passed(sides[1]);
    for (std::size_t i = 0; i < first.size(); ++i) merge(exit.values[i], first[i], second[i]);
  }

  const Term choice =
      graph_.branch(condition, writer_.giving(step.blocks[0]), writer_.giving(step.blocks[1]), writer_.at);
  const SmallVector<Type> types = types_of(step.blocks[0].results);
  const Terms outputs = add(std::move(step), choice, types);
  for (std::size_t i = 0; i < outputs.size(); ++i) *differing[i] = outputs[i];
  return merged;
}

Flattener::Outcome Flattener::join(Term term) {
  Outcome body = outcome(term[1]);
  const Exit* found = body.find(term.label());
  if (found == nullptr) return body;
  const Terms operands = found->values;
  const auto handle = [&] {
    bind(term.variables(), operands);
    return outcome(term[0]);
  };
  if (body.exits.size() == 1) return handle();
  const Term is_taken = has_tag(body.tag, term.label());
  body.exits.erase(body.exits.begin() + (found - body.exits.data()));
  return branch(is_taken, handle, [&] { return body; });
}

Flattener::Outcome Flattener::loop(Term term) {
  Step step{.kind = Step::Kind::Loop, .inputs = values(term.operands().first(term.strict_count()))};
  step.binders = new_leaves(term.variables());
  const Term body = term.body();
  const bool has_tensors = std::ranges::any_of(step.binders, &Type::holds_tensor, &Term::type);
  if (has_tensors && (changing.has_any(step.inputs) || callees_.updates(body))) note_changing(step.binders);

  const auto is_turn = [&](std::size_t side) {
    return body.is(Kind::If) && !body[3 - side].uses(term.label()).any &&
           only_jumps_to(body[side], term.label());
  };
  const std::size_t turn = is_turn(1) ? 1 : 2;
  if (!is_turn(turn)) return tagged_loop(term, std::move(step));

  step.test = in_block([&] { return value(turn == 1 ? body[0] : writer_.library("not", {body[0]})); });
  step.blocks.push_back(in_block([&] {
    const Outcome next = outcome(body[turn]);
    return next.exits.empty() ? step.binders : next.exits[0].values;
  }));
  bind(term.variables(), add_loop(std::move(step)));
  return outcome(body[3 - turn]);
}

// The state gains the tag of the last turn, and the operands of each way out.
Flattener::Outcome Flattener::tagged_loop(Term term, Step step) {
  Outcome turn;
  Block& body = step.blocks.emplace_back(in_block([&] {
    turn = outcome(term.body());
    const Exit* again = turn.find(term.label());
    return again != nullptr ? again->values : writer_.dummies(types_of(step.binders));
  }));
  const auto carry = [&](Term start, Term next) {
    step.inputs.push_back(start);
    body.results.push_back(next);
    return step.binders.emplace_back(writer_.like({next})[0]);
  };
  std::size_t position = step.binders.size();
  const Term tag = carry(tag_of(term.label()), tag_of(turn));
  step.test = in_block([&] { return Terms{has_tag(tag, term.label())}; });
  Outcome result;
  for (const Exit& exit : turn.exits) {
    if (exit.label == term.label()) continue;
    result.exits.push_back(exit);
    for (const Term operand : exit.values) carry(graph_.dummy(operand.type()), operand);
  }

  const Terms last = add_loop(std::move(step));
  result.tag = last[position++];
  for (Exit& exit : result.exits) {
    for (Term& operand : exit.values) operand = last[position++];
  }
  return result;
}

Terms Flattener::add_loop(Step step) {
  const Block& body = step.blocks[0];
  const Term whole = writer_.loop(step.binders, step.inputs, writer_.giving(step.test), body.code(),
                                  body.results, step.binders);
  const SmallVector<Type> types = types_of(step.binders);
  return add(std::move(step), whole, types);
}

}  // namespace rewrite::derive
