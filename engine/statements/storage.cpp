// One variable for a value that is moved from hand to hand, and for a `build` and the tensor that it
// replaces.
#include <algorithm>

#include "statements/passes.hpp"

namespace rewrite::backend {
namespace {

// The call that writes an element of the tensor in this Block, if it is one of the loops of its `build`.
const Expression* find_fill(const Statement& block, const Variable* tensor) {
  const Expression* found = nullptr;
  for_each_statement(block.body, [&](const Statement& statement) {
    if (statement.primitive() == Primitive::Fill && statement.operands[0].operands.back().is(tensor))
      found = statement.operands.data();
  });
  return found;
}

class StorageSharer {
 public:
  explicit StorageSharer(Definition& definition) {
    for (Variable& variable : definition.variables) homes_.push_back(&variable);
    for_each_statement(definition.body, [&](Statement& statement) {
      if (statement.is(Jump)) jumps_[statement.label].push_back(&statement);
    });
  }

  // Any variable that was moved from is dead, so its home is free. Only a Jump can give it a value again, and
  // that leaves the scope of whatever has taken its home.
  void visit(Statements& list) {
    Map<const Variable*, Iterator> declarations;
    for (auto at = list.begin(); at != list.end();) {
      Statement& statement = *at;
      if (statement.is(Block)) reuse_for_build(list, at, declarations);
      rename(statement);
      if (statement.is(Declare) && !statement.operands.empty() &&
          takes_home(statement.variable, statement.operands[0])) {
        at = list.erase(at);
        continue;
      }
      if (statement.is(Declare) &&
          (statement.operands.empty() || statement.primitive() == Primitive::Allocate))
        declarations[statement.variable] = at;
      if (statement.is(Loop)) rename(*statement.label);
      visit(statement.body);
      visit(statement.otherwise);
      if (statement.is(Block)) share_results(list, at, declarations);
      ++at;
    }
  }

  void finish(Definition& definition) {
    for_each_statement(definition.body, [&](Statement& statement) { rename(statement); });
    for (Label& label : definition.labels) rename(label);
    for (Variable& variable : definition.variables) {
      if (variable.lender != nullptr) variable.lender = home(variable.lender);
    }
  }

  std::size_t shared = 0;

 private:
  using enum Statement::Kind;
  using Iterator = Statements::iterator;

  Variable* home(Variable* variable) {
    Variable*& found = homes_[variable->index];
    return found == variable ? variable : found = home(found);
  }

  void rename(Statement& statement) {
    if (statement.variable != nullptr) statement.variable = home(statement.variable);
    for (Expression& operand : statement.operands) {
      for_each_expression(operand, [&](Expression& part) {
        if (part.variable != nullptr) part.variable = home(part.variable);
      });
    }
  }
  void rename(Label& label) {
    for (Variable*& variable : label.variables) variable = home(variable);
  }

  void move_in(Variable* variable, Variable* host) {
    homes_[variable->index] = host;
    host->is_changed |= variable->is_changed;
    host->is_borrowed |= variable->is_borrowed;
    if (!host->name) host->name = variable->name;
    ++shared;
  }

  bool takes_home(Variable* variable, const Expression& value) {
    if (!value.moves || !value.is(Expression::Kind::Variable)) return false;
    move_in(variable, value.variable);
    return true;
  }

  // A Block's variable lives in one from outside that dies in it, and that some Jump hands to it.
  void share_results(Statements& list, Iterator at, const Map<const Variable*, Iterator>& declarations) {
    const Statement& block = *at;
    Set<const Variable*> free;
    for (Variable* variable : block.dying) free.insert(home(variable));
    for (std::size_t i = 0; i < block.label->variables.size() && !free.empty(); ++i) {
      Variable* result = block.label->variables[i];
      for (const Statement* jump : jumps_[block.label]) {
        const Expression& value = jump->operands[i];
        if (!value.moves || !value.is(Expression::Kind::Variable) || free.erase(home(value.variable)) == 0)
          continue;
        list.erase(declarations.at(result));
        drop_release(list, at, home(value.variable));
        move_in(result, home(value.variable));
        break;
      }
    }
  }

  void reuse_for_build(Statements& list, Iterator block, Map<const Variable*, Iterator>& declarations) {
    Variable* tensor = block->dying.empty() ? nullptr : last_allocated(list, block);
    const Expression* fill = tensor != nullptr ? find_fill(*block, tensor) : nullptr;
    if (fill == nullptr || only_extends(block, tensor)) return;
    for (Variable* old : block->dying) {
      if (old->type != tensor->type || !reads_only_own_index(*block, old, *fill)) continue;
      const Iterator allocation = declarations.at(tensor);
      const Expression& call = allocation->operands[0];
      list.insert(block, Statement{Resize, home(old), call.operands, call.source});
      list.erase(allocation);
      drop_release(list, block, home(old));
      return move_in(tensor, home(old));
    }
  }

  // Then the pass `updates` has a better place for it.
  static bool only_extends(Iterator block, const Variable* tensor) {
    auto next = std::next(block);
    while (next->is(Release) || (next->is(Declare) && next->source)) ++next;
    return next->is(Update) && next->source.primitive() == Primitive::Extend && next->operands[0].is(tensor);
  }

  // Only its counters, its state and its hoisted checks stand between an Allocate and its loop.
  static Variable* last_allocated(const Statements& list, Statements::const_iterator at) {
    constexpr int farthest = 64;
    for (int distance = 0; at != list.begin() && distance < farthest; ++distance) {
      if ((--at)->primitive() == Primitive::Allocate)
        return is_counted(at->variable->type) ? at->variable : nullptr;
    }
    return nullptr;
  }

  // One from outside the loop could be to any element, and a Jump comes after the write.
  static bool reads_through_reference(const Statement& statement, const Set<const Variable*>& own) {
    bool reads = false;
    for_each_mention(statement, [&](const Variable* variable) {
      const bool refers =
          (variable->mode != Variable::Mode::Value && !variable->is_lent) || variable->type.holds_function();
      reads |= refers && (!own.contains(variable) || statement.is(Jump));
    });
    return reads;
  }

  // Each read is unchecked, and comes before the one write of that element.
  static bool reads_only_own_index(const Statement& block, const Variable* old, const Expression& fill) {
    const std::size_t rank = rank_of(old->type);
    int others = 0;
    for_each_mention_within(block, [&](const Variable* variable) { others += variable == old ? 1 : 0; });
    const int all = others;
    bool is_indirect = false;
    Set<const Variable*> own;
    for_each_statement(block.body, [&](const Statement& statement) {
      is_indirect |= statement.is(Closure) || (old->is_borrowed && reads_through_reference(statement, own));
      if (statement.is(Declare)) own.insert(statement.variable);
      if (statement.primitive() != Primitive::Index) return;
      const Expression& read = statement.operands[0];
      if (read.operands.back().is(old) && proof_of(read.source) != Proof::None &&
          std::equal(fill.operands.begin(), fill.operands.begin() + std::ptrdiff_t(rank),
                     read.operands.begin(), are_alike)) {
        --others;
      }
    });
    return all > 0 && others == 0 && !is_indirect;
  }

  void drop_release(Statements& list, Iterator block, const Variable* variable) {
    for (auto at = std::next(block); at->is(Release);)
      at = home(at->operands[0].root()) == variable ? list.erase(at) : std::next(at);
  }

  std::vector<Variable*> homes_;
  Map<const Label*, std::vector<const Statement*>> jumps_;
};

}  // namespace

std::size_t share_storage(Definition& definition) {
  StorageSharer sharer(definition);
  sharer.visit(definition.body);
  sharer.finish(definition);
  return sharer.shared;
}

}  // namespace rewrite::backend
