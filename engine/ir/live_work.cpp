#include "ir/live_work.hpp"

#include <algorithm>

#include "ir/asserts.hpp"
#include "ir/results.hpp"
#include "support/stack.hpp"

namespace rewrite {
namespace {

// Each loop of a nest is asked about in turn, so those further in than this are not entered.
constexpr int deepest_loop = 8;

// Whether the term has to run whatever becomes of its value, or no dummy could stand for it.
bool must_stay(Term term) {
  const Type type = term.type();
  return !term.is_pure() || must_run(term) || type.is(TypeKind::Never) || type.holds_function();
}

class Liveness {
 public:
  explicit Liveness(Term root) {
    for (need({root}, whole); !open_.empty();) {
      const auto [use, path] = open_.back();
      open_.pop_back();
      if (running_.insert(use.term).second) run(use);
      if (path != nothing) follow(use, path);
    }
  }

  Term without_the_rest(Graph& graph, Term term) const {
    if (term.is(Kind::Variable) ? !is_read(term) : !term.is_atom() && !running_.contains(term))
      return graph.dummy(term.type(), term.position());
    if (term.is_atom() || closed_.contains(term)) return term;
    check_stack();
    const bool binds = term.is(Kind::Let) || term.is(Kind::Unpack);
    if (binds && !running_.contains(term[0]) && !term[0].is_atom() &&
        std::ranges::none_of(term.binders(), [&](Term variable) { return is_read(variable); }))
      return without_the_rest(graph, term[1]);
    Terms operands;
    for (const Term operand : term.operands()) operands.push_back(without_the_rest(graph, operand));
    return graph.with_operands(term, operands);
  }

 private:
  // Which part of a value is needed: none, all, or a path into one of its components.
  using Path = std::uint32_t;
  static constexpr Path nothing = 0;
  static constexpr Path whole = 1;

  struct Use {
    Term term;
    int loops = 0;       // around it
    int component = -1;  // it is the tuple that a variable was unpacked from

    Use operand(std::size_t index) const { return {term[index], loops}; }
  };
  struct Variable {
    SmallVector<Use, 1> sources;
    SmallVector<Path, 2> paths;
  };

  bool is_read(Term variable) const {
    const auto found = variables_.find(variable.id());
    return found != variables_.end() && !found->second.paths.empty();
  }

  Path into(std::size_t component, Path rest) {
    const auto [entry, is_new] = paths_.try_emplace({component, rest}, static_cast<Path>(steps_.size()));
    if (is_new) steps_.emplace_back(component, rest);
    return entry->second;
  }

  void need(Use use, Path path) {
    if (use.component >= 0) path = into(static_cast<std::size_t>(use.component), path);
    if (use.term.is(Kind::Variable)) return need(use.term.id(), path);
    if (!use.term.is_atom() && needs_.insert({use.term, path}).second)
      open_.emplace_back(Use{use.term, use.loops}, path);
  }

  void need(VariableId id, Path path) {
    Variable& variable = variables_[id];
    if (std::ranges::any_of(variable.paths, [&](Path known) { return known == whole || known == path; }))
      return;
    variable.paths.push_back(path);
    check_stack();
    // A copy, since the table may grow.
    for (const auto sources = variable.sources; const Use source : sources) need(source, path);
  }

  void feed(Term variable, Use source) {
    variables_[variable.id()].sources.push_back(source);
    for (const auto paths = variables_[variable.id()].paths; const Path path : paths) need(source, path);
  }

  void keep(Use use) {
    if (must_stay(use.term))
      need(use, use.term.type().holds_function() || use.term.is_atom() ? whole : nothing);
  }

  // What the term needs in order to run, whether or not its value is used.
  void run(Use use) {
    const Term term = use.term;
    const std::size_t count = term.operands().size();
    const Term target = term.is(Kind::Jump) ? owners_[term[0]] : Term();
    if (term.is(Kind::Loop) && ++use.loops > deepest_loop) return close(term);
    if (term.is(Kind::Loop) || term.is(Kind::Join)) owners_[term.label()] = term;
    if (term.is(Kind::Jump)) need(use.operand(0), whole);
    if (term.is(Kind::If) || term.is(Kind::Assert)) need(use.operand(0), whole);
    if (term.is(Kind::Let)) feed(term.binders()[0], use.operand(0));
    for (std::size_t i = 0; term.is(Kind::Unpack) && i < term.binders().size(); ++i)
      feed(term.binders()[i], {term[0], use.loops, static_cast<int>(i)});
    for (std::size_t i = 0; term.is(Kind::Loop) && i + 1 < count; ++i)
      feed(term.variables()[i], use.operand(i));
    for (std::size_t i = 1; target && i < count; ++i) feed(target.binders()[i], use.operand(i));

    const bool is_plumbing = target || term.is(Kind::Tuple) || term.is(Kind::Get) || has_results(term);
    for (std::size_t i = 0; i < count; ++i) is_plumbing ? keep(use.operand(i)) : need(use.operand(i), whole);
  }

  void follow(Use use, Path path) {
    const Term term = use.term;
    if (closed_.contains(term)) return;
    if (term.is(Kind::Get)) return need(use.operand(0), into(term.component(), path));
    if (term.is(Kind::Tuple) && path != whole)
      return need(use.operand(steps_[path].first), steps_[path].second);
    if (!term.is(Kind::Tuple) && !has_results(term)) return;
    use.loops += term.is(Kind::Loop) ? 1 : 0;
    for (std::size_t i = has_results(term) ? term.strict_count() : 0; i < term.operands().size(); ++i)
      need(use.operand(i), path);
  }

  void close(Term term) {
    closed_.insert(term);
    term.free_variables().any_of([&](VariableId id) {
      need(id, whole);
      return false;
    });
  }

  std::vector<std::pair<Use, Path>> open_;
  Set<std::pair<Term, Path>> needs_;
  Set<Term> running_;
  Set<Term> closed_;
  Map<VariableId, Variable> variables_;
  Map<Term, Term> owners_;                              // by label
  std::vector<std::pair<std::size_t, Path>> steps_{2};  // by path
  Map<std::pair<std::size_t, Path>, Path> paths_;
};

}  // namespace

Term live_work(Graph& graph, Term term) { return Liveness(term).without_the_rest(graph, term); }

}  // namespace rewrite
