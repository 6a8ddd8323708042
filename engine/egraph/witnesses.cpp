#include "egraph/witnesses.hpp"

#include <limits>

namespace rewrite::egraph {
namespace {

constexpr std::uint32_t largest_unabridged = 32;
constexpr Operator abridging = std::numeric_limits<Operator>::max();

// Constants count for next to nothing, so that they win.
double size_of(const Meaning& meaning) {
  const Term term = meaning.term;
  if (!term) return Price::forbidden;  // a replacement is not equal to its class
  if (term.is_atom()) return term.is(Kind::Variable) ? 1 : 0;
  const Primitive primitive = term.primitive();
  return term.is(Kind::Tuple) || primitive == Primitive::ToFelt || primitive == Primitive::Some ? 1e-3 : 1;
}

}  // namespace

void Witnesses::refresh() {
  sizes_.resize(std::max<std::size_t>(sizes_.size(), first_free_operator));
  while (sizes_.size() < source_.vocabulary.size()) {
    sizes_.push_back({size_of(source_.vocabulary[static_cast<Operator>(sizes_.size())])});
  }
  smallest_.emplace(source_.graph, sizes_);
  by_class_.assign(source_.graph.id_count(), no_class);
}

SmallVector<ClassId> Witnesses::operands_of(const Node& node) const {
  SmallVector<ClassId> operands;
  smallest_->for_each_operand(node, source_.vocabulary[node.op].arity(),
                              [&](ClassId operand) { operands.push_back(operand); });
  return operands;
}

Witnesses::Id Witnesses::of(ClassId id) {
  if (by_class_[id] != no_class) return by_class_[id];
  const Node& node = (*smallest_)[id].node;
  SmallVector<Id> operands;
  for (const ClassId operand : operands_of(node)) operands.push_back(of(operand));
  return by_class_[id] = make(id, node.op, operands);
}

Witnesses::Id Witnesses::make(ClassId owner, Operator op, Slice<Id> operands) {
  return intern(owner, op, operands, [&] {
    const Term model = source_.vocabulary[op].term;
    Terms parts;
    for (const Id operand : operands) parts.push_back(interned_[operand]);
    return terms_.rebuild_at(model, parts, model.binders(), source_.place_of(owner).position);
  });
}

Witnesses::Id Witnesses::abridged(ClassId id) {
  const Id whole = of(id);
  const Term term = interned_[whole];
  if (term.size() <= largest_unabridged || term.type().holds_function()) return whole;
  if (term.size() <= largest_walked_term && is_constant(term)) return whole;
  return intern(id, abridging, {whole}, [&] {
    static const Symbol name("$class");
    static const Declaration opaque{
        .kind = Declaration::Kind::External, .origin = Origin::Library, .name = name};
    Function& callee = source_.abridgements.emplace_back(Function{.declaration = &opaque,
                                                                  .name = name,
                                                                  .argument = term.type(),
                                                                  .result = term.type(),
                                                                  .traits = term.traits()});
    return terms_.call(callee, {terms_.variable(name, term.type())}, term.position());
  });
}

template <class Make>
Witnesses::Id Witnesses::intern(ClassId owner, Operator op, Slice<Id> operands, const Make& make) {
  const Id id = shapes_.add(op, operands);
  if (id >= interned_.size()) {
    interned_.resize(id + 1);
    interned_[id] = make();
    source_.remember(interned_[id], owner);
  }
  return id;
}

}  // namespace rewrite::egraph
