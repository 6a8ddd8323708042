#include "egraph/rules/specialiser.hpp"

#include "front/program.hpp"
#include "match/rule_index.hpp"

namespace rewrite::egraph {
namespace {

const Scope& no_lets() {
  static const Scope scope;
  return scope;
}

std::optional<Catalogue::Key> key_of(const Pattern& pattern) {
  switch (pattern.sort) {
    case Pattern::Sort::Node: return head_of(pattern.source);
    case Pattern::Sort::NamedCall: return static_cast<Catalogue::Key>(Kind::Call);
    case Pattern::Sort::Component: return static_cast<Catalogue::Key>(Kind::Get);
    default: return std::nullopt;
  }
}

}  // namespace

void Catalogue::update(const std::function<void(const Meaning&, Slice<Key>)>& added) {
  for (; next_ < vocabulary_.size(); ++next_) {
    const Meaning& meaning = vocabulary_[next_];
    if (meaning.is_fixed || !meaning.type || meaning.role == Meaning::Role::Sequence) continue;
    SmallVector<Key> keys{everything};
    if (meaning.term) keys.push_back(head_of(meaning.term));
    if (meaning.is(Kind::Call)) keys.push_back(static_cast<Key>(Kind::Call));
    for (const Key key : keys) operators_[key].push_back(next_);
    added(meaning, keys);
  }
}

Slice<Operator> Catalogue::operator[](Key key) const {
  const auto found = operators_.find(key);
  return found != operators_.end() ? found->second : Slice<Operator>();
}

Specialiser::Specialiser(TermGraph& source, const Catalogue& catalogue, Effort& effort)
    : Matcher(source.program, no_lets()), source_(source), catalogue_(catalogue), effort_(effort) {}

void Specialiser::for_each_shape(const CompiledRule& rule, const Visit& visit) {
  for (bool found = first(rule, {}); found; found = next()) {
    Identity identity;
    for (const Choice& choice : choices()) identity.push_back(choice.taken);
    visit(std::move(identity), shape_, match);
  }
}

std::vector<Shape> Specialiser::shapes_within(const Pattern& pattern, Term subject) const {
  Specialiser inner(source_, catalogue_, effort_);
  inner.outer_shape_ = &shape_;
  // The question is about the class, and not about the member that the left side has matched.
  const Slot slot = shape_.slot_of(is_body(subject) ? subject[0] : subject);
  std::vector<Shape> shapes;
  for (bool found =
           inner.first_within(*this, pattern, slot != no_class ? shape_.holes[slot].variable : subject);
       found; found = inner.next())
    shapes.push_back(inner.shape_);
  return shapes;
}

Term Specialiser::restart(const Pattern& pattern, Term subject) {
  if (--effort_.attempts_left < 0) return {};
  if (outer_shape_ == nullptr) {
    shape_ = {};
    const auto open_root = [&](Slot slot, const Pattern& root) {
      return open(slot, key_of(without_names(root)).value_or(Catalogue::everything), {});
    };
    if (match.rule->rule->with_form == nullptr) return open_root(Query::root, pattern);
    Terms roots;  // see Rule::left
    for (const Pattern& each : pattern.operands[0].operands) {
      const Slot slot =
          roots.empty() ? Query::root : shape_.query.other_roots.emplace_back(shape_.add_slot());
      if (!roots.emplace_back(open_root(slot, each))) return {};
    }
    return graph_.get(graph_.tuple(roots), 0);
  }
  shape_ = *outer_shape_;
  shape_.query = {.slots = shape_.query.slots};
  shape_.tests.clear();
  for (Shape::Hole& hole : shape_.holes) hole.scope = -1;
  return subject;
}

Term Specialiser::look(const Pattern& pattern, Term term, Place& /*place*/) {
  const Slot slot = term.is(Kind::Variable) && term != match.root ? shape_.slot_of(term) : no_class;
  const auto key = key_of(pattern);
  return slot != no_class && key ? open(slot, *key, term.type()) : term;
}

// Any type will do for the root.
Term Specialiser::open(Slot slot, Catalogue::Key key, Type type) {
  if (std::ranges::find(effort_.keys, key) == effort_.keys.end()) effort_.keys.push_back(key);
  Slice<Operator> candidates = catalogue_[key];
  SmallVector<Operator> fitting;
  if (type) {
    std::ranges::copy_if(candidates, std::back_inserter(fitting),
                         [&](Operator op) { return source_.vocabulary[op].type == type; });
    candidates = fitting;
  }
  if (candidates.empty()) return {};
  const Operator op = candidates[choose(candidates.size())];
  if (!type) new_hole(slot, source_.vocabulary[op].type, -1, true);
  return open_as(slot, op);
}

Term Specialiser::new_hole(Slot slot, Type type, int scope, bool is_tail) {
  static const Symbol name("class");
  const Term variable = graph_.variable_for({}, name, type);
  shape_.holes[slot] = {variable, scope, is_tail};
  shape_.slots[variable] = slot;
  return variable;
}

Term Specialiser::open_as(Slot slot, Operator op) {
  const Meaning& meaning = source_.vocabulary[op];
  const Shape::Hole hole = shape_.holes[slot];
  SmallVector<Slot> slots;
  if (meaning.has_level()) slots.push_back(shape_.add_slot());
  int inside = hole.scope;
  Terms variables;
  if (meaning.role == Meaning::Role::Binder) {
    inside = static_cast<int>(shape_.binders.size());
    shape_.binders.push_back({slots[0], hole.scope});
    for (const Type type : meaning.binders) {
      static const Symbol name("x");
      variables.push_back(graph_.variable_for({}, name, type));
      shape_.variables[variables.back()] = {inside, static_cast<std::uint32_t>(variables.size() - 1), type};
    }
  }
  Terms operands;
  for (const Type type : meaning.operands) {
    const bool is_region = operands.size() >= meaning.strict_count();
    slots.push_back(shape_.add_slot());
    operands.push_back(new_hole(slots.back(), type, is_region ? inside : hole.scope, is_region));
  }
  shape_.add_node(slot, op, slots);
  if (!meaning.term || meaning.is(Kind::Variable)) return hole.variable;
  const Term node = source_.vocabulary.make(op, operands, variables, {});
  if (meaning.role == Meaning::Role::Binder) shape_.binders[static_cast<std::size_t>(inside)].node = node;
  // An atom is the same term wherever it is opened.
  if (!node.is_atom()) shape_.slots[node] = slot;
  return node;
}

bool Specialiser::is_bound(const Pattern& /*pattern*/, Term term, Place /*place*/, Slice<Term> variables,
                           bool packed) {
  return unify(term, packed ? graph_.tuple(variables) : variables[0]);
}

Term Specialiser::taken(const Pattern& pattern, Term term, Slice<Term> holes) {
  confine(term, holes);
  if (pattern.sort == Pattern::Sort::Abstraction) return as_body(term, holes);
  const Slot slot = shape_.slot_of(term);
  if (slot == no_class) return term;
  const Term whole = shape_.holes[slot].variable;
  if (!match.use(pattern.slot).opened || outer_shape_ != nullptr) return whole;

  // A function that is applied is applied on the spot, if it is a `lam`.
  const Term node =
      term.is(Kind::Variable) && term != match.root ? open(slot, Catalogue::everything, term.type()) : term;
  if (!node || node.is(Kind::Call) || node.is(Kind::Stage)) return node;
  if (!node.is(Kind::Lambda)) return whole;
  const Term lambda = graph_.lambda(node.binders(), as_body(node.body(), node.binders()));
  shape_.slots[lambda] = slot;
  return lambda;
}

void Specialiser::confine(Term term, Slice<Term> allowed) {
  const Slot slot = shape_.slot_of(term);
  if (slot == no_class) {
    for (const Term component : term.operands()) confine(component, allowed);
    return;
  }
  if (shape_.holes[slot].is_tail) shape_.tails.push_back(slot);
  const Set<Term> is_allowed(allowed.begin(), allowed.end());
  ScopeTest test{slot};
  for (int scope = shape_.holes[slot].scope; scope >= 0;) {
    const Shape::Binder& binder = shape_.binders[static_cast<std::size_t>(scope)];
    std::uint64_t forbidden = 0;
    for (const Term variable : binder.node.binders()) {
      if (!is_allowed.contains(variable))
        forbidden |= std::uint64_t{1} << offset_of(variable.type(), shape_.variables.at(variable).position);
    }
    test.binders.push_back({binder.level, forbidden});
    scope = binder.outer;
  }
  if (std::ranges::any_of(test.binders, [](const auto& each) { return each.forbidden != 0; }))
    shape_.tests.push_back(std::move(test));
}

Term Specialiser::as_body(Term term, Slice<Term> holes) {
  const Slot slot = shape_.slot_of(term);
  if (slot == no_class) {  // the operands of a call, taken as their tuple
    Terms components;
    for (const Term component : term.operands()) components.push_back(as_body(component, holes));
    return graph_.with_operands(term, components);
  }
  std::vector<Shape::Bound>& parameters = shape_.bodies[slot] = {};
  for (const Term hole : holes) parameters.push_back(shape_.variables.at(hole));
  return make_body(graph_, shape_.holes[slot].variable, holes);
}

bool Specialiser::repeats(const Captured& earlier, const Captured& later) {
  if (earlier.is_function() || later.is_function()) return Matcher::repeats(earlier, later);
  if (!is_body(earlier.term) || !is_body(later.term))
    return !earlier.is_body() && !later.is_body() && unify(earlier.term, later.term);

  // Two bodies are one function if they are one class, of the same variables.
  const auto same = [&](const Shape::Bound& one, const Shape::Bound& other) {
    const auto level = [&](const Shape::Bound& each) {
      return shape_.binders[static_cast<std::size_t>(each.binder)].level;
    };
    shape_.query.equal.emplace_back(level(one), level(other));
    return one.position == other.position && one.type == other.type;
  };
  return std::ranges::equal(shape_.bodies.at(shape_.slot_of(earlier.term[0])),
                            shape_.bodies.at(shape_.slot_of(later.term[0])), same) &&
         unify(earlier.term[0], later.term[0]);
}

// Each is a slot, a literal, a bound variable, or a tuple or a component of those.
bool Specialiser::unify(Term one, Term other) {
  if (one.type() != other.type()) return false;
  if (shape_.slot_of(one) == no_class) std::swap(one, other);
  const Slot slot = shape_.slot_of(one);
  const Slot other_slot = shape_.slot_of(other);
  if (other_slot != no_class) {
    shape_.query.equal.emplace_back(slot, other_slot);
    return true;
  }
  // The operands of `(f t)` are the components of `t`, whether or not that is a tuple as written.
  if (slot != no_class && (!other.is(Kind::Tuple) || choose(2) == 0)) return spell(slot, other);
  if (!other.is(Kind::Tuple)) std::swap(one, other);
  if (!other.is(Kind::Tuple)) return equal(one, other);
  for (std::size_t i = 0; i < other.operands().size(); ++i) {
    if (!unify(other[i], one.is(Kind::Tuple) ? one[i] : graph_.get(one, i))) return false;
  }
  return true;
}

bool Specialiser::spell(Slot slot, Term term) {
  Vocabulary& vocabulary = source_.vocabulary;
  const int scope = shape_.holes[slot].scope;
  if (term.is(Kind::Variable)) {
    const Shape::Bound bound = shape_.variables.at(term);
    ScopeTest test;
    for (int each = scope; each != bound.binder;
         each = shape_.binders[static_cast<std::size_t>(each)].outer) {
      if (each < 0) return false;
      test.binders.push_back({shape_.binders[static_cast<std::size_t>(each)].level});
    }
    test.binders.push_back({shape_.binders[static_cast<std::size_t>(bound.binder)].level});
    shape_.add_node(slot, vocabulary.variable(bound.type, bound.position), {test.binders.back().level});
    if (test.binders.size() > 1) shape_.tests.push_back(std::move(test));
    return true;
  }
  SmallVector<Slot> slots;
  Terms holes;
  for (const Term operand : term.operands()) {
    slots.push_back(shape_.add_slot());
    holes.push_back(new_hole(slots.back(), operand.type(), scope, false));
  }
  shape_.add_node(slot, vocabulary.shared(term), slots);
  return std::ranges::equal(holes, term.operands(),
                            [&](Term hole, Term operand) { return unify(hole, operand); });
}

}  // namespace rewrite::egraph
