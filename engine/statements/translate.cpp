// Terms as statements. See Note [Statements].
#include <functional>

#include "ir/results.hpp"
#include "prepare/flow.hpp"
#include "statements/passes.hpp"

namespace rewrite::backend {
namespace {

bool gives_only(Term term, Term value) {
  return std::ranges::all_of(results_of(term), [&](Term result) { return result == value; });
}

// Whether the loop's value is that of the exit at its head, however it ends. An early end is then a `break`.
bool has_one_result(Term loop, const Head& head) {
  return only_jumps_to(head.body, loop.label()) ||
         (head.exit.is(Kind::Variable) && !loop.jumps() && gives_only(head.body, head.exit));
}

bool is_step_of(Term term, Term variable) {
  return (term.primitive() == Primitive::Add || term.primitive() == Primitive::Sub) &&
         term.type().is(TypeKind::Integer) && term[0] == variable && variable.is(Kind::Variable) &&
         term[1].is(Kind::Literal);
}

class Translator {
 public:
  Translator(Module& module, Definition& definition) : module_(module), definition_(definition) {
    for_each_part(definition.routine->lambda, [&](Term term) {
      for (const Term operand : term.operands()) {
        if (operand.is(Kind::Variable) && operand.type().is(TypeKind::Tuple) && !term.is(Kind::Get))
          whole_.insert(operand);
      }
    });
  }

  // Gives the parameters.
  std::vector<Variable*> function(Term lambda, Statements& body) {
    std::vector<Variable*> parameters = variables_for(lambda.binders());
    within(body, [&] { deliver(lambda.body(), nullptr); });
    return parameters;
  }

 private:
  using enum Statement::Kind;
  // Where a value goes: to a label, which drops it if it has no variable, or with null to the caller.
  using Target = Label*;

  Statement& add(Statement statement) { return out_->emplace_back(std::move(statement)); }

  void within(Statements& list, const auto& write) {
    Statements* outer = std::exchange(out_, &list);
    write();
    out_ = outer;
  }

  std::vector<Variable*> variables_for(Slice<Term> binders) {
    std::vector<Variable*> result;
    for (const Term binder : binders)
      result.push_back(variables_[binder] = definition_.add_variable(binder.name(), binder.type()));
    return result;
  }

  Label* add_label(std::string_view name, std::vector<Variable*> variables = {}) {
    for (Variable* variable : variables) variable->is_changed = true;
    return &definition_.labels.emplace_back(Label{Symbol(name), std::move(variables)});
  }

  Variable* declare(Symbol name, Expression value) {
    Variable* variable = definition_.add_variable(name, value.type);
    variable->is_changed = value.primitive() == Primitive::Allocate;
    add({.kind = Declare, .variable = variable}).operands.push_back(std::move(value));
    return variable;
  }

  // A constant or a place.
  Expression operand(Term term) { return operand(compute(term)); }
  Expression operand(Expression value) {
    return value.is(Expression::Kind::Constant) || value.root() != nullptr
               ? value
               : Expression::of(declare({}, std::move(value)));
  }

  std::vector<Expression> operands(Slice<Term> terms, bool by_reference = false) {
    std::vector<Expression> result;
    result.reserve(terms.size());
    for (const Term term : terms)
      result.push_back(term.is(Kind::Lambda) ? closure(term, by_reference) : operand(term));
    return result;
  }

  // One operation on operands, after the statements that make those.
  Expression compute(Term term) {
    term = after_lets(term);
    const auto operation = [&](Expression::Kind kind, bool by_reference) {
      return Expression{kind, term.type(), term, nullptr, operands(term.operands(), by_reference)};
    };
    switch (term.kind()) {
      case Kind::Variable: return Expression::of(variables_.at(term));
      case Kind::Dummy:
        if (term.type().holds_function()) fail_unresolved_function(term);
        [[fallthrough]];
      case Kind::Literal: return {.type = term.type(), .source = term};
      case Kind::Tuple: return operation(Expression::Kind::Tuple, false);
      case Kind::Get: return component(term);
      case Kind::Lambda: return closure(term, false);
      case Kind::Apply: return operation(Expression::Kind::Apply, !term.type().holds_function());
      case Kind::Call:
        return term.primitive() == Primitive::None
                   ? operation(Expression::Kind::Call, !term.type().holds_function())
                   : primitive(term);
      default: break;
    }
    if (const auto head = term.is(Kind::Loop) ? head_of(term) : std::nullopt;
        head && has_one_result(term, *head)) {
      Label* done = add_label("done");
      loop_with_head(term, *head, done, done);
      return compute(head->exit);
    }
    if (term.type().holds_function()) fail_unresolved_function(term);
    Variable* result = definition_.add_variable({}, term.type());
    add({.kind = Declare, .variable = result});
    block(add_label("done", {result}), term);
    return Expression::of(result);
  }

  Expression component(Term get) {
    if (components_.contains(get[0])) return components_.at(get[0])[get.component()];
    Expression whole = compute(get[0]);
    if (whole.is(Expression::Kind::Tuple)) return whole.operands[get.component()];
    return {Expression::Kind::Field, get.type(), get, nullptr, {operand(std::move(whole))}, get.component()};
  }

  Expression primitive(Term call) {
    const Primitive primitive = call.primitive();
    if (primitive == Primitive::Table) return {.type = call.type(), .source = call};
    if (call.type().holds_function() && primitive != Primitive::Index) fail_unresolved_function(call);
    std::vector<Expression> given = operands(call.operands(), true);
    if (proof_of(call) != Proof::None && primitive == Primitive::Extent) return given[0];
    if (proof_of(call) != Proof::None && is_library_check(call)) return compute(module_.graph.boolean(true));
    if (!is_update(primitive)) return {Expression::Kind::Call, call.type(), call, nullptr, std::move(given)};

    // It changes a variable of its own, which is a copy unless this is the tensor's last use.
    const auto tensor = primitive == Primitive::Set ? given.end() - 1 : given.begin();
    Variable* changed = declare({}, std::move(*tensor));
    changed->is_changed = true;
    out_->back().source = call;
    given.erase(tensor);
    add({Update, changed, std::move(given), call});
    return Expression::of(changed);
  }

  Expression closure(Term lambda, bool by_reference) {
    Variable* variable = definition_.add_variable(Symbol("f"), lambda.type());
    Statement& made =
        add({.kind = Closure, .variable = variable, .source = lambda, .by_reference = by_reference});
    made.label = add_label("");
    made.label->variables = function(lambda, made.body);
    return Expression::of(variable);
  }

  // Writes the lets that a term starts with, and gives the rest.
  Term after_lets(Term term) {
    for (; term.is(Kind::Let); term = term[1]) {
      const Term binder = term.binders()[0];
      if (!term.uses_of_own().any) {
        discard(term[0]);
        continue;
      }
      const std::size_t first_new = term[0].is(Kind::Get) ? 0 : definition_.variables.size();
      Expression value =
          term[0].is(Kind::Lambda) ? closure(term[0], !term.type().holds_function()) : compute(term[0]);
      if (value.is(Expression::Kind::Tuple) && !whole_.contains(binder) && !binder.type().holds_function()) {
        components_[binder] = std::move(value.operands);
        continue;
      }
      Variable* variable =
          value.is(Expression::Kind::Variable) ? value.variable : declare({}, std::move(value));
      if (variable->index >= first_new && binder.name() && (!variable->name || term[0].is(Kind::Lambda)))
        variable->name = binder.name();
      variables_[binder] = variable;
      if (term[0].operands().size() == 2 && is_step_of(term[0], term[0][0])) steps_[binder] = term[0];
    }
    return term;
  }

  void discard(Term term) {
    if (term.is_total()) return;
    term = after_lets(term);
    if (term.is(Kind::If) || term.is(Kind::Join) || (term.is(Kind::Loop) && !ends_in_atom(term)))
      return block(add_label("done"), term);
    if (Expression value = compute(term); value.is_ordered())
      add({.kind = Evaluate}).operands.push_back(std::move(value));
  }

  static bool ends_in_atom(Term loop) {
    const auto head = head_of(loop);
    return head && is_trivial(head->exit) && has_one_result(loop, *head);
  }

  void block(Label* label, Term term) {
    within(add({.kind = Block, .label = label}).body, [&] { deliver(term, label); });
  }

  void deliver(Term term, Target target) {
    term = after_lets(term);
    switch (term.kind()) {
      case Kind::If: {
        if (term.type().holds_function()) fail_unresolved_function(term);
        return branch(term, [&] { deliver(term[1], target); }, [&] { deliver(term[2], target); });
      }
      case Kind::Loop: return loop(term, target);
      case Kind::Join: return join(term, target);
      case Kind::Jump: return jump(term);
      default: break;
    }
    if (target != nullptr && target->variables.empty()) {
      discard(term);
      add({.kind = Jump, .label = target});
    } else {
      std::vector<Expression> value{operand(term)};
      add({.kind = target != nullptr ? Jump : Return, .operands = std::move(value), .label = target});
    }
  }

  void branch(Term choice, const std::function<void()>& then, const std::function<void()>& otherwise) {
    std::vector<Expression> condition{operand(choice[0])};
    Statement& made = add({.kind = If, .operands = std::move(condition), .source = choice});
    within(made.body, then);
    within(made.otherwise, otherwise);
  }

  // Declares the loop's variables, and gives its label. Functions cannot be assigned, so it has none of
  // those.
  Label* start(Term loop) {
    std::vector<Variable*> changing;
    for (const Term& binder : loop.variables()) {
      const Term initial = loop[static_cast<std::size_t>(&binder - loop.variables().data())];
      Variable* variable = variables_[binder] = declare(binder.name(), compute(initial));
      if (!binder.type().holds_function()) changing.push_back(variable);
    }
    binders_[loop.label()] = loop;
    Label* label = labels_[loop.label()] = add_label(loop.label().name().text(), std::move(changing));
    const auto unrolled = module_.unrolled.find(std::pair(definition_.routine, loop.label()));
    if (unrolled != module_.unrolled.end()) label->unrolled = unrolled->second;
    return label;
  }

  // All but the exit of its head, which comes after `done`.
  void loop_with_head(Term term, const Head& head, Label* done, Target target) {
    Label* next = start(term);
    const auto go_on = [&] { deliver(head.body, target); };
    const auto stop = [&] { add({.kind = Jump, .label = done}); };
    Statement& made = add({.kind = Block, .label = done})
                          .body.emplace_back(Statement{.kind = Loop, .source = term, .label = next});
    within(made.body,
           [&] { head.goes_on_if ? branch(term.body(), go_on, stop) : branch(term.body(), stop, go_on); });
  }

  void loop(Term term, Target target) {
    if (const auto head = head_of(term)) {
      Label* done = add_label("done");
      loop_with_head(term, *head, done, has_one_result(term, *head) ? done : target);
      return deliver(head->exit, target);
    }
    Label* next = start(term);
    within(add({.kind = Loop, .source = term, .label = next}).body, [&] { deliver(term.body(), target); });
  }

  void join(Term term, Target target) {
    if (!term[1].uses(term.label()).any) return deliver(term[1], target);
    Label* label = labels_[term.label()] =
        add_label(term.label().name().text(), variables_for(term.variables()));
    binders_[term.label()] = term;
    for (Variable* variable : label->variables) {
      if (variable->type.holds_function()) fail_unresolved_function(term);
      add({.kind = Declare, .variable = variable});
    }
    within(add({.kind = Block, .label = label}).body, [&] { deliver(term[1], target); });
    deliver(term[0], target);
  }

  void jump(Term term) {
    if (!labels_.contains(term[0])) fail(term.position(), "this jump cannot be written as C++");
    const auto binders = binders_.at(term[0]).variables();
    std::vector<Expression> values;
    for (std::size_t i = 0; i < binders.size(); ++i) {
      if (!binders[i].type().holds_function()) {
        // A step waits for the Jump, where the pass `jumps` looks for it.
        const Term step = steps_.contains(term[i + 1]) ? steps_.at(term[i + 1]) : term[i + 1];
        values.push_back(is_step_of(step, binders[i]) ? compute(step) : operand(term[i + 1]));
      } else if (term[i + 1] != binders[i]) {
        fail_unresolved_function(term);
      }
    }
    add({.kind = Jump, .operands = std::move(values), .label = labels_.at(term[0])});
  }

  Module& module_;
  Definition& definition_;
  Statements* out_ = nullptr;
  Map<Term, Variable*> variables_;
  Map<Term, Term> steps_;                          // the variables that name one
  Set<Term> whole_;                                // the tuple variables that are not only taken apart
  Map<Term, std::vector<Expression>> components_;  // of the others, which are never made
  Map<Term, Label*> labels_;
  Map<Term, Term> binders_;  // the Loop or Join of each label
};

}  // namespace

void translate(Module& module, const Routine& routine, Definition& definition) {
  definition.routine = &routine;
  definition.parameters = Translator(module, definition).function(routine.lambda, definition.body);
}

}  // namespace rewrite::backend
