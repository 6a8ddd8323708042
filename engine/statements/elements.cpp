// An element of a nested tensor that is read, changed and put back stays where it is.
#include <algorithm>

#include "statements/passes.hpp"
#include "statements/reach.hpp"

namespace rewrite::backend {
namespace {

class ElementTaker {
 public:
  void visit(Statements& list) {
    for (auto at = list.begin(); at != list.end(); ++at) {
      if (at->is(Declare) && at->primitive() == Primitive::Index) take(list, at);
      visit(at->body);
      visit(at->otherwise);
      if (at->is(Loop)) hoist_slots(*at);
    }
  }

  std::size_t taken = 0;

 private:
  using enum Statement::Kind;
  using Iterator = Statements::iterator;

  // The numbers that were computed just before a statement, with nothing changed since.
  using Recent = Map<const Variable*, const Expression*>;
  static Recent recent_numbers(const Statements& list, Statements::const_iterator at) {
    constexpr std::size_t farthest = 16;
    Recent recent;
    for (std::size_t distance = 0; distance < farthest && at != list.begin(); ++distance) {
      --at;
      if (!at->is(Declare)) break;
      if (is_scalar(at->variable->type) && !at->variable->is_changed)
        recent[at->variable] = at->operands.data();
    }
    return recent;
  }

  // A call that is no primitive may give another value each time.
  static bool is_same_index(const Expression& read, const Expression& stored, const Recent& recent) {
    if (read.is(Expression::Kind::Variable) && stored.is(read.variable)) return true;
    if (recent.contains(stored.variable)) return is_same_index(read, *recent.at(stored.variable), recent);
    if (read.primitive() == Primitive::None) return read.operands.empty() && are_alike(read, stored);
    return read.primitive() == stored.primitive() && !read.source.has_effect() &&
           std::ranges::equal(read.operands, stored.operands, [&](const Expression& a, const Expression& b) {
             return is_same_index(a, b, recent);
           });
  }

  // Whether the statement sets the element that was read. Its indices must be numbers, so they are what they
  // were.
  static bool sets_again(const Statement& store, const Expression& read, const Recent& recent) {
    const Variable* tensor = read.operands.back().variable;
    if (!store.is(Update) || store.variable != tensor || store.source.primitive() != Primitive::Set)
      return false;
    bool may_read = false;
    for (const Expression& operand : store.operands) {
      for_each_expression(operand, [&](const Expression& part) {
        if (part.variable == nullptr || is_scalar(part.type)) return;
        may_read |= &operand != &store.operands.back() || part.variable == tensor ||
                    part.variable->mode == Variable::Mode::Reference || part.type.holds_function();
      });
    }
    const auto is_same = [&](const Expression& a, const Expression& b) {
      return is_same_index(a, b, recent);
    };
    return !may_read &&
           std::equal(read.operands.begin(), read.operands.end() - 1, store.operands.begin(), is_same);
  }

  // Whether a statement between the two shares or replaces the variable's tensor or, if asked, changes it or
  // frees any tensor, which may be the one that a Reference was taken from.
  static bool is_disturbed(const Variable* variable, Iterator from, Iterator to, bool by_changes) {
    bool is_found = false;
    const auto check = [&](const Statement& statement) {
      for_each_spoiled(statement, [&](const Variable* spoiled) { is_found |= spoiled == variable; });
      if (!by_changes) return;
      is_found |= statement.is(Update) && statement.variable->mode == Variable::Mode::Slot;
      is_found |= statement.is(Closure) || statement.is(Release) ||
                  (!statement.is(Declare) && statement.variable == variable);
      for (const Expression& operand : statement.operands)
        for_each_expression(operand,
                            [&](const Expression& part) { is_found |= part.moves && is_counted(part.type); });
    };
    while (++from != to) {
      check(*from);
      for_each_statement(from->body, check);
    }
    return is_found;
  }

  void take(Statements& list, Iterator read) {
    constexpr int most_other_reads = 16;
    Expression& call = read->operands[0];
    Variable* element = read->variable;
    const Variable* tensor = call.operands.back().variable;
    if (tensor == nullptr || element->mode != Variable::Mode::Value || !is_counted(element->type)) return;
    const Recent recent = recent_numbers(list, read);
    const auto replaces = [&](const Statement& store) { return sets_again(store, call, recent); };
    auto first = next_use(list, read, tensor);
    int other_reads = 0;
    for (; first != list.end() && !replaces(*first) && other_reads < most_other_reads; ++other_reads)
      first = escapes(*first) ? list.end() : next_use(list, first, tensor);
    if (first == list.end() || !replaces(*first)) return;
    // `$update` empties the element before it sets it.
    auto last = first->operands.back().is(Expression::Kind::Constant) ? next_use(list, first, tensor) : first;
    if (last == list.end() || !replaces(*last)) last = first;

    // No view can get into a Slot, which the tensor around it would have to know of.
    const Type type = element->type;
    const Expression& value = last->operands.back();
    const bool is_slot = type.is(TypeKind::Tensor) && !type.element().holds_tensor() && !holds_string(type) &&
                         value.is(element) && value.moves && !is_disturbed(element, read, last, false);
    if (other_reads > 0 &&
        (!is_slot || is_disturbed(element, read, first, true) || is_disturbed(tensor, read, first, true)))
      return;
    call.kind = Expression::Kind::Take;
    ++taken;
    if (last != first) list.erase(first);
    if (!is_slot) return;
    element->mode = Variable::Mode::Slot;
    element->lender = call.operands.back().variable;
    list.erase(last);
  }

  // A Slot that is the same in every turn is taken once, so that the loop sees a plain vector.
  static void hoist_slots(Statement& loop) {
    const auto tested = as_tested(loop);
    const auto is_slot = [](const Statement& each) {
      return each.is(Declare) && each.variable->mode == Variable::Mode::Slot;
    };
    if (!tested || std::ranges::none_of(tested->turn, is_slot)) return;
    Set<const Variable*> varying(loop.label->variables.begin(), loop.label->variables.end());
    if (shares_or_replaces(loop, varying)) return;
    const auto is_fixed = [&](const Expression& index) {
      return index.operands.empty() && !varying.contains(index.variable);
    };

    Statement guard{.kind = If, .operands = tested->test.operands, .source = tested->test.source};
    Statements& entered = tested->goes_on_if ? guard.body : guard.otherwise;
    for (auto at = tested->turn.begin(); at != tested->turn.end();) {
      const auto here = at++;
      if (is_slot(*here) &&
          std::all_of(here->operands[0].operands.begin(), here->operands[0].operands.end() - 1, is_fixed)) {
        entered.splice(entered.end(), tested->turn, here);
      } else if (!here->is(Declare) || std::ranges::any_of(here->operands, is_ordered)) {
        break;  // a later index may be in range only because this has not trapped
      }
    }
    if (entered.empty()) return;
    (tested->goes_on_if ? guard.otherwise : guard.body) = tested->exit;
    entered.push_back(std::move(loop));
    loop = std::move(guard);
  }

  // Whether the loop does more to any tensor than read it, or set a number in it. Notes what it declares.
  static bool shares_or_replaces(const Statement& loop, Set<const Variable*>& declared) {
    bool does = false;
    for_each_statement(loop.body, [&](const Statement& inner) {
      if (inner.is(Declare)) declared.insert(inner.variable);
      does |= (inner.is(Update) || inner.is(Resize)) && holds_tensors_inside(inner.variable->type);
      does |= inner.is(Closure) || inner.is(Release) ||
              (inner.is(Declare) && is_counted(inner.variable->type) &&
               inner.variable->mode == Variable::Mode::Value);
      for (std::size_t i = 0; i < inner.operands.size(); ++i) {
        if (inner.is(Jump) && inner.operands[i].is(inner.label->variables[i])) continue;
        does |= inner.is(Jump) && is_counted(inner.operands[i].type);
        for_each_expression(inner.operands[i], [&](const Expression& part) {
          const bool is_primitive = part.kind < Expression::Kind::Call || part.primitive() != Primitive::None;
          does |= is_counted(part.type) && part.keeps;
          does |= !is_primitive && part.kind <= Expression::Kind::Apply && !is_scalar(part.type);
        });
      }
    });
    return does;
  }
};

}  // namespace

std::size_t take_elements(Definition& definition) {
  ElementTaker taker;
  taker.visit(definition.body);
  return taker.taken;
}

}  // namespace rewrite::backend
