#include "types/type.hpp"

#include <algorithm>
#include <mutex>

#include "support/arena.hpp"
#include "support/containers.hpp"
#include "support/hash.hpp"
#include "support/text.hpp"

namespace rewrite {
namespace {

constexpr std::int64_t most_parts = std::int64_t{1} << 60U;
constexpr std::size_t longest_in_message = 200;  // characters, and then the brackets are closed
constexpr std::int64_t most_parts_at_a_glance = 12;

struct ByContents {
  std::size_t operator()(const Type::Data* data) const { return data->hash; }
  bool operator()(const Type::Data* a, const Type::Data* b) const {
    return a->kind == b->kind && a->number == b->number && a->name == b->name &&
           std::ranges::equal(a->operands, b->operands);
  }
};

struct Interner {
  std::mutex mutex;
  Arena arena;
  boost::unordered_flat_set<const Type::Data*, ByContents, ByContents> types;
  // What each type function has given. A type may hold another very many times over.
  boost::unordered_flat_map<std::pair<TypeKind, Type>, Type> reductions;
};

Interner& interner() {
  static Interner one;
  return one;
}

// Applies a type function to each part of a tuple, a tensor or a `T ...`.
Type map_over(TypeKind function, Type type) {
  if (type.is(TypeKind::Tensor))
    return Type::make(TypeKind::Tensor, {type[0], Type::make(function, {type[1]})});
  SmallVector<Type> parts;
  for (const Type part : type.operands()) parts.push_back(Type::make(function, {part}));
  return Type::make(type.kind(), parts);
}

// Each of these gives null while too little is known of the operand.
Type tangent_of(Type type) {
  if (type.is(TypeKind::Float)) return type;
  if (type.is(TypeKind::Tuple) || type.is(TypeKind::Tensor) || type.is(TypeKind::Repeat)) {
    return map_over(TypeKind::Tangent, type);
  }
  return type.is_generic() && !type.is(TypeKind::Opaque) ? Type() : Type::tuple({});
}

Type shape_of(Type type) {
  if (type.is_generic() && !type.is(TypeKind::Opaque)) return {};
  if (!type.holds_tensor() || type.is(TypeKind::Optional)) return Type::tuple({});
  if (type.is(TypeKind::Tensor) && !type.element().holds_tensor())
    return Type::make(TypeKind::Index, {type[0]});
  return map_over(TypeKind::Shape, type);
}

Type index_of(Type rank) {
  if (!rank.is(TypeKind::Rank)) return {};
  return Type::argument_of(SmallVector<Type>(static_cast<std::size_t>(rank.rank()), Type::integer()));
}

Type reduce(TypeKind function, Type operand) {
  auto& [mutex, arena, types, reductions] = interner();
  std::unique_lock lock(mutex);
  if (const auto known = reductions.find({function, operand}); known != reductions.end())
    return known->second;
  lock.unlock();
  const Type result = function == TypeKind::Tangent ? tangent_of(operand)
                      : function == TypeKind::Shape ? shape_of(operand)
                                                    : index_of(operand);
  lock.lock();
  return reductions[{function, operand}] = result;
}

void write(Type type, std::size_t longest, std::string& text) {
  switch (type.kind()) {
    case TypeKind::Variable: text += type.name().text(); return;
    case TypeKind::Rank: text += std::to_string(type.rank()); return;
    case TypeKind::Unknown: text += '?'; return;
    case TypeKind::Repeat:
      write(type[0], longest, text);
      text += " ...";
      return;
    default: break;
  }
  if (type.size() == 0 && !type.is(TypeKind::Tuple) && !type.is(TypeKind::Label)) {
    text += head_name(type);
    return;
  }
  const bool is_vector = type.is(TypeKind::Tensor) && type[0] == Type::of_rank(1);
  text += '(';
  text += is_vector ? "Vec" : head_name(type);
  for (const Type operand : type.operands().subspan(is_vector ? 1 : 0)) {
    if (text.size() > longest) {
      text += " ...";
      break;
    }
    text += ' ';
    write(operand, longest, text);
  }
  text += ')';
}

}  // namespace

Type Type::intern(TypeKind kind, Slice<Type> operands, Symbol name, int number) {
  Data data{
      .kind = kind,
      .generic = kind == TypeKind::Variable || kind == TypeKind::Unknown || kind == TypeKind::Repeat,
      .holds_function = kind == TypeKind::Lam || (kind >= TypeKind::Label && kind <= TypeKind::Consumer),
      .holds_tensor = kind == TypeKind::Tensor,
      .number = number,
      .parts = kind == TypeKind::Rank ? 0 : 1,
      .name = name,
      .hash = mix(mix(static_cast<std::uint64_t>(kind) + 1, hash_value(name)), static_cast<unsigned>(number)),
      .operands = operands};
  const bool holds_operands = kind != TypeKind::LinearMap && kind != TypeKind::Opaque && !data.holds_function;
  for (const Type operand : operands) {
    data.hash = mix(data.hash, hash_value(operand));
    data.parts = std::min(data.parts + operand.parts(), most_parts);
    data.generic |= operand.is_generic();
    data.holds_function |= holds_operands && operand.holds_function();
    data.holds_tensor |= holds_operands && operand.holds_tensor();
  }

  auto& [mutex, arena, types, reductions] = interner();
  const std::scoped_lock lock(mutex);
  if (const auto known = types.find(&data); known != types.end()) return Type(*known);
  data.operands = arena.copy(operands);
  return Type(*types.insert(arena.make(data)).first);
}

Type Type::make(TypeKind kind, Slice<Type> operands) {
  const bool is_function = kind == TypeKind::Tangent || kind == TypeKind::Shape || kind == TypeKind::Index;
  const Type reduced = is_function ? reduce(kind, operands[0]) : Type();
  return reduced ? reduced : intern(kind, operands, {}, 0);
}

Type Type::named(TypeKind kind, Symbol name) { return intern(kind, {}, name, 0); }
Type Type::opaque(Symbol name, Slice<Type> parameters) {
  return intern(TypeKind::Opaque, parameters, name, 0);
}
Type Type::of_rank(int rank) { return intern(TypeKind::Rank, {}, {}, rank); }

Type Type::with_operands(Slice<Type> operands) const {
  return is(TypeKind::Opaque) ? opaque(name(), operands) : make(kind(), operands);
}

namespace {
template <TypeKind Which>
Type simple() {
  static const Type type = Type::make(Which);
  return type;
}
}  // namespace

Type Type::integer() { return simple<TypeKind::Integer>(); }
Type Type::floating() { return simple<TypeKind::Float>(); }
Type Type::boolean() { return simple<TypeKind::Bool>(); }
Type Type::string() { return simple<TypeKind::String>(); }
Type Type::never() { return simple<TypeKind::Never>(); }
Type Type::unknown() { return simple<TypeKind::Unknown>(); }

Type Type::argument_of(Slice<Type> operands) {
  return operands.size() == 1 && !operands[0].is(TypeKind::Repeat) ? operands[0] : tuple(operands);
}

std::string_view spelling(TypeKind kind) {
  switch (kind) {
    case TypeKind::Integer: return "Integer";
    case TypeKind::Float: return "Float";
    case TypeKind::Bool: return "Bool";
    case TypeKind::String: return "String";
    case TypeKind::Felt: return "Felt";
    case TypeKind::Tuple: return "Tuple";
    case TypeKind::Tensor: return "Tensor";
    case TypeKind::Lam: return "Lam";
    case TypeKind::Optional: return "Optional";
    case TypeKind::LinearMap: return "LM";
    case TypeKind::Never: return "Never";
    case TypeKind::Label: return "Label";
    case TypeKind::Producer: return "Producer";
    case TypeKind::Transformer: return "Transformer";
    case TypeKind::Consumer: return "Consumer";
    case TypeKind::Tangent: return "Tangent";
    case TypeKind::Shape: return "Shape";
    case TypeKind::Index: return "Index";
    default: return "";
  }
}

std::string_view head_name(Type type) {
  return type.is(TypeKind::Opaque) ? type.name().text() : spelling(type.kind());
}

std::string to_string(Type type) {
  std::string text;
  write(type, longest_in_message, text);
  return text;
}

std::string to_source(Type type) {
  std::string text;
  write(type, SIZE_MAX, text);
  return text;
}

std::string difference(Type wanted, Type found) {
  if (std::max(wanted.parts(), found.parts()) <= most_parts_at_a_glance) return "";
  std::string path;
  while (wanted != found && wanted.has_head_of(found) && wanted.size() == found.size() && wanted.size() > 0) {
    const auto [one, other] = std::ranges::mismatch(wanted.operands(), found.operands());
    if (one->is(TypeKind::Rank)) break;
    if (wanted.is(TypeKind::Tuple) && path.size() < longest_in_message)
      path += (path.empty() ? "" : ".") + std::to_string(one - wanted.operands().begin() + 1);
    wanted = *one;
    found = *other;
  }
  const std::string place = path.empty() ? "; it" : "; at component " + path + " it";
  if (wanted.is(TypeKind::Tuple) && found.is(TypeKind::Tuple))
    return place + " has " + counted(found.size(), "component") + ", not " + std::to_string(wanted.size());
  return path.empty() ? "" : place + " has " + to_string(found) + ", not " + to_string(wanted);
}

}  // namespace rewrite
