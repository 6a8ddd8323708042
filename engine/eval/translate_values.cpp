#include <stdexcept>

#include "eval/primitives.hpp"
#include "eval/translator.hpp"
#include "ir/function.hpp"
#include "support/stack.hpp"

namespace rewrite::eval {
namespace {

// Whether the call gives a primitive of several operands their tuple.
bool passes_tuple(Term call) {
  const Primitive primitive = call.primitive();
  return call.operands().size() == 1 && call[0].type().is(TypeKind::Tuple) &&
         call[0].type() == call.callee().argument && primitive != Primitive::Some &&
         primitive != Primitive::Extent;
}

// See Note [Tables].
bool is_table(Term term) {
  return term.type().holds_tensor() && !term.type().holds_function() && term.is_costly() && term.is_pure() &&
         term.free_variables().empty();
}

// The commonest arithmetic has instructions of its own.
Op scalar_op(Primitive primitive, Type type) {
  const bool is_float = type.is(TypeKind::Float);
  if (!is_float && !type.is(TypeKind::Integer)) return Op::Scalar;
  switch (primitive) {
    case Primitive::Add: return is_float ? Op::AddFloats : Op::AddIntegers;
    case Primitive::Sub: return is_float ? Op::SubtractFloats : Op::SubtractIntegers;
    case Primitive::Mul: return is_float ? Op::MultiplyFloats : Op::MultiplyIntegers;
    case Primitive::Div: return is_float ? Op::DivideFloats : Op::Scalar;
    default: return Op::Scalar;
  }
}

}  // namespace

std::unique_ptr<Code> Translator::translate_function(Slice<Term> parameters, Term body) {
  for (const Term parameter : parameters) {
    code_->parameters.push_back(acquire(parameter.type()));
    bind(parameter, code_->parameters.back(), nullptr);
  }
  drop_if_unused(parameters, body);
  const Register result = acquire(body.type());
  translate(body, result, nullptr);
  emit({.op = Op::Return, .a = result});
  return std::move(code_);
}

void Translator::translate(Term term, Register to, const Future* rest) {
  check_stack();
  if (!is_table(term)) return translate_node(term, to, rest);
  const auto memo = static_cast<std::uint32_t>(code_->memos.size());
  code_->memos.emplace_back();
  const std::size_t recall = emit({Op::Recall, to, memo});
  translate_node(term, to, rest);
  emit({Op::Remember, to, memo});
  code_->instructions[recall].c = here();
}

void Translator::translate_node(Term term, Register to, const Future* rest) {
  switch (term.kind()) {
    case Kind::Literal:
    case Kind::Variable: translate_atom(term, to, rest); break;
    case Kind::Dummy: emit({.op = Op::Dummy, .to = to, .source = term}); break;
    case Kind::Tuple: emit_list(Op::Tuple, to, evaluate(term.operands(), rest), term); break;
    case Kind::Get: translate_get(term, to, rest); break;
    case Kind::Call:
    case Kind::Stage: translate_call(term, to, rest); break;
    case Kind::Apply: emit_list(Op::Apply, to, evaluate(term.operands(), rest), term); break;
    case Kind::Lambda: translate_lambda(term, to, rest); break;
    case Kind::Let: translate_let(term, to, rest); break;
    case Kind::Unpack: translate_unpack(term, to, rest); break;
    case Kind::If: translate_if(term, to, rest); break;
    case Kind::Assert: translate_assert(term, to, rest); break;
    case Kind::Loop: translate_loop(term, to, rest); break;
    case Kind::Join: translate_join(term, to, rest); break;
    case Kind::Jump: translate_jump(term, to); break;
    case Kind::Stream: emit_list(Op::Stream, to, evaluate(term.operands(), rest), term); break;
    case Kind::Repeat:
    case Kind::Meta: throw std::logic_error("a pattern cannot be evaluated");
  }
}

void Translator::translate_atom(Term term, Register to, const Future* rest) {
  assign(to, evaluate({term}, rest).front());
}

void Translator::translate_get(Term term, Register to, const Future* rest) {
  const Slots slots = evaluate(term.operands(), rest);
  const auto tuple = variables_.find(term[0]);
  const bool is_last_use = tuple != variables_.end() && tuple->second.is_owned &&
                           term.type().holds_tensor() &&
                           !liveness_.is_live(tuple->second.scope, rest, term.component());
  emit(
      {is_last_use ? Op::Take : Op::Get, to, slots[0].from, 0, static_cast<std::uint32_t>(term.component())});
  finish_reading(slots);
}

void Translator::translate_lambda(Term term, Register to, const Future* rest) {
  const auto inner = std::make_unique<Translator>(single_precision_);
  const auto number = static_cast<std::uint32_t>(code_->lambdas.size());
  code_->lambdas.push_back(inner->translate_function(term.binders(), term.body()));
  emit_list(Op::Closure, to, evaluate(inner->captured(), rest), term, number);
}

void Translator::translate_call(Term term, Register to, const Future* rest) {
  if (term.primitive() != Primitive::None) {
    translate_primitive(term, to, rest);
    return;
  }
  const auto number = static_cast<std::uint32_t>(code_->callees.size());
  code_->callees.push_back(nullptr);
  emit_list(Op::Call, to, evaluate(term.operands(), rest), term, number);
}

void Translator::translate_primitive(Term term, Register to, const Future* rest) {
  const Primitive primitive = term.primitive();
  if (passes_tuple(term)) {
    emit_list(Op::Primitive, to, evaluate(term.operands(), rest), term, 1);
  } else if (is_scalar(primitive)) {
    translate_scalar(term, to, rest);
  } else if (primitive == Primitive::Index && (term[0].is(Kind::Tuple) || term[1].type().rank() == 1)) {
    translate_index(term, to, rest);
  } else if (primitive == Primitive::Size && term[0].type().rank() == 1) {
    const Slots slots = evaluate(term.operands(), rest);
    emit({Op::Length, to, slots[0].from});
    finish_reading(slots);
  } else {
    emit_list(Op::Primitive, to, evaluate(term.operands(), rest), term);
  }
}

void Translator::translate_scalar(Term term, Register to, const Future* rest) {
  const Slots slots = evaluate(term.operands(), rest);
  const Op op = scalar_op(term.primitive(), term.type());
  emit({op, to, slots.front().from, slots.back().from, static_cast<std::uint32_t>(term.primitive()), term});
  // For + - * / a double is wide enough that rounding twice gives what float arithmetic does.
  if (single_precision_ && op != Op::Scalar && term.type().is(TypeKind::Float)) emit({Op::RoundToSingle, to});
  finish_reading(slots);
}

// An index that is written as a tuple is never built.
void Translator::translate_index(Term term, Register to, const Future* rest) {
  if (term[0].is(Kind::Tuple)) {
    SmallVector<Term> operands(term[0].operands().begin(), term[0].operands().end());
    operands.push_back(term[1]);
    emit_list(Op::TensorElement, to, evaluate(operands, rest), term);
    return;
  }
  const Slots slots = evaluate(term.operands(), rest);
  emit({Op::Element, to, slots[0].from, slots[1].from, 0, term});
  finish_reading(slots);
}

}  // namespace rewrite::eval
