#include "egraph/terms/vocabulary.hpp"

#include <fmt/format.h>

#include "ir/function.hpp"

namespace rewrite::egraph {
namespace {

bool is_spread(Type type) { return type.is(TypeKind::Tuple) && type.size() != 1; }

Traits own_traits(Term term) {
  switch (term.kind()) {
    case Kind::Variable: return term.latent();
    case Kind::Call:
    case Kind::Stage: return term.callee().traits;
    case Kind::Assert: return is_library_check(term[0]) ? Traits::MayTrap : Traits::MayTrap | Traits::Asserts;
    case Kind::Loop: return Traits::MayTrap | Traits::Costly;
    case Kind::Jump: return Traits::MayTrap;
    case Kind::Stream: return Traits::Costly;
    default: return Traits::None;
  }
}

// With the kind and the type, this settles the types of the operands.
Type operand_key(Term term) {
  switch (term.kind()) {
    case Kind::Get:
    case Kind::Apply:
    case Kind::Jump:
    case Kind::Let:
    case Kind::Unpack: return term[0].type();
    case Kind::Loop:
    case Kind::Join: return term.label().type();
    case Kind::Stage:
    case Kind::Stream: return Type::tuple(types_of(term.operands()));
    default: return {};
  }
}

std::size_t number_key(Term term) {
  if (term.is(Kind::Get) || term.is(Kind::Variable)) return term.node().number;
  return term.is(Kind::Assert) && is_library_check(term[0]) ? 1 : 0;
}

}  // namespace

std::string variable_name(Level level, std::size_t position, Type type) {
  const std::string_view stem = type.is(TypeKind::Label) ? "go" : "x";
  return position == 0 ? fmt::format("{}{}", stem, level) : fmt::format("{}{}_{}", stem, level, position);
}

bool passes_whole_tuple(Term term) {
  const bool takes_one = term.is(Kind::Call)
                             ? term.operands().size() == 1 && !term.callee().declaration->variadic
                             : term.is(Kind::Apply) && term.operands().size() == 2;
  return takes_one && is_spread(term.body().type());
}

bool takes_whole_tuple(Term term) {
  return term.is(Kind::Lambda) && term.binders().size() == 1 && is_spread(term.binders()[0].type());
}

Vocabulary::Vocabulary(Graph& terms, const CostModel& costs)
    : terms_(terms), costs_(costs), meanings_(first_free_operator), prices_(first_free_operator) {}

template <class Add>
Operator Vocabulary::intern(const Key& key, const Add& add) {
  if (const auto known = shared_.find(key); known != shared_.end()) return known->second;
  const Operator op = add();
  return shared_[key] = op;
}

Operator Vocabulary::shared(Term term, Type type) {
  return intern({term.kind(), type, operand_key(term), term.node().bits, number_key(term)}, [&] {
    Meaning meaning = meaning_of(term, type);
    const bool binds = meaning.role == Meaning::Role::Binder;
    return add(std::move(meaning), {.cost = costs_.of_node(term), .binds = binds});
  });
}

Operator Vocabulary::fixed(Term term, Type type, Depth depth) {
  Meaning meaning = meaning_of(term, type);
  meaning.is_fixed = true;
  if (meaning.role == Meaning::Role::Binder || (!term.binders().empty() && term[0].has_effect()))
    meaning.role = Meaning::Role::Node;
  return add(std::move(meaning), {costs_.of_node(term), depth, depth});
}

Operator Vocabulary::named_variable(Term variable, Depth depth) {
  const Operator op = shared(variable);
  meanings_[op].number = prices_[op].least_depth = depth;
  return op;
}

// No term is of the kinds Repeat and Meta here, so they are free to tell these keys apart.
Operator Vocabulary::variable(Type type, std::size_t position) {
  return intern({Kind::Repeat, type, {}, 0, position}, [&] {
    return add(
        {.role = Meaning::Role::Variable, .number = static_cast<std::uint32_t>(position), .type = type}, {});
  });
}

Operator Vocabulary::level(Level level) {
  return intern({Kind::Meta, {}, {}, 0, level}, [&] {
    return add({.role = Meaning::Role::Level, .number = level},
               {.least_depth = static_cast<Depth>(std::min<Level>(level, max_depth + 1))});
  });
}

Operator Vocabulary::literal(Type type, std::int64_t bits) {
  return intern({Kind::Literal, type, {}, bits, 0}, [&] { return shared(terms_.literal(type, bits)); });
}

Operator Vocabulary::tuple(Type type) {
  return intern({Kind::Tuple, type, {}, 0, 0}, [&] {
    Terms components;
    for (const Type each : type.operands()) components.push_back(terms_.dummy(each));
    return shared(terms_.tuple(components));
  });
}

Operator Vocabulary::component(Type tuple, std::size_t index) {
  return intern({Kind::Get, tuple[index], tuple, 0, index},
                [&] { return shared(terms_.get(terms_.dummy(tuple), index)); });
}

Operator Vocabulary::replacement() {
  return add({.role = Meaning::Role::Replacement, .operands = {Type()}}, {});
}

Operator Vocabulary::find_constant(Term atom) const {
  const auto known = shared_.find({atom.kind(), atom.type(), {}, atom.node().bits, 0});
  return known != shared_.end() ? known->second : no_operator;
}

Meaning Vocabulary::meaning_of(Term term, Type type) const {
  Meaning meaning{.role = Meaning::Role::Node, .traits = own_traits(term), .term = term, .type = type};
  for (const Term operand : term.operands()) {
    const bool is_tail = meaning.operands.size() >= term.strict_count() && !term.is(Kind::Lambda);
    meaning.operands.push_back(is_tail ? type : operand.type());
  }
  if (passes_whole_tuple(term)) {
    meaning.operands.pop_back();
    std::ranges::copy(term.body().type().operands(), std::back_inserter(meaning.operands));
  }
  if (term.is(Kind::Let) || term.is(Kind::Unpack)) {
    meaning.role = Meaning::Role::Sequence;
  } else if (term.is(Kind::Lambda) || term.is(Kind::Loop) || term.is(Kind::Join)) {
    meaning.role = Meaning::Role::Binder;
    const SmallVector<Type> written = types_of(term.binders());
    const Slice<Type> types = takes_whole_tuple(term) ? Slice<Type>(written[0].operands()) : written;
    meaning.binders.assign(types.begin(), types.end());
  }
  return meaning;
}

Operator Vocabulary::add(Meaning meaning, Price price) {
  traits_ |= meaning.traits;
  has_jumps_ = has_jumps_ || meaning.is(Kind::Jump);
  meanings_.push_back(std::move(meaning));
  prices_.add_operator(price);
  return static_cast<Operator>(meanings_.size() - 1);
}

Term Vocabulary::make(Operator op, Slice<Term> operands, Slice<Term> binders, Position at) const {
  const Meaning& meaning = meanings_[op];
  if (meaning.role == Meaning::Role::Sequence) {
    static const Symbol name("checked");
    return operands[0].is_atom()
               ? operands[1]
               : terms_.let(terms_.variable_for(operands[0], name), operands[0], operands[1], at);
  }
  if (!meaning.is(Kind::Loop)) return terms_.rebuild_at(meaning.term, operands, binders, at);
  return terms_.loop(binders[0], binders.subspan(1), operands.first(operands.size() - 1), operands.back(),
                     meaning.type, at);
}

}  // namespace rewrite::egraph
