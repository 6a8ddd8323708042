#include "eval/translator.hpp"

namespace rewrite::eval {
namespace {

struct IntegerTest {
  Op op;
  bool is_swapped = false;
};

std::optional<IntegerTest> integer_test(Term condition) {
  if (condition.operands().size() != 2 || !condition[0].type().is(TypeKind::Integer)) return {};
  switch (condition.primitive()) {
    case Primitive::Lt: return IntegerTest{Op::GotoUnlessLess};
    case Primitive::Gt: return IntegerTest{Op::GotoUnlessLess, true};
    case Primitive::Lte: return IntegerTest{Op::GotoUnlessLessOrEqual};
    case Primitive::Gte: return IntegerTest{Op::GotoUnlessLessOrEqual, true};
    case Primitive::Eq: return IntegerTest{Op::GotoUnlessEqual};
    case Primitive::Ne: return IntegerTest{Op::GotoIfEqual};
    default: return {};
  }
}

}  // namespace

void Translator::translate_let(Term term, Register to, const Future* rest) {
  const Term variable = term.binders()[0];
  const Future body = region_then(term, 1, rest);
  const Register home = acquire(variable.type());
  translate(term[0], home, &body);
  bind(variable, home, rest);
  drop_if_unused(term.binders(), term.body());
  translate(term.body(), to, rest);
  unbind(term.binders());
}

void Translator::translate_unpack(Term term, Register to, const Future* rest) {
  const Future body = region_then(term, 1, rest);
  const Slots tuple = evaluate({term[0]}, &body);
  for (std::uint32_t component = 0; const Term variable : term.binders()) {
    const Register home = acquire(variable.type());
    if (term.body().uses(variable).any) emit({Op::Get, home, tuple[0].from, 0, component});
    bind(variable, home, rest);
    ++component;
  }
  finish_reading(tuple);
  translate(term.body(), to, rest);
  unbind(term.binders());
}

void Translator::translate_assert(Term term, Register to, const Future* rest) {
  const Future body = region_then(term, 1, rest);
  const Slots condition = evaluate({term[0]}, &body);
  emit({.op = Op::Assert, .a = condition[0].from, .source = term});
  finish_reading(condition);
  translate(term.body(), to, rest);
}

// Gives the instruction that jumps if the condition is false.
std::size_t Translator::translate_condition(Term condition, const Future* rest) {
  const std::optional<IntegerTest> test = integer_test(condition);
  const Slots slots = test ? evaluate(condition.operands(), rest) : evaluate({condition}, rest);
  Instruction jump{.op = test ? test->op : Op::GotoUnless, .a = slots.front().from, .b = slots.back().from};
  if (test && test->is_swapped) std::swap(jump.a, jump.b);
  finish_reading(slots);
  return emit(jump);
}

void Translator::translate_if(Term term, Register to, const Future* rest) {
  const Future branches{term.operands().subspan(1), term.type().is(TypeKind::Never) ? nullptr : rest};
  const std::size_t to_else = translate_condition(term[0], &branches);
  drop_on_entering(term, 1, rest);
  translate(term[1], to, rest);
  const std::size_t to_end = emit({Op::Goto});
  code_->instructions[to_else].c = here();
  drop_on_entering(term, 2, rest);
  translate(term[2], to, rest);
  code_->instructions[to_end].c = here();
}

void Translator::open_target(Term term) {
  Target target{term.variables()};
  for (const Term variable : term.variables()) target.homes.push_back(acquire(variable.type()));
  targets_[term.label()] = std::move(target);
}

// Marks where jumps arrive, which is the start of that region.
void Translator::enter_target(Term term, std::size_t region, const Future* rest) {
  Target& target = targets_.at(term.label());
  target.address = here();
  for (const std::size_t jump : target.gotos) code_->instructions[jump].c = here();
  for (std::size_t i = 0; i < target.homes.size(); ++i) bind(target.variables[i], target.homes[i], rest);
  drop_if_unused(term.variables(), term[region]);
}

void Translator::close_target(Term term) {
  const Target& target = targets_.at(term.label());
  if (target.as_value)
    code_->landings.push_back({*target.as_value, target.address.value_or(0), target.homes});
  targets_.erase(term.label());
  unbind(term.variables());
}

void Translator::translate_loop(Term term, Register to, const Future* rest) {
  const std::size_t count = term.variables().size();
  const Future body = region_then(term, count, rest);
  open_target(term);
  for (std::size_t i = 0; i < count; ++i) {
    const Future later{term.operands().subspan(i + 1), body.rest};
    translate(term[i], targets_.at(term.label()).homes[i], &later);
  }
  liveness_.enter(term.label(), body);
  enter_target(term, count, rest);
  translate(term.body(), to, rest);
  liveness_.leave();
  close_target(term);
}

void Translator::translate_join(Term term, Register to, const Future* rest) {
  open_target(term);
  liveness_.enter(term.label(), region_then(term, 0, rest));
  translate(term.body(), to, rest);
  liveness_.leave();
  const std::size_t to_end = emit({Op::Goto});
  enter_target(term, 0, rest);
  translate(term[0], to, rest);
  close_target(term);
  code_->instructions[to_end].c = here();
}

// The variables are replaced at once, so an operand that is one of them is set aside before any is written.
void Translator::translate_jump(Term term, Register to) {
  if (!targets_.contains(term[0])) {
    emit_list(Op::Escape, to, evaluate(term.operands(), nullptr), term);
    return;
  }
  const Future label{term.operands().first(1)};
  Slots slots = evaluate(term.operands().subspan(1), &label);
  Target& target = targets_.at(term[0]);
  const Set<Register> homes(target.homes.begin(), target.homes.end());
  for (std::size_t i = 0; i < slots.size(); ++i) {
    if (slots[i].from == target.homes[i] || !homes.contains(slots[i].from)) continue;
    const Register aside = acquire(target.variables[i].type());
    assign(aside, {slots[i].from});
    slots[i] = {{aside, is_boxed_[aside]}, true};
  }
  for (std::size_t i = 0; i < slots.size(); ++i) {
    assign(target.homes[i], slots[i]);
    if (slots[i].is_temporary) release(slots[i].from);
  }
  target.gotos.push_back(
      emit({.op = target.address ? Op::Repeat : Op::Goto, .c = target.address.value_or(0)}));
}

}  // namespace rewrite::eval
