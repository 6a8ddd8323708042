// Liveness, from the end of a routine backwards. See Note [Ownership].
#include <algorithm>

#include "statements/passes.hpp"
#include "statements/places.hpp"

namespace rewrite::backend {
namespace {

// At one point. More would take quadratic space in a routine with many tensors and many branches.
constexpr std::size_t most_releases = 256;

// Whether it could copy a tensor that is shared, or needs memory that a dead one could give.
bool is_busy(const Statement& statement) {
  if (statement.is(Statement::Kind::Update)) return is_counted(statement.variable->type);
  if (statement.operands.empty() || statement.operands[0].kind < Expression::Kind::Call) return false;
  const Expression& call = statement.operands[0];
  if (call.primitive() == Primitive::None) return call.source.is_costly();
  return is_counted(call.type) && has_any(call.source.callee().traits, Traits::Costly) &&
         statement.variable != nullptr && statement.variable->mode == Variable::Mode::Value;
}

class Mover {
 public:
  explicit Mover(Definition& definition)
      : definition_(definition),
        places_(definition),
        borrowers_(definition.variables.size()),
        loans_(definition.variables.size()),
        homes_(definition.variables.size()) {
    find_loans(definition.body, nullptr);
  }

  // What is live where a loop starts again is known only after a walk, so the walks go on until it has
  // settled.
  std::size_t run() {
    do {
      is_settled_ = true;
      walk(definition_.body);
    } while (!is_settled_);
    is_last_walk_ = true;
    const State start = walk(definition_.body);
    release_unused(definition_.body, definition_.body.begin(), definition_.parameters, start);
    return moves_;
  }

 private:
  using enum Statement::Kind;
  using Live = Places::Set;
  using Iterator = Statements::iterator;
  struct Loan {
    Variable* lender;
    Places::Span span;
  };
  struct State {
    Live live;
    bool is_busy = false;  // something later in this list is
  };

  void lend(Variable* borrower, Variable* lender, Places::Span span) {
    if (span.count == 0 || lender->is_lent) return;
    lender->is_borrowed = true;
    loans_[borrower->index].push_back({lender, span});
    borrowers_[lender->index].emplace_back(borrower, span);
  }

  // A Reference borrows from its place, and whatever holds a function from all that it was made of.
  void find_loans(Statements& statements, const Statement* closure) {
    for (Statement& statement : statements) {
      Variable* variable = statement.variable;
      const bool is_closure = statement.is(Closure);
      if (is_closure) {
        for (const Variable* parameter : statement.label->variables) homes_[parameter->index] = &statement;
      }
      find_loans(statement.body, is_closure ? &statement : closure);
      find_loans(statement.otherwise, closure);
      if (!is_closure && !statement.is(Declare)) continue;
      homes_[variable->index] = closure;
      if (variable->mode == Variable::Mode::Reference) {
        const Expression& place = *borrowed_place(statement.operands[0]);
        lend(variable, place.root(), places_.of(place));
        declarations_[variable] = &statement;
      } else if (variable->type.holds_function()) {
        Set<const Variable*> seen;
        for_each_mention_within(statement, [&](Variable* part) {
          if (homes_[part->index] == closure && seen.insert(part).second)
            lend(variable, part, places_.of(part));
        });
      }
    }
  }

  bool owns(const Variable* variable) const {
    return variable->mode == Variable::Mode::Value && holds_array(variable->type) &&
           homes_[variable->index] == closure_;
  }

  // Whether something that is live refers to a part of the span, perhaps through others.
  bool is_borrowed(const Live& live, const Variable* lender, Places::Span span) const {
    if (borrowers_[lender->index].empty()) return false;
    Set<const Variable*> seen;
    for (std::vector<std::pair<const Variable*, Places::Span>> open{{lender, span}}; !open.empty();) {
      const auto [from, part] = open.back();
      open.pop_back();
      for (const auto& [borrower, lent] : borrowers_[from->index]) {
        const bool overlaps = lent.first < part.first + part.count && part.first < lent.first + lent.count;
        if (!overlaps || !is_borrowing(borrower) || !seen.insert(borrower).second) continue;
        if (Places::any(live, places_.of(borrower))) return true;
        open.emplace_back(borrower, places_.of(borrower));
      }
    }
    return false;
  }
  bool is_needed(const Live& live, const Variable* variable, Places::Span span) const {
    return Places::any(live, span) || is_borrowed(live, variable, span);
  }
  static bool is_borrowing(const Variable* variable) {
    return variable->mode == Variable::Mode::Reference || variable->type.holds_function();
  }

  void promote_borrowers(const Live& live, const Variable* lender) {
    for (const auto& [borrower, span] : borrowers_[lender->index]) {
      if (borrower->mode != Variable::Mode::Reference || !is_needed(live, borrower, places_.of(borrower)))
        continue;
      borrower->mode = Variable::Mode::Value;
      Expression& value = declarations_.at(borrower)->operands[0];
      value.keeps = value.root() != nullptr;
      is_settled_ = false;
    }
  }

  static void set(Live& live, Places::Span span, bool value) {
    if (span.count != 0) live.set(span.first, span.count, value);
  }

  State walk(Statements& statements) {
    State state{places_.none()};
    for (auto at = statements.end(); at != statements.begin();) step(statements, --at, state);
    return state;
  }

  void step(Statements& list, Iterator at, State& state) {
    Statement& statement = *at;
    Live& live = state.live;
    switch (statement.kind) {
      case Closure: {
        const Statement* outer = std::exchange(closure_, &statement);
        walk(statement.body);
        closure_ = outer;
        set(live, places_.of(statement.variable), false);
        return add_lenders(statement.variable, live);
      }
      case If: {
        State then = walk(statement.body);
        State otherwise = walk(statement.otherwise);
        state = {then.live | otherwise.live, then.is_busy || otherwise.is_busy};
        release(statement.body, statement.body.begin(), state.live, then);
        release(statement.otherwise, statement.otherwise.begin(), state.live, otherwise);
        break;
      }
      case Block: {
        at_label_[statement.label] = live;
        State inside = walk(statement.body);
        release_unused(list, std::next(at), statement.label->variables, state);
        statement.dying = release(list, std::next(at), inside.live, state);
        state = {std::move(inside.live), state.is_busy || inside.is_busy};
        return;
      }
      case Loop: {
        at_label_.try_emplace(statement.label, places_.none());
        state = walk(statement.body);
        if (live != at_label_.at(statement.label)) is_settled_ = false;
        at_label_[statement.label] = live;
        return release_unused(statement.body, statement.body.begin(), statement.label->variables, state);
      }
      case Jump:
        live = at_label_.at(statement.label);
        for (const Variable* variable : statement.label->variables) set(live, places_.of(variable), false);
        break;
      case Declare:
        if (!statement.operands.empty()) release_unused(list, std::next(at), {statement.variable}, state);
        break;
      case Update: set(live, places_.of(statement.variable), true); break;
      default: break;
    }
    use_operands(list, at, state);
    if (statement.is(Declare)) set(live, places_.of(statement.variable), false);
    state.is_busy |= is_busy(statement);
  }

  void use_operands(Statements& list, Iterator at, State& state) {
    SmallVector<Expression*> uses;
    const auto add = [&](Expression& use) {
      if (use.root() != nullptr && places_.of(use.root()).count != 0) uses.push_back(&use);
    };
    for (Expression& operand : at->operands) {
      if (operand.root() != nullptr) add(operand);
      for (std::size_t i = 0; operand.root() == nullptr && i < operand.operands.size(); ++i)
        add(operand.operands[i]);
    }
    if (uses.empty()) return;
    const bool may_release = is_last_walk_ && state.is_busy && at->kind < If;
    const State after = may_release ? state : State();
    // C++ evaluates operands in any order, so one is moved only if no other needs what it takes.
    Map<std::size_t, int> mentions;
    for (const Expression* use : uses) {
      const auto [first, count] = places_.of(*use);
      for (std::size_t i = 0; i < count && uses.size() > 1; ++i) ++mentions[first + i];
      if (!use->keeps || !owns(use->root())) set(state.live, {first, count}, true);
    }
    for (Expression* use : uses) use->moves = use->keeps && takes(*use, state.live, mentions);
    for (const Expression* use : uses) set(state.live, places_.of(*use), true);
    if (!may_release) return;
    Live held = state.live;
    for (const Expression* use : uses) {
      if (use->moves) set(held, places_.of(*use), false);
    }
    release(list, std::next(at), held, after);
  }

  bool takes(const Expression& place, const Live& live, Map<std::size_t, int>& mentions) {
    const Places::Span span = places_.of(place);
    if (!owns(place.root()) || !places_.is_whole(place) || !holds_array(place.type) ||
        Places::any(live, span))
      return false;
    for (std::size_t i = 0; i < span.count; ++i) {
      if (mentions[span.first + i] > 1) return false;
    }
    if (!is_borrowed(live, place.root(), span)) {
      moves_ += is_last_walk_ ? 1 : 0;
      return true;
    }
    promote_borrowers(live, place.root());
    return false;
  }

  // Of variables that have just been given their values.
  void release_unused(Statements& list, Iterator at, Slice<Variable*> variables, const State& state) {
    if (!is_last_walk_ || !state.is_busy || std::ranges::none_of(variables, is_counted, &Variable::type))
      return;
    Live given = state.live;
    for (const Variable* variable : variables) set(given, places_.of(variable), owns(variable));
    release(list, at, given, state);
  }

  void add_lenders(const Variable* borrower, Live& places) const {
    if (!is_borrowing(borrower)) return;
    for (const Loan& loan : loans_[borrower->index]) {
      const bool is_new = !Places::any(places, loan.span);
      set(places, loan.span, true);
      if (is_new) add_lenders(loan.lender, places);
    }
  }

  // Finds the tensors that are needed by what is live `before` and not `after`, and releases them at `at` if
  // that is of any use. Gives those among them that are whole variables.
  std::vector<Variable*> release(Statements& list, Iterator at, const Live& before, const State& after) {
    std::vector<Variable*> whole;
    if (!is_last_walk_) return whole;
    Live dead = before - after.live;
    for (std::size_t i = dead.find_first(); i != Live::npos; i = dead.find_next(i))
      add_lenders(places_.owner(i), dead);
    std::size_t count = 0;
    for (std::size_t i = dead.find_first(); i != Live::npos && count < most_releases; i = dead.find_next(i)) {
      Variable* owner = places_.owner(i);
      if (!owns(owner) || is_needed(after.live, owner, {i, 1})) continue;
      ++count;
      if (i == places_.of(owner).first && !is_needed(after.live, owner, places_.of(owner)))
        whole.push_back(owner);
      Expression place = places_.place(i);
      if (after.is_busy && is_counted(place.type))
        list.insert(at, Statement{.kind = Release})->operands.push_back(std::move(place));
    }
    return whole;
  }

  Definition& definition_;
  Places places_;
  std::vector<std::vector<std::pair<Variable*, Places::Span>>> borrowers_;  // of each variable
  std::vector<std::vector<Loan>> loans_;                                    // to each variable
  std::vector<const Statement*> homes_;                                     // the Closure that declares each
  Map<const Variable*, Statement*> declarations_;                           // of References
  Map<const Label*, Live> at_label_;
  const Statement* closure_ = nullptr;
  bool is_settled_ = true;
  bool is_last_walk_ = false;
  std::size_t moves_ = 0;
};

}  // namespace

std::size_t place_moves(Definition& definition) { return Mover(definition).run(); }

}  // namespace rewrite::backend
