// Which tensors are sure to be alone, from the start of a routine forwards, and what that allows.
#include <algorithm>
#include <boost/container/flat_set.hpp>

#include "statements/passes.hpp"
#include "statements/reach.hpp"

namespace rewrite::backend {
namespace {

constexpr std::size_t most_followed = 64;

class Updater {
 public:
  explicit Updater(Definition& definition) : mentions_(count_mentions(definition)) {
    for_each_statement(definition.body, [&](const Statement& closure) {
      // A closure may share what it captures whenever it is called.
      if (closure.is(Closure))
        for_each_outer_mention(closure.body, [&](const Variable* variable) { captured_.insert(variable); });
    });
  }

  // An empty vector counts as alone, since whatever adds to it allocates.
  using Alone = boost::container::flat_set<const Variable*>;

  void visit(Statements& list, Alone alone) {
    for (auto at = list.begin(); at != list.end(); ++at) {
      if (at->primitive() == Primitive::Allocate) write_at_end(list, at, alone);
      step(list, at, alone);
    }
  }

  std::size_t found = 0;

 private:
  using enum Statement::Kind;
  using Iterator = Statements::iterator;

  void add(Alone& alone, const Variable* variable) const {
    if (is_counted(variable->type) && !captured_.contains(variable) && alone.size() < most_followed)
      alone.insert(variable);
  }

  static bool is_new(const Expression& value, const Alone& alone) {
    if (value.is(Expression::Kind::Variable)) return value.moves && alone.contains(value.variable);
    if (value.is(Expression::Kind::Constant))
      return value.source.is(Kind::Dummy) && value.type.is(TypeKind::Tensor) && value.type.rank() == 1;
    if (value.primitive() == Primitive::Reshape) return is_new(value.operands.back(), alone);
    return value.primitive() == Primitive::Allocate || value.primitive() == Primitive::Reserve ||
           value.primitive() == Primitive::VecInit;
  }

  void step(Statements& list, Iterator at, Alone& alone) {
    Statement& statement = *at;
    SmallVector<const Variable*> made;
    for (std::size_t i = 0; i < statement.operands.size() && (statement.is(Declare) || statement.is(Jump));
         ++i) {
      if (is_new(statement.operands[i], alone))
        made.push_back(statement.is(Jump) ? statement.label->variables[i] : statement.variable);
    }
    for_each_spoiled(statement, [&](const Variable* variable) { alone.erase(variable); });
    for (const Variable* variable : made) add(alone, variable);
    switch (statement.kind) {
      case Update:
        statement.is_alone = alone.contains(statement.variable);
        found += statement.is_alone ? 1 : 0;
        // To extend by nothing leaves a tensor as it is.
        if (statement.source.primitive() != Primitive::Extend) add(alone, statement.variable);
        return;
      case Resize: return add(alone, statement.variable);
      case Declare:
        if (!statement.operands.empty() && statement.operands[0].is(Expression::Kind::Take))
          add(alone, statement.operands[0].operands.back().variable);
        return;
      case Closure: return visit(statement.body, {});
      case If: visit(statement.body, alone); return visit(statement.otherwise, alone);
      case Block:
        visit(statement.body, std::move(alone));
        alone = at_label_[statement.label].value_or(Alone());
        return;
      case Loop: return loop(list, at, alone);
      case Jump: return meet(at_label_[statement.label], alone);
      default: return;
    }
  }

  static void meet(std::optional<Alone>& all, const Alone& one) {
    if (!all) all = one;
    for (auto each = all->begin(); each != all->end();)
      each = one.contains(*each) ? std::next(each) : all->erase(each);
  }

  // A tensor that the loop never shares stays alone. If each turn sets it, it is made so before the first.
  void loop(Statements& list, Iterator at, Alone& alone) {
    Set<const Variable*> spoiled;
    for_each_statement(at->body, [&](const Statement& inner) {
      if (inner.is(Declare)) spoiled.insert(inner.variable);
      for_each_spoiled(inner, [&](const Variable* variable) { spoiled.insert(variable); });
    });
    for (auto each = alone.begin(); each != alone.end();)
      each = spoiled.contains(*each) ? alone.erase(each) : std::next(each);

    const auto tested = as_tested(*at);
    if (!tested) return visit(at->body, alone);
    const auto& [head, goes_on_if, turn, exit] = *tested;
    visit(exit, alone);
    for (const Statement& inner : turn) {
      if (escapes(inner)) break;
      if (!inner.is(Update) || inner.source.primitive() != Primitive::Set ||
          spoiled.contains(inner.variable) || alone.contains(inner.variable)) {
        continue;
      }
      add(alone, inner.variable);
      if (alone.contains(inner.variable))
        list.insert(at, Statement{.kind = Unshare,
                                  .variable = inner.variable,
                                  .operands = head.operands,
                                  .is_negated = !goes_on_if});
    }
    visit(turn, alone);
  }

  // A `build` whose only use is to extend a vector that is alone.
  void write_at_end(Statements& list, Iterator allocation, const Alone& alone) {
    Variable* built = allocation->variable;
    const Type type = built->type;
    if (!type.is(TypeKind::Tensor) || type.rank() != 1 || type.element().holds_tensor() || holds_string(type))
      return;
    const auto loop = next_use(list, allocation, built);
    const auto extension = loop != list.end() ? next_use(list, loop, built) : loop;
    if (extension == list.end() || !extension->is(Update) ||
        extension->source.primitive() != Primitive::Extend || !extension->operands[0].is(built) ||
        !alone.contains(extension->variable) ||
        next_use(list, allocation, extension->variable) != extension) {
      return;
    }
    auto release = std::next(extension);
    while (release->is(Release) && !release->operands[0].is(built)) ++release;
    if (mentions_[built->index] != (release->is(Release) ? 3 : 2)) return;
    if (release->is(Release)) list.erase(release);
    Expression& call = allocation->operands[0];
    call.kind = Expression::Kind::Appended;
    call.operands.push_back(Expression::of(extension->variable));
    list.erase(extension);
    ++found;
  }

  std::vector<int> mentions_;
  Set<const Variable*> captured_;
  Map<const Label*, std::optional<Alone>> at_label_;
};

}  // namespace

std::size_t update_in_place(Definition& definition) {
  Updater updater(definition);
  updater.visit(definition.body, {});
  return updater.found;
}

}  // namespace rewrite::backend
