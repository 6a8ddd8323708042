// Temporaries go back into the expressions that use them.
#include <algorithm>
#include <ranges>

#include "statements/passes.hpp"

namespace rewrite::backend {
namespace {

constexpr int deepest_expression = 12;

// What limits where an expression can be evaluated. C++ evaluates operands in any order.
struct Needs {
  void add(const Expression& expression) {
    for_each_expression(expression, [&](const Expression& part) {
      is_ordered |= part.is_ordered();
      is_proven |= part.is(Expression::Kind::Call) && proof_of(part.source) != Proof::None;
      if (part.moves) moved.insert(part.root());
    });
  }

  // Whether `earlier` could be evaluated after these.
  bool commute_with(const Expression& earlier) const {
    bool commutes = true;
    for_each_expression(earlier, [&](const Expression& part) {
      const Variable* read = part.variable;
      const bool is_indirect = read != nullptr && !read->is_lent &&
                               (read->mode != Variable::Mode::Value || read->type.holds_function());
      if ((part.is_ordered() && (is_ordered || is_proven)) || moved.contains(read) ||
          (is_indirect && !moved.empty()))
        commutes = false;
    });
    return commutes;
  }

  bool is_ordered = false;
  bool is_proven = false;  // perhaps by a check that came earlier
  Set<const Variable*> moved;
};

int depth_of(const Expression& expression) {
  int depth = 0;
  for (const Expression& operand : expression.operands) depth = std::max(depth, depth_of(operand) + 1);
  return depth;
}

class Folder {
 public:
  explicit Folder(const Definition& definition) : mentions_(count_mentions(definition)) {}

  void drop_unused(Statements& list) {
    for (auto at = list.end(); at != list.begin();) {
      Statement& statement = *--at;
      const bool is_unused = (statement.is(Declare) || statement.is(Closure)) &&
                             !statement.variable->is_changed && mentions_[statement.variable->index] == 0;
      if (is_unused && (statement.is(Closure) || !statement.operands[0].is_ordered())) {
        for_each_mention_within(statement, [&](const Variable* variable) { --mentions_[variable->index]; });
        at = list.erase(at);
        continue;
      }
      if (is_unused) statement = {.kind = Evaluate, .operands = std::move(statement.operands)};
      drop_unused(statement.otherwise);
      drop_unused(statement.body);
    }
  }

  void fold(Statements& list) {
    for (auto at = list.begin(); at != list.end(); ++at) {
      fold(at->body);
      fold(at->otherwise);
      take_operands(list, at);
      if (at->is(If)) choose(*at);
      if (at->is(Block) && assigns_at_once(list, at)) at = std::prev(list.erase(at));
    }
  }

  std::size_t folded = 0;

 private:
  using enum Statement::Kind;
  using Iterator = Statements::iterator;

  // An `if` whose sides only give a number to the same place.
  static void choose(Statement& branch) {
    constexpr int deepest_side = 4;
    const auto gives_number = [](const Statements& side) {
      const Statement& only = side.front();
      return side.size() == 1 && (only.is(Jump) || only.is(Return)) && only.operands.size() == 1 &&
             is_scalar(only.operands[0].type) && depth_of(only.operands[0]) <= deepest_side;
    };
    if (!gives_number(branch.body) || !gives_number(branch.otherwise)) return;
    Statement& then = branch.body.front();
    Statement& otherwise = branch.otherwise.front();
    if (then.kind != otherwise.kind || then.label != otherwise.label) return;
    Expression choice{.kind = Expression::Kind::Choice, .type = then.operands[0].type};
    for (Statement* part : {&branch, &then, &otherwise})
      choice.operands.push_back(std::move(part->operands[0]));
    Statement merged{.kind = then.kind, .label = then.label};
    merged.operands.push_back(std::move(choice));
    branch = std::move(merged);
  }

  // A Block that only jumps to its end with a number gives that to the declaration before it.
  static bool assigns_at_once(Statements& list, Iterator block) {
    Statement& jump = block->body.back();
    if (block->body.size() != 1 || !jump.is(Jump) || jump.label != block->label ||
        jump.operands.size() != 1 || !is_scalar(jump.operands[0].type) || block == list.begin()) {
      return false;
    }
    Statement& declaration = *std::prev(block);
    if (!declaration.is(Declare) || declaration.variable != jump.label->variables[0]) return false;
    declaration.operands = std::move(jump.operands);
    declaration.variable->is_changed = false;
    return true;
  }

  void take_operands(Statements& list, Iterator user) {
    if (user->is(Release)) return;
    Needs later;
    SmallVector<std::pair<Expression*, bool>> uses;  // with whether it is evaluated only on a condition
    for (Expression& operand : user->operands) find_uses(operand, false, uses, later);
    for (const auto& [use, is_conditional] : std::views::reverse(uses)) {
      if (user == list.begin()) return;
      Statement& previous = *std::prev(user);
      if (!previous.is(Declare) || !use->is(previous.variable)) continue;
      if (!may_fold(previous, *user) || !later.commute_with(previous.operands[0]) ||
          (is_conditional && is_ordered(previous.operands[0]))) {
        return;
      }
      later.add(previous.operands[0]);
      const bool keeps = use->keeps;
      *use = std::move(previous.operands[0]);
      use->keeps = keeps;
      list.erase(std::prev(user));
      ++folded;
    }
  }

  static void find_uses(Expression& expression, bool is_conditional, auto& uses, Needs& needs) {
    if (expression.moves) needs.moved.insert(expression.root());
    if (expression.is(Expression::Kind::Variable)) uses.emplace_back(&expression, is_conditional);
    const bool short_circuits =
        expression.primitive() == Primitive::And || expression.primitive() == Primitive::Or;
    for (std::size_t i = 0; i < expression.operands.size(); ++i)
      find_uses(expression.operands[i], is_conditional || (short_circuits && i > 0), uses, needs);
  }

  bool may_fold(const Statement& declaration, const Statement& user) const {
    const Variable& variable = *declaration.variable;
    if (variable.name || variable.is_changed || mentions_[variable.index] != 1 ||
        declaration.operands.empty() || depth_of(declaration.operands[0]) >= deepest_expression) {
      return false;
    }
    // To move a part of a copy is not to move that part of the original.
    if (declaration.operands[0].root() != nullptr && holds_array(variable.type)) return false;
    // A Reference must not outlive what it refers to, and only a Declare says that a slice is a copy.
    const bool would_dangle = user.is(Declare) && user.variable->mode != Variable::Mode::Value &&
                              variable.mode == Variable::Mode::Value && variable.type.holds_tensor();
    return !would_dangle && declaration.primitive() != Primitive::Slice;
  }

  std::vector<int> mentions_;
};

}  // namespace

std::size_t fold_temporaries(Definition& definition) {
  Folder folder(definition);
  folder.drop_unused(definition.body);
  folder.fold(definition.body);
  return folder.folded;
}

}  // namespace rewrite::backend
