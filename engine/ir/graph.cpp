#include "ir/graph.hpp"

#include <algorithm>
#include <limits>
#include <ranges>

#include "ir/function.hpp"
#include "ir/substitute.hpp"
#include "support/hash.hpp"

namespace rewrite {
namespace {

Term::Node node_of(Kind kind, Position at, Type type = {}, std::int64_t bits = 0) {
  return {.kind = kind, .position = at, .bits = bits, .type = type};
}

Terms prepend(Term first, Slice<Term> rest) {
  Terms all{first};
  all.insert(all.end(), rest.begin(), rest.end());
  return all;
}

// Whether the operands are one tuple that can be written as its components.
bool is_lone_tuple(Slice<Term> operands) {
  return operands.size() == 1 && operands[0].is(Kind::Tuple) && operands[0].operands().size() != 1 &&
         !operands[0].type().is_generic();
}

Type either(Type first, Type second) {
  return first.is(TypeKind::Never) || (first.is(TypeKind::Unknown) && !second.is(TypeKind::Never)) ? second
                                                                                                   : first;
}

// The type of a part of a tuple, a function or a stage. In a rule it may not be known.
Type part(Type whole, TypeKind kind, std::size_t index) {
  return whole.is(kind) && !whole.has_repeat() ? whole[index] : Type::unknown();
}

Type stream_type(Type last) {
  if (last.is(TypeKind::Transformer)) return Type::make(TypeKind::Producer, {last[1]});
  return last.is(TypeKind::Producer) ? last : part(last, TypeKind::Consumer, 1);
}

Type type_of(const Term::Node& node, Slice<Term> operands, Slice<Term> binders) {
  switch (node.kind) {
    case Kind::Tuple: return Type::tuple(types_of(operands));
    case Kind::Get: return part(operands[0].type(), TypeKind::Tuple, node.number);
    case Kind::Apply: return part(operands[0].type(), TypeKind::Lam, 1);
    case Kind::Lambda: return Type::lam(Type::argument_of(types_of(binders)), operands[0].type());
    case Kind::Let:
    case Kind::Unpack:
    case Kind::Assert: return operands[1].type();
    case Kind::If: return either(operands[1].type(), operands[2].type());
    case Kind::Join: return either(operands[0].type(), operands[1].type());
    case Kind::Loop: return node.type ? either(operands.back().type(), node.type) : operands.back().type();
    case Kind::Stream: return stream_type(operands.back().type());
    case Kind::Repeat: return Type::make(TypeKind::Repeat, {operands[0].type()});
    default: return node.type;
  }
}

bool divides_safely(const Function& callee, Slice<Term> operands) {
  return (callee.primitive() == Primitive::Div || callee.primitive() == Primitive::Mod) &&
         operands.size() == 2 && operands[1].is(Kind::Literal) && operands[1].integer() != 0;
}

bool may_fail_for_user(Term condition) {
  if (condition.is(Kind::Literal)) return !condition.boolean();
  return !is_library_check(condition);
}

void set_traits(Term::Node& node, Slice<Term> operands) {
  Traits own = Traits::None;
  Traits held = Traits::None;
  for (const Term operand : operands) {
    own |= operand.traits();
    held |= operand.latent();
  }
  switch (node.kind) {
    case Kind::Lambda: held |= std::exchange(own, Traits::None); break;
    case Kind::Assert:
      own |= may_fail_for_user(operands[0]) ? Traits::MayTrap | Traits::Asserts : Traits::MayTrap;
      break;
    case Kind::Loop: own |= Traits::MayTrap | Traits::Costly; break;
    case Kind::Let:
    case Kind::Unpack: held = operands[1].latent(); break;
    case Kind::Apply: own |= held; break;
    case Kind::Stream: held |= Traits::Costly; [[fallthrough]];
    case Kind::Call:
    case Kind::Stage:
      if (const auto* callee = std::bit_cast<const Function*>(node.bits)) {
        if (!divides_safely(*callee, operands)) held |= callee->traits;
      }
      if (!node.type.is_stage()) own |= held;  // a stage does nothing until its stream runs
      break;
    default: break;
  }
  node.traits = own;
  node.latent = node.type.holds_function() ? held : Traits::None;
}

// See Note [Jumps]. A function may jump where it is applied on the spot, or is the last that a stream runs.
bool may_jump(const Term::Node& node, std::size_t index, Slice<Term> operands) {
  const Term operand = operands[index];
  if (index >= strict_count(node.kind, operands.size()) || node.kind >= Kind::Repeat) return true;
  if (operand.is(Kind::Variable) || operand.is(Kind::Repeat)) return true;
  if (node.kind == Kind::Stream) return index + 1 == operands.size();
  return operand.is(Kind::Lambda) &&
         (node.kind == Kind::Apply ? index == 0
                                   : node.kind == Kind::Call && node.type.is(TypeKind::Consumer));
}

Term variable_of(Term binder) { return binder.is(Kind::Repeat) ? binder[0] : binder; }

// By halves, since adding the operands of a wide node one at a time would copy a path for each.
VariableSet free_in_all(Slice<Term> terms, Arena& arena) {
  if (terms.size() <= 1) return terms.empty() ? VariableSet() : terms[0].free_variables();
  const VariableSet former = free_in_all(terms.first(terms.size() / 2), arena);
  return former.merged(free_in_all(terms.subspan(terms.size() / 2), arena), arena);
}

VariableSet free_variables(Kind kind, Slice<Term> operands, Slice<Term> binders, Arena& arena) {
  const auto outside = [&](Term region, Slice<Term> bound) {
    VariableSet free = region.free_variables();
    for (const Term binder : bound) free = free.without(variable_of(binder).id(), arena);
    return free;
  };
  if (kind == Kind::Join) {
    return outside(operands[0], binders.subspan(1)).merged(outside(operands[1], binders.first(1)), arena);
  }
  if (kind == Kind::Let)
    return operands[1].free_variables().exchanged(variable_of(binders[0]).id(), operands[0].free_variables(),
                                                  arena);
  if (operands.empty()) return {};
  VariableSet free = outside(operands.back(), binders);
  if (kind == Kind::Lambda || kind == Kind::Loop) free = free.repeated(arena);
  return free.merged(free_in_all(operands.first(operands.size() - 1), arena), arena);
}

// All variables of a type hash alike, since equality ignores which ones are bound.
std::uint32_t hash_of(const Term::Node& node, Slice<Term> operands) {
  std::uint64_t hash = mix(hash_value(node.type), static_cast<std::uint64_t>(node.kind));
  if (node.kind != Kind::Variable) hash = mix(mix(hash, static_cast<std::uint64_t>(node.bits)), node.number);
  for (const Term operand : operands) hash = mix(hash, operand.node().hash);
  return static_cast<std::uint32_t>(hash);
}

}  // namespace

SmallVector<Type> types_of(Slice<Term> terms) {
  SmallVector<Type> types;
  for (const Term term : terms) types.push_back(term.type());
  return types;
}

Term Graph::integer(std::int64_t value, Position at) {
  return store(node_of(Kind::Literal, at, Type::integer(), value), {}, {});
}

Term Graph::floating(double value, Position at) {
  return store(node_of(Kind::Literal, at, Type::floating(), std::bit_cast<std::int64_t>(value)), {}, {});
}

Term Graph::boolean(bool value, Position at) {
  return store(node_of(Kind::Literal, at, Type::boolean(), value ? 1 : 0), {}, {});
}

Term Graph::string(Symbol text, Position at) {
  return store(node_of(Kind::Literal, at, Type::string(), std::bit_cast<std::int64_t>(text)), {}, {});
}

Term Graph::literal(Type type, std::int64_t bits, Position at) {
  return store(node_of(Kind::Literal, at, type, bits), {}, {});
}

Term Graph::dummy(Type type, Position at) { return store(node_of(Kind::Dummy, at, type), {}, {}); }

Term Graph::new_variable(Symbol name, Type type, Traits latent, Position at) {
  Term::Node node = node_of(Kind::Variable, at, type, std::bit_cast<std::int64_t>(name));
  if (type.is(TypeKind::Label)) {
    node.number = next_label_++;
  } else {
    node.number = type.holds_tensor() ? next_tensor_++ : next_variable_++;
    node.latent = type.holds_function() ? latent : Traits::None;
  }
  node.free = VariableSet::of(VariableId{node.number}, *arena_);
  return store(node, {}, {});
}

Term Graph::variable(Symbol name, Type type, Position at) {
  return new_variable(name, type, Traits::CallsParameter, at);
}

Term Graph::variable_for(Term value, Symbol name, Type type, Position at) {
  return new_variable(name, type ? type : value.type(), value ? value.latent() : Traits::None, at);
}

Term Graph::fresh(Term variable) { return variable_for(variable, variable.name(), {}, variable.position()); }

Term Graph::label(Symbol name, Slice<Term> variables, Position at) {
  return variable(name, Type::make(TypeKind::Label, types_of(variables)), at);
}

Term Graph::tuple(Slice<Term> components, Position at) { return make(node_of(Kind::Tuple, at), components); }

Term Graph::argument_of(Slice<Term> operands, Position at) {
  return operands.size() == 1 && !operands[0].is(Kind::Repeat) ? operands[0] : tuple(operands, at);
}

Term Graph::get(Term tuple, std::size_t component, Position at) {
  Term::Node node = node_of(Kind::Get, at);
  node.number = static_cast<std::uint32_t>(component);
  return make(node, {tuple});
}

Term Graph::call(Function& callee, Slice<Term> operands, Position at) {
  Term::Node node = node_of(Kind::Call, at, callee.result, std::bit_cast<std::int64_t>(&callee));
  node.number = static_cast<std::uint32_t>(callee.primitive());
  return make(node, operands);
}

Term Graph::apply(Term function, Slice<Term> operands, Position at) {
  return make(node_of(Kind::Apply, at), prepend(function, operands));
}

Term Graph::lambda(Slice<Term> parameters, Term body, Position at) {
  return make(node_of(Kind::Lambda, at), {body}, parameters);
}

Term Graph::let(Term variable, Term value, Term body, Position at) {
  return make(node_of(Kind::Let, at), {value, body}, {variable});
}

Term Graph::unpack(Slice<Term> variables, Term tuple, Term body, Position at) {
  return make(node_of(Kind::Unpack, at), {tuple, body}, variables);
}

Term Graph::branch(Term condition, Term then, Term otherwise, Position at) {
  return make(node_of(Kind::If, at), {condition, then, otherwise});
}

Term Graph::assertion(Term condition, Term body, Position at) {
  return make(node_of(Kind::Assert, at), {condition, body});
}

Term Graph::loop(Term label, Slice<Term> variables, Slice<Term> initial, Term body, Type type, Position at) {
  Terms operands(initial.begin(), initial.end());
  operands.push_back(body);
  return make(node_of(Kind::Loop, at, type), operands, prepend(label, variables));
}

Term Graph::join(Term label, Slice<Term> variables, Term handler, Term body, Position at) {
  return make(node_of(Kind::Join, at), {handler, body}, prepend(label, variables));
}

Term Graph::jump(Term label, Slice<Term> operands, Position at) {
  return make(node_of(Kind::Jump, at, Type::never()), prepend(label, operands));
}

Term Graph::stage(Function& plain, Slice<Term> parameters, Position at) {
  return make(node_of(Kind::Stage, at, stage_type(plain), std::bit_cast<std::int64_t>(&plain)), parameters);
}

Term Graph::stream(Slice<Term> stages, Position at) { return make(node_of(Kind::Stream, at), stages); }

Term Graph::repeat(Term pattern, Position at) { return make(node_of(Kind::Repeat, at), {pattern}); }

Term Graph::meta(Symbol name, Type type, Slice<Term> operands, Position at) {
  return make(node_of(Kind::Meta, at, type, std::bit_cast<std::int64_t>(name)), operands);
}

Term Graph::rebuild(Term term, Slice<Term> operands, Slice<Term> binders, Position at) {
  return rebuild_at(term, operands, binders, term.position() ? term.position() : at);
}

Term Graph::rebuild_at(Term term, Slice<Term> operands, Slice<Term> binders, Position at) {
  if (term.is_atom()) return term;
  Term::Node node = node_of(term.kind(), at, term.type(), term.node().bits);
  node.number = term.node().number;
  return make(node, operands, binders);
}

Term Graph::with_operands(Term term, Slice<Term> operands) {
  return std::ranges::equal(operands, term.operands()) ? term : rebuild(term, operands, term.binders());
}

VariableSet Graph::free_in(Slice<Term> terms) { return free_in_all(terms, *arena_); }

Graph::Checkpoint Graph::checkpoint() {
  auto next = std::make_unique<Arena>();
  older_arenas_.push_back(std::move(arena_));
  arena_ = std::move(next);
  return {older_arenas_.size(), size_, next_variable_, next_tensor_, next_label_};
}

void Graph::rewind(const Checkpoint& to) {
  arena_ = std::move(older_arenas_[to.arenas - 1]);
  older_arenas_.resize(to.arenas - 1);
  size_ = to.size;
  next_variable_ = to.next_variable;
  next_tensor_ = to.next_tensor;
  next_label_ = to.next_label;
}

Term Graph::make(Term::Node node, Slice<Term> operands, Slice<Term> binders) {
  if (node.kind == Kind::Call && is_lone_tuple(operands)) {
    const Declaration* declaration = std::bit_cast<const Function*>(node.bits)->declaration;
    if (declaration == nullptr || !declaration->variadic) operands = operands[0].operands();
  }
  if (node.kind == Kind::Apply && is_lone_tuple(operands.subspan(1))) {
    return apply(operands[0], operands[1].operands(), node.position);
  }
  if (node.kind == Kind::Let || node.kind == Kind::Unpack) {
    const auto is_stale = [&](Term variable) {
      return variable.type().holds_function() && variable.latent() != operands[0].latent();
    };
    if (!operands[0].type().is_generic() && std::ranges::any_of(binders, is_stale)) {
      return rebind_functions(node, operands, binders);
    }
  } else if (node.kind < Kind::Repeat && !makes_template) {
    std::size_t count = strict_count(node.kind, operands.size());
    while (count > 0 && !operands[count - 1].has_effect()) --count;
    if (count > 0) return sequence_effects(node, operands, binders, count);
  }
  if (node.kind == Kind::Let) node.number = operands[1].uses(variable_of(binders[0])).packed();
  node.type = type_of(node, operands, binders);
  set_traits(node, operands);
  node.free = free_variables(node.kind, operands, binders, *arena_);
  return store(node, operands, binders);
}

// See Note [Effects]. Every operand before the last effect is bound, whatever its traits, since those of a
// call are not known until its callee has been read.
Term Graph::sequence_effects(const Term::Node& node, Slice<Term> operands, Slice<Term> binders,
                             std::size_t count) {
  Terms named(operands.begin(), operands.end());
  Terms steps;
  for (Term& operand : std::span(named.data(), count)) operand = do_first(operand, steps, node.position);
  return after(steps, make(node, named, binders));
}

Term Graph::do_first(Term operand, Terms& steps, Position at) {
  static const Symbol name("t");
  // A stage stays where rules can see it, so only the work that starts it moves out.
  for (; operand.type().is_stage() && operand.strict_count() == 1 && operand.operands().size() == 2;
       operand = operand[1]) {
    steps.push_back(operand);
  }
  if (operand.type().is_stage() && !operand.has_effect() &&
      operand.strict_count() == operand.operands().size()) {
    Terms parameters;
    for (const Term each : operand.operands()) parameters.push_back(do_first(each, steps, at));
    return with_operands(operand, parameters);
  }
  const bool is_pattern = operand.kind() >= Kind::Repeat && !operand.has_effect();
  if (is_trivial(operand) || operand.is(Kind::Lambda) || is_pattern) return operand;
  const Term variable = variable_for(operand, name);
  steps.push_back(let(variable, operand, variable, at));
  return variable;
}

Term Graph::after(Slice<Term> steps, Term body) {
  for (const Term step : std::views::reverse(steps)) body = rebuild(step, {step[0], body}, step.binders());
  return body;
}

// A variable records what calling it may do, so it is replaced when that changes for its value.
Term Graph::rebind_functions(const Term::Node& node, Slice<Term> operands, Slice<Term> binders) {
  Terms current;
  for (const Term old : binders)
    current.push_back(variable_for(operands[0], old.name(), old.type(), old.position()));
  return make(node, {operands[0], substitute(*this, operands[1], binders, current)}, current);
}

Term Graph::store(Term::Node node, Slice<Term> operands, Slice<Term> binders) {
  size_ += std::max<std::int64_t>(1, std::ssize(operands) - 3);
  std::uint64_t size = 1;
  node.binds = !binders.empty();
  node.jumps = node.free.has_label();
  for (const Term& operand : operands) {
    const auto index = static_cast<std::size_t>(&operand - operands.data());
    node.strays = node.strays || operand.strays() || (operand.jumps() && !may_jump(node, index, operands));
    size += operand.size();
    node.binds = node.binds || operand.contains_binder();
  }
  node.size =
      static_cast<std::uint32_t>(std::min<std::uint64_t>(size, std::numeric_limits<std::uint32_t>::max()));
  node.operand_count = static_cast<std::uint32_t>(operands.size());
  node.binder_count = static_cast<std::uint32_t>(binders.size());
  node.hash = hash_of(node, operands);

  void* memory = arena_->allocate(sizeof(node) + operands.size_bytes() + binders.size_bytes());
  auto* stored = new (memory) Term::Node(node);
  Term* rest = std::uninitialized_copy(operands.begin(), operands.end(), reinterpret_cast<Term*>(stored + 1));
  std::uninitialized_copy(binders.begin(), binders.end(), rest);
  return Term(stored);
}

}  // namespace rewrite
