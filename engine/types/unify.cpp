#include "types/unify.hpp"

#include <algorithm>

namespace rewrite {
namespace {

bool is_computed(Type type) { return type.is(TypeKind::Tangent) || type.is(TypeKind::Shape); }

void collect_variables(Type type, SmallVector<Symbol>& found) {
  if (!type.is_generic()) return;
  if (type.is(TypeKind::Variable) && std::ranges::find(found, type.name()) == found.end()) {
    found.push_back(type.name());
  }
  for (const Type operand : type.operands()) collect_variables(operand, found);
}

void expand(Type repeat, const TypeBindings& bindings, SmallVector<Type>& into) {
  for (const Symbol variable : variables_of(repeat)) {
    const Type sequence = bindings.find(variable);
    if (!sequence || !sequence.is(TypeKind::Sequence)) continue;
    for (std::size_t i = 0; i < sequence.size(); ++i) {
      const Type element = substitute(repeat[0], at_element(bindings, i));
      into.push_back(sequence[i].is_repeat() ? Type::make(TypeKind::Repeat, {element}) : element);
    }
    return;
  }
  into.push_back(Type::make(TypeKind::Repeat, {substitute(repeat[0], bindings)}));
}

class TypeMatcher {
 public:
  explicit TypeMatcher(TypeBindings& bindings) : bindings_(bindings) {}

  bool matches(Type pattern, Type type) {
    return one(pattern, type) && std::ranges::all_of(computed_, [&](const auto& pair) {
             const Type wanted = substitute(pair.first, bindings_);
             return wanted == pair.second || (wanted.is_generic() && !pair.second.is_generic());
           });
  }

 private:
  bool one(Type pattern, Type type) {
    if (pattern == type && !pattern.is_generic()) return true;
    if (pattern.is(TypeKind::Unknown)) return true;
    if (pattern.is(TypeKind::Variable)) return bind(pattern.name(), type);
    if (is_computed(pattern)) {
      computed_.emplace_back(pattern, type);  // checked once the variables are known
      return true;
    }
    if (pattern.is(TypeKind::Index) && !type.is(TypeKind::Index)) {
      const Type rank = Type::of_rank(type.is(TypeKind::Tuple) ? static_cast<int>(type.size()) : 1);
      return Type::make(TypeKind::Index, {rank}) == type && one(pattern[0], rank);
    }
    if (!pattern.has_head_of(type) || pattern.size() == 0) return false;
    if (pattern.is(TypeKind::Lam) && type[1].is(TypeKind::Never)) return one(pattern[0], type[0]);
    return all(pattern.operands(), type.operands());
  }

  bool bind(Symbol variable, Type type) {
    if (const Type bound = bindings_.find(variable)) return bound == type;
    bindings_.bind(variable, type);
    return true;
  }

  bool all(std::span<const Type> patterns, std::span<const Type> types) {
    for (; !patterns.empty() && !patterns[0].is_repeat(); patterns = patterns.subspan(1)) {
      if (types.empty() || types[0].is_repeat() || !one(patterns[0], types[0])) return false;
      types = types.subspan(1);
    }
    if (patterns.empty()) return types.empty();

    const std::span<const Type> rest = patterns.subspan(1);
    const auto fixed = static_cast<std::size_t>(std::ranges::count(rest, false, &Type::is_repeat));
    if (types.size() < fixed) return false;
    const std::size_t spare = types.size() - fixed;
    const auto takes = [&](std::size_t count) {
      return count <= spare && repeated(patterns[0][0], types.first(count)) &&
             all(rest, types.subspan(count));
    };
    if (fixed == rest.size()) return takes(spare);
    for (const Symbol variable : variables_of(patterns[0])) {
      if (const Type bound = bindings_.find(variable); bound && bound.is(TypeKind::Sequence))
        return takes(bound.size());
    }
    // Nothing says where this sequence ends and the next begins. An even division goes first.
    const TypeBindings before = bindings_;
    const std::size_t computed = computed_.size();
    const std::size_t even = spare / (patterns.size() - fixed);
    for (std::size_t i = 0; i <= spare; ++i) {
      if (takes((even + i) % (spare + 1))) return true;
      bindings_ = before;
      computed_.resize(computed);
    }
    return false;
  }

  // A variable under `...` stands for a sequence, unless it already stands for one type.
  bool repeated(Type pattern, std::span<const Type> types) {
    if (pattern.is(TypeKind::Variable) && !bindings_.find(pattern.name()))
      return bind(pattern.name(), Type::make(TypeKind::Sequence, types));
    SmallVector<TypeBindings, 2> each;
    for (const Type type : types) {
      each.push_back(at_element(bindings_, each.size()));
      if (!match(pattern, type.is_repeat() ? type[0] : type, each.back())) return false;
    }
    return std::ranges::all_of(variables_of(pattern), [&](Symbol variable) {
      const Type bound = bindings_.find(variable);
      if (bound && !bound.is(TypeKind::Sequence)) return true;
      SmallVector<Type> elements;
      for (std::size_t i = 0; i < types.size(); ++i) {
        const Type element = each[i].find(variable);
        if (!element) return true;
        elements.push_back(types[i].is_repeat() ? Type::make(TypeKind::Repeat, {element}) : element);
      }
      return bind(variable, Type::make(TypeKind::Sequence, elements));
    });
  }

  TypeBindings& bindings_;
  SmallVector<std::pair<Type, Type>, 2> computed_;
};

class Comparison {
 public:
  // With `variables_vary` false, a type variable is a constant.
  explicit Comparison(bool variables_vary) : variables_vary_(variables_vary) {}

  bool compatible(Type first, Type second) {
    if (first == second || is_open(first) || is_open(second)) return true;
    // A lone `T ...` in a list of operands is a tuple or not according to its length.
    if (first.has_repeat() || second.has_repeat()) return true;
    if (!first.has_head_of(second) || first.size() == 0) return false;
    // A pair that was not compatible has ended the comparison.
    if (first.parts() > most_parts_compared_again && !seen_.emplace(first, second).second) return true;
    return std::ranges::equal(first.operands(), second.operands(),
                              [&](Type a, Type b) { return compatible(a, b); });
  }

 private:
  static constexpr std::int64_t most_parts_compared_again = 32;

  bool is_open(Type type) const {
    if (type.is(TypeKind::Unknown) || type.is(TypeKind::Never) || is_computed(type)) return true;
    return variables_vary_ && (type.is(TypeKind::Variable) || type.is(TypeKind::Index));
  }

  bool variables_vary_;
  Set<std::pair<Type, Type>> seen_;
};

}  // namespace

Type TypeBindings::find(Symbol variable) const {
  for (const auto& [name, type] : entries_) {
    if (name == variable) return type;
  }
  return {};
}

TypeBindings at_element(const TypeBindings& bindings, std::size_t index) {
  TypeBindings result;
  for (const auto& [variable, type] : bindings) {
    if (!type.is(TypeKind::Sequence)) {
      result.bind(variable, type);
    } else if (index < type.size()) {
      result.bind(variable, type[index].is_repeat() ? type[index][0] : type[index]);
    }
  }
  return result;
}

Type substitute(Type type, const TypeBindings& bindings) {
  if (!type.is_generic() || type.is(TypeKind::Unknown)) return type;
  if (type.is(TypeKind::Variable)) {
    const Type bound = bindings.find(type.name());
    return bound && !bound.is(TypeKind::Sequence) ? bound : type;
  }
  SmallVector<Type> operands;
  for (const Type operand : type.operands()) {
    if (operand.is_repeat()) {
      expand(operand, bindings, operands);
    } else {
      operands.push_back(substitute(operand, bindings));
    }
  }
  return type.with_operands(operands);
}

bool match(Type pattern, Type type, TypeBindings& bindings) {
  return (pattern == type && !pattern.is_generic()) || TypeMatcher(bindings).matches(pattern, type);
}

bool satisfies(const TypeBindings& bindings, Slice<TypeConstraint> constraints) {
  return std::ranges::all_of(constraints, [&](const TypeConstraint& constraint) {
    const Type bound = bindings.find(constraint.variable);
    const auto is_member = [&](Type type) {
      return std::ranges::find(constraint.members, type) != constraint.members.end();
    };
    if (!bound || constraint.members.empty()) return true;
    return bound.is(TypeKind::Sequence) ? std::ranges::all_of(bound.operands(), is_member) : is_member(bound);
  });
}

bool may_unify(Type first, Type second) { return Comparison(true).compatible(first, second); }

bool fits(Type actual, Type expected) {
  if (actual == expected || actual.is(TypeKind::Never)) return true;
  return (actual.is_generic() || expected.is_generic()) && Comparison(false).compatible(actual, expected);
}

SmallVector<Symbol> variables_of(Type type) {
  SmallVector<Symbol> found;
  collect_variables(type, found);
  return found;
}

SmallVector<Type> operand_types(Type argument) {
  if (!argument.is(TypeKind::Tuple) || argument.size() == 1) return {argument};
  return {argument.operands().begin(), argument.operands().end()};
}

}  // namespace rewrite
