#include <algorithm>

#include "eval/translator.hpp"

namespace rewrite::eval {
namespace {

bool is_boxed(Type type) { return type.kind() > TypeKind::Felt; }

// Other values are small, so nothing is gained by finding their last use.
bool may_hold_tensor(Type type) { return type.holds_tensor() || type.holds_function(); }

}  // namespace

Value value_of_literal(Term literal) {
  switch (literal.type().kind()) {
    case TypeKind::Integer: return Value::of_integer(literal.integer());
    case TypeKind::Float: return Value::of_float(literal.floating());
    case TypeKind::Bool: return Value::of_bool(literal.boolean());
    default: return Value::of_string(literal.name());
  }
}

Register Translator::new_register(Value content) {
  code_->blank_frame.push_back(std::move(content));
  is_boxed_.push_back(false);
  return static_cast<Register>(is_boxed_.size() - 1);
}

Register Translator::acquire(Type type) {
  std::vector<Register>& unused = unused_[is_boxed(type) ? 1 : 0];
  if (!unused.empty()) {
    const Register home = unused.back();
    unused.pop_back();
    return home;
  }
  const Register home = new_register();
  is_boxed_[home] = is_boxed(type);
  if (is_boxed(type)) code_->boxed.push_back(home);
  return home;
}

void Translator::release(Register home) { unused_[is_boxed_[home] ? 1 : 0].push_back(home); }

Register Translator::constant(Term literal) {
  const Value value = value_of_literal(literal);
  const auto [entry, is_new] = constants_.try_emplace({literal.type(), value.integer()});
  if (is_new) entry->second = new_register(value);
  return entry->second;
}

Register Translator::home_of(Term variable) {
  if (const auto target = targets_.find(variable); target != targets_.end()) {
    if (!target->second.as_value) target->second.as_value = new_register();
    liveness_.escape(variable);
    emit({Op::Label, *target->second.as_value});
    return *target->second.as_value;
  }
  const auto [entry, is_captured] = variables_.try_emplace(variable);
  if (is_captured) {
    entry->second.home = new_register();
    code_->captures.push_back(entry->second.home);
    captured_.push_back(variable);
  }
  return entry->second.home;
}

void Translator::bind(Term variable, Register home, const Future* end) {
  const bool is_owned = may_hold_tensor(variable.type());
  variables_[variable] = {home, is_owned, liveness_.scope_of(variable, end)};
  if (is_owned) owned_.push_back(variable);
}

void Translator::unbind(Slice<Term> variables) {
  for (const Term variable : variables) {
    const Variable& bound = variables_.at(variable);
    if (bound.is_owned) owned_.pop_back();
    release(bound.home);
    variables_.erase(variable);
  }
}

void Translator::drop_if_unused(Slice<Term> variables, Term body) {
  for (const Term variable : variables) {
    const Variable& bound = variables_.at(variable);
    if (bound.is_owned && !body.uses(variable).any) emit({.op = Op::Drop, .a = bound.home});
  }
}

// Drops what only the other way out of an If needs. Looking at the innermost variables alone keeps
// translation linear; the others are released with the frame.
void Translator::drop_on_entering(Term branch, std::size_t taken, const Future* rest) {
  constexpr std::size_t window = 64;
  const Term other = branch[3 - taken];
  const Future here = region_then(branch, taken, rest);
  const Future there = region_then(branch, 3 - taken, rest);
  const bool part_for_good = other.jumps() || here.rest != there.rest;
  for (const Term variable : std::span(owned_).last(std::min(window, owned_.size()))) {
    if (!part_for_good && !other.uses(variable).any) continue;
    const Variable& bound = variables_.at(variable);
    if (!liveness_.is_live(bound.scope, &here) && liveness_.is_live(bound.scope, &there)) {
      emit({.op = Op::Drop, .a = bound.home});
    }
  }
}

// A variable among the operands is read by the instruction that takes them, so it stays live until then.
Translator::Slots Translator::evaluate(Slice<Term> terms, const Future* rest) {
  Slots slots;
  SmallVector<Term> waiting;
  for (std::size_t i = 0; i < terms.size(); ++i) {
    const Term term = terms[i];
    if (term.is(Kind::Literal)) {
      slots.push_back({{constant(term)}});
    } else if (term.is(Kind::Variable)) {
      slots.push_back({{home_of(term)}});
      if (may_hold_tensor(term.type())) waiting.push_back(term);
    } else {
      const Future later{terms.subspan(i + 1), rest};
      const Future earlier{Slice<Term>(waiting), later.terms.empty() ? rest : &later};
      const Register home = acquire(term.type());
      translate(term, home, waiting.empty() ? earlier.rest : &earlier);
      slots.push_back({{home, is_boxed_[home]}, true});
    }
  }
  ++list_count_;
  for (std::size_t i = terms.size(); i-- > 0;) {
    const auto found = terms[i].is(Kind::Variable) ? variables_.find(terms[i]) : variables_.end();
    if (found == variables_.end() || !found->second.is_owned) continue;
    const bool is_rightmost = std::exchange(found->second.last_list, list_count_) != list_count_;
    slots[i].is_last_use = is_rightmost && !liveness_.is_live(found->second.scope, rest);
  }
  return slots;
}

// After an instruction that only looks at its operands.
void Translator::finish_reading(const Slots& slots) {
  for (const Slot& slot : slots) {
    if (slot.is_last_use) emit({.op = Op::Drop, .a = slot.from});
    if (slot.is_temporary) release(slot.from);
  }
}

void Translator::assign(Register to, Operand operand) {
  if (to == operand.from) return;
  const Op copy = is_boxed_[to] ? Op::Copy : Op::CopyScalar;
  emit({operand.is_last_use ? Op::Move : copy, to, operand.from});
}

std::size_t Translator::emit(const Instruction& instruction) {
  code_->instructions.push_back(instruction);
  return code_->instructions.size() - 1;
}

void Translator::emit_list(Op op, Register to, const Slots& slots, Term source, std::uint32_t number) {
  const auto first = static_cast<std::uint32_t>(code_->operands.size());
  emit({op, to, first, static_cast<std::uint32_t>(slots.size()), number, source});
  for (const Slot& slot : slots) {
    code_->operands.push_back({slot.from, slot.is_last_use});
    if (slot.is_temporary) release(slot.from);
  }
}

}  // namespace rewrite::eval
