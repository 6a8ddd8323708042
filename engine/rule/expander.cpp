#include "rule/expander.hpp"

#include "front/program.hpp"
#include "ir/substitute.hpp"

namespace rewrite {
namespace {

bool has_wildcard(const Template& part) {
  return part.is(MetaOperator::Wildcard) || std::ranges::any_of(part.operands, has_wildcard);
}

}  // namespace

Expander::Expander(Program& program, Match& match)
    : program_(program), graph_(program.graph), match_(match), builder_(program) {}

Term Expander::right_side() {
  called.clear();
  // In the order of the rule's parameters, which is that of the lets that they may need.
  for (int slot = 0; slot < std::ssize(match_.rule->uses); ++slot) {
    if (!match_.use(slot).placed) continue;
    for (Captured& each : match_.slot(slot).elements) {
      if (!each.is_function()) each.placed = prepare(each, slot);
    }
  }
  const Assign placing(is_placing_, true);
  const Term result = expand(match_.rule->right);
  if (result.strays()) fail(at(), "a jump would not stand in tail position");
  return result;
}

Term Expander::view(const Template& part) {
  const Assign placing(is_placing_, false);
  return expand(part);
}

Captured Expander::subject(const Template& part) {
  return part.sort == Template::Sort::Capture ? element_of(part) : Captured{view(part)};
}

Term Expander::expand(const Template& part) {
  switch (part.sort) {
    case Template::Sort::Capture: return capture(part);
    case Template::Sort::Local: return local(part);
    case Template::Sort::Function: return expand(part.operands[0]);
    case Template::Sort::Form: return form(part);
    default: return node(part);
  }
}

Terms Expander::expand_all(Slice<Template> parts) {
  Terms terms;
  for_each(parts, [&](const Template& part) {
    terms.push_back(expand(part));
    return true;
  });
  return terms;
}

Captured& Expander::element_of(const Template& capture) {
  auto& elements = match_.slot(capture.index).elements;
  const std::size_t index = match_.parameter(capture.index).is_sequence ? repetition_ : 0;
  if (index >= elements.size())
    fail(capture.source.position(), "`{}` has no value here", capture.source.name().text());
  return elements[index];
}

Term Expander::capture(const Template& part) {
  Captured& captured = element_of(part);
  if (captured.is_function()) {
    if (is_placing_) called.push_back(&captured.term.callee());
    return builder_.function_value(captured.term.callee(), at());
  }
  const Term term = placed(captured, part.index, true);
  if (!captured.is_body()) return term;
  Terms parameters;
  for (const Term hole : captured.holes) parameters.push_back(graph_.fresh(hole));
  return graph_.lambda(parameters, substitute(graph_, term, captured.holes, parameters), at());
}

// Without `with_binders`, a Lambda is about to be applied, which places its body but not its parameters.
Term Expander::placed(Captured& captured, int slot, bool with_binders) {
  if (!is_placing_) return captured.term;
  if (!captured.placed) captured.placed = prepare(captured, slot);
  const Term term = captured.placed;
  const bool binds = (with_binders || !term.is(Kind::Lambda) ? term : term.body()).contains_binder();
  return std::exchange(captured.is_used, true) && binds ? copy(graph_, term) : term;
}

Term Expander::local(const Template& part) const {
  const Terms& variables = locals_[static_cast<std::size_t>(part.index)];
  if (variables.size() == 1) return variables[0];
  if (repetition_ >= variables.size())
    fail(part.source.position(), "the sequences under this `...` differ in length");
  return variables[repetition_];
}

std::size_t Expander::repetitions(const Template& repeat) {
  std::optional<std::size_t> count;
  for (const Template& sequence : std::span(repeat.operands).subspan(1)) {
    std::size_t length = 0;
    if (sequence.sort == Template::Sort::Types) {
      const Type types = match_.types.find(sequence.name);
      if (!types || !types.is(TypeKind::Sequence)) continue;
      length = types.size();
    } else if (sequence.sort == Template::Sort::Local) {
      length = locals_[static_cast<std::size_t>(sequence.index)].size();
    } else {
      length = sequence.is(MetaOperator::Iota) ? iota(sequence) : match_.slot(sequence.index).length;
    }
    if (count.value_or(length) != length)
      fail(repeat.source.position(), "the sequences under this `...` differ in length");
    count = length;
  }
  if (!count && !has_wildcard(repeat))
    fail(repeat.source.position(), "nothing here is a sequence, so `...` cannot repeat it");
  return count.value_or(1);
}

Type Expander::instantiate(Type type) const {
  type = substitute(type, match_.types);
  return type.is_generic() ? substitute(type, at_element(match_.types, repetition_)) : type;
}

}  // namespace rewrite
