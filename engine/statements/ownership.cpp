// See Note [Ownership].
#include <algorithm>

#include "statements/passes.hpp"

namespace rewrite::backend {
namespace {

class Ownership {
 public:
  Ownership(const Module& module, Definitions& definitions) : module_(module) {
    for (Definition& definition : definitions) definitions_[definition.routine] = &definition;
    for (Definition& definition : definitions)
      for_each_statement(definition.body, [&](Statement& statement) { visit(statement); });
  }

  std::size_t apply(Definition& definition) {
    references_ = 0;
    choose_modes(definition.parameters);
    for_each_statement(definition.body, [&](Statement& statement) {
      if (statement.is(Statement::Kind::Closure)) choose_modes(statement.label->variables);
      if (!statement.is(Statement::Kind::Declare) || statement.operands.empty()) return;
      Variable& variable = *statement.variable;
      const Expression* place = borrowed_place(statement.operands[0]);
      if (place == nullptr || variable.is_changed) return;
      // GCC would copy a small vector out of a tensor by way of the stack.
      if (!is_counted(variable.type) && !(holds_array(variable.type) && place->type.is(TypeKind::Tensor)))
        return;
      Variable* lender = place->root();
      // A view must not be copied, since the copy could outlive the tensor.
      const bool may_be_copied = lender->is_lent && statement.primitive() != Primitive::Slice;
      if (kept_.contains(&variable) && !may_be_copied) return;
      variable.mode = Variable::Mode::Reference;
      variable.lender = lender;
      variable.is_lent = lender->is_lent;
      statement.operands[0].keeps = false;
      ++references_;
    });
    return references_;
  }

 private:
  void choose_modes(const std::vector<Variable*>& parameters) {
    for (Variable* parameter : parameters) {
      if (is_scalar(parameter->type) || kept_.contains(parameter)) continue;
      parameter->mode = Variable::Mode::Reference;
      parameter->is_lent = !parameter->type.holds_function();
    }
  }

  void visit(Statement& statement) {
    if (statement.is(Statement::Kind::Closure) && !statement.by_reference) keep_captures(statement);
    for (Expression& operand : statement.operands) {
      const bool is_extension =
          statement.is(Statement::Kind::Update) && statement.source.primitive() == Primitive::Extend;
      if (operand.root() == nullptr) {
        visit_operation(operand);
      } else if (statement.is(Statement::Kind::Declare) && !statement.variable->is_changed) {
        flow(operand, statement.variable);
      } else if (!is_extension) {
        keep(operand);
      }
    }
  }

  void keep_captures(const Statement& closure) {
    for_each_outer_mention(closure.body, [&](const Variable* variable) {
      if (std::ranges::count(closure.label->variables, variable) == 0) keep(variable);
    });
  }

  void visit_operation(Expression& call) {
    const bool calls_routine = call.is(Expression::Kind::Call) && call.primitive() == Primitive::None;
    const Definition* callee = calls_routine ? definitions_[&module_.callee(call.source)] : nullptr;
    for (std::size_t i = 0; i < call.operands.size(); ++i) {
      if (callee != nullptr) {
        flow(call.operands[i], callee->parameters[i]);
      } else if (keeps_operand(call, i)) {
        keep(call.operands[i]);
      }
    }
  }

  static bool keeps_operand(const Expression& call, std::size_t index) {
    if (!call.is(Expression::Kind::Call)) return !call.is(Expression::Kind::Field);
    switch (call.primitive()) {
      case Primitive::None: return !is_scalar(call.type) || call.source.has_effect();  // the user's C++ may
      case Primitive::Fill: return index + 1 != call.operands.size();
      case Primitive::VecInit:
      case Primitive::Reshape:
      case Primitive::Some:
      case Primitive::OrElse: return true;
      default: return false;
    }
  }

  // The place is kept if the variable is.
  void flow(Expression& place, const Variable* variable) {
    if (kept_.contains(variable)) return keep(place);
    if (is_counted(place.type)) sources_[variable].push_back(&place);
  }

  void keep(Expression& place) {
    place.keeps = true;
    if (place.root() != nullptr && is_counted(place.type)) keep(place.root());
  }

  void keep(const Variable* variable) {
    if (!is_counted(variable->type) || !kept_.insert(variable).second) return;
    if (const auto found = sources_.find(variable); found != sources_.end()) {
      for (Expression* source : found->second) keep(*source);
    }
  }

  const Module& module_;
  Map<const Routine*, const Definition*> definitions_;
  Set<const Variable*> kept_;
  Map<const Variable*, std::vector<Expression*>> sources_;
  std::size_t references_ = 0;
};

}  // namespace

std::size_t decide_ownership(const Module& module, Definitions& definitions) {
  Ownership ownership(module, definitions);
  std::size_t references = 0;
  for (Definition& definition : definitions) references += ownership.apply(definition);
  return references;
}

}  // namespace rewrite::backend
