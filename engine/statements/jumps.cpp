// Jumps as C++ has them.
#include <algorithm>

#include "statements/passes.hpp"

namespace rewrite::backend {
namespace {

// C++ compilers limit nesting. Past this depth the smaller side of an `if` jumps, and the other follows it.
constexpr int deepest_else = 24;

class Structurer {
 public:
  explicit Structurer(Definition& definition)
      : definition_(definition), mentions_(count_mentions(definition)) {
    for_each_statement(definition.body, [&](Statement& statement) {
      if (statement.is(Jump)) jumps_[statement.label].push_back(&statement);
    });
  }

  // Where control goes from a list.
  struct Context {
    const Label* end = nullptr;        // if it runs off the end
    const Label* continues = nullptr;  // by `continue`
    const Label* breaks = nullptr;     // by `break`
    int depth = 0;
  };

  // Gives whether control may run off the end.
  bool visit(Statements& list, const Context& context) {
    for (auto at = list.begin();; ++at) {
      switch (at->kind) {
        case Closure: visit(at->body, {}); break;
        case Block: at = block(list, at, context); break;
        case Loop: return loop(list, at, context);
        case If: return branch(list, at, context);
        case Jump: return jump(list, at, context);
        case Return: return false;
        default: break;
      }
    }
  }

  std::size_t gotos = 0;

 private:
  using enum Statement::Kind;
  using Iterator = Statements::iterator;

  // Gives the last statement that it has become.
  Iterator block(Statements& list, Iterator at, const Context& context) {
    if (at->body.front().is(Loop)) take_counter(list, at, at->body.front());
    visit(at->body, {at->label, context.continues, context.breaks, context.depth + 1});
    const bool has_scope =
        at->label->is_used || at->body.empty() || std::ranges::any_of(at->body, [](const Statement& inner) {
          return (inner.is(Declare) && inner.variable->type.holds_tensor()) || inner.is(Closure);
        });
    if (has_scope) return at;
    list.splice(at, at->body);
    return std::prev(list.erase(at));
  }

  // The variable that every jump moves by the same constant is stepped by the `for`. If nothing
  // else uses the variable, the `for` declares it too.
  void take_counter(Statements& list, Iterator at, Statement& loop) {
    std::vector<Variable*>& variables = loop.label->variables;
    const std::vector<Statement*>& jumps = jumps_[loop.label];
    const auto steps = [&](std::size_t i) {
      const Expression& step = jumps[0]->operands[i];
      return variables[i]->type.is(TypeKind::Integer) &&
             (step.primitive() == Primitive::Add || step.primitive() == Primitive::Sub) &&
             step.operands[0].is(variables[i]) && step.operands[1].is(Expression::Kind::Constant) &&
             std::ranges::all_of(jumps,
                                 [&](const Statement* jump) { return are_alike(jump->operands[i], step); });
    };
    std::size_t index = 0;
    while (index < variables.size() && (jumps.empty() || !steps(index))) ++index;
    if (index == variables.size()) return;
    Variable* counter = loop.variable = variables[index];
    int inside = 0;
    for_each_mention_within(loop, [&](const Variable* variable) { inside += variable == counter ? 1 : 0; });

    loop.step.push_back({Assign, counter, {jumps[0]->operands[index]}});
    for (Statement* jump : jumps) jump->operands.erase(jump->operands.begin() + std::ptrdiff_t(index));
    variables.erase(variables.begin() + std::ptrdiff_t(index));
    if (inside != mentions_[counter->index]) return;
    constexpr int farthest = 64;
    auto earlier = at;
    for (int distance = 0; earlier != list.begin() && distance < farthest; ++distance) {
      --earlier;
      if (!earlier->is(Declare) || earlier->variable != counter) continue;
      if (earlier->operands[0].operands.empty() || std::next(earlier) == at)
        loop.step.splice(loop.step.end(), list, earlier);
      return;
    }
  }

  bool loop(Statements& list, Iterator at, const Context& context) {
    Statement& loop = *at;
    if (loop.variable == nullptr) take_counter(list, at, loop);
    const auto stops = [&](const Statements& side) {
      return side.front().is(Jump) && side.front().label == context.end && side.front().operands.empty();
    };
    if (Statement& head = loop.body.front(); head.is(If) && (stops(head.body) || stops(head.otherwise))) {
      loop.is_negated = stops(head.body);
      loop.operands = std::move(head.operands);
      loop.body = Statements(std::move(loop.is_negated ? head.otherwise : head.body));
    }
    visit(loop.body, {loop.label, loop.label, context.end, context.depth + 1});
    return context.end != nullptr;
  }

  bool branch(Statements& list, Iterator at, const Context& context) {
    Statement& choice = *at;
    const auto swap_sides = [&] {
      choice.body.swap(choice.otherwise);
      choice.is_negated = !choice.is_negated;
    };
    if (choice.source[1].size() > choice.source[2].size()) swap_sides();
    Context smaller = context;
    if (++smaller.depth > deepest_else) smaller.end = nullptr;
    bool first_falls = visit(choice.body, smaller);
    bool second_falls = visit(choice.otherwise, first_falls ? smaller : context);
    if (first_falls &&
        (!second_falls || choice.body.empty() || (choice.is_negated && !choice.otherwise.empty()))) {
      swap_sides();
      std::swap(first_falls, second_falls);
    }
    if (!first_falls) list.splice(list.end(), choice.otherwise);
    return first_falls || second_falls;
  }

  bool jump(Statements& list, Iterator at, const Context& context) {
    Statement jump = std::move(*at);
    list.erase(at);
    assign(list, jump.label->variables, std::move(jump.operands));
    if (jump.label == context.end) return true;
    const Statement::Kind kind = jump.label == context.continues ? Continue
                                 : jump.label == context.breaks  ? Break
                                                                 : Goto;
    if (kind == Goto) ++gotos;
    jump.label->is_used |= kind == Goto;
    list.push_back({.kind = kind, .label = jump.label});
    return false;
  }

  // All at once: a variable that a later value reads gets its own only at the end.
  void assign(Statements& list, const std::vector<Variable*>& variables, std::vector<Expression> values) {
    Map<const Variable*, std::size_t> last_reader;
    std::size_t last_indirect_reader = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
      for_each_expression(values[i], [&](const Expression& part) {
        if (part.variable == nullptr) return;
        last_reader[part.variable] = i;
        if (part.variable->mode != Variable::Mode::Value || part.type.holds_function())
          last_indirect_reader = i;
      });
    }
    Statements postponed;
    for (std::size_t i = 0; i < values.size(); ++i) {
      Variable* variable = variables[i];
      if (values[i].is(variable)) continue;
      if (last_reader[variable] <= i && last_indirect_reader <= i) {
        list.emplace_back(Statement{Assign, variable}).operands.push_back(std::move(values[i]));
        continue;
      }
      Variable* next =
          definition_.add_variable(Symbol("next_" + std::string(variable->name.text())), variable->type);
      list.emplace_back(Statement{Declare, next}).operands.push_back(std::move(values[i]));
      postponed.push_back({Assign, variable, {Expression::of(next)}});
      postponed.back().operands[0].moves = true;
    }
    list.splice(list.end(), postponed);
  }

  Definition& definition_;
  std::vector<int> mentions_;
  Map<const Label*, std::vector<Statement*>> jumps_;
};

}  // namespace

std::size_t structure_jumps(Definition& definition) {
  Structurer structurer(definition);
  structurer.visit(definition.body, {});
  return structurer.gotos;
}

}  // namespace rewrite::backend
