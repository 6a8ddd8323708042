#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>

#include "support/slice.hpp"
#include "support/symbol.hpp"

namespace rewrite {

enum class TypeKind : std::uint8_t {
  Integer,
  Float,
  Bool,
  String,
  Felt,
  Tuple,      // the components
  Tensor,     // a Rank, the element
  Lam,        // the argument, the result
  Optional,   // the value
  LinearMap,  // from, to; opaque
  Opaque,     // named; its parameters, which are types or Ranks
  Rank,       // a number

  Never,        // of a jump: fits wherever a value is expected
  Label,        // of a loop or join point: the types of its variables
  Producer,     // the element
  Transformer,  // the element in, the element out
  Consumer,     // the element in, the result

  // Only in signatures and rules.
  Variable,  // named
  Repeat,    // `T ...`
  Sequence,  // what a repeated variable is bound to
  Tangent,
  Shape,
  Index,    // of a rank: Integer, or a tuple of them
  Unknown,  // the result of a call that resolves only once its rule or definition is instantiated
};

// An interned type: equal types are identical. Types live as long as the process.
class Type {
 public:
  struct Data {
    TypeKind kind;
    bool generic;
    bool holds_function;
    bool holds_tensor;
    int number;
    std::int64_t parts;
    Symbol name;
    std::uint64_t hash;
    std::span<const Type> operands;
  };

  Type() = default;
  // Type functions such as Tangent are applied as far as their operand is known.
  static Type make(TypeKind kind, Slice<Type> operands = {});
  static Type named(TypeKind kind, Symbol name);
  static Type opaque(Symbol name, Slice<Type> parameters = {});
  static Type of_rank(int rank);

  static Type integer();
  static Type floating();
  static Type boolean();
  static Type string();
  static Type never();
  static Type unknown();
  static Type tuple(Slice<Type> components) { return make(TypeKind::Tuple, components); }
  static Type tensor(int rank, Type element) { return make(TypeKind::Tensor, {of_rank(rank), element}); }
  static Type lam(Type argument, Type result) { return make(TypeKind::Lam, {argument, result}); }
  static Type tangent(Type type) { return make(TypeKind::Tangent, {type}); }
  // The one argument that a list of operands or parameters stands for: their tuple, unless there is one.
  static Type argument_of(Slice<Type> operands);

  TypeKind kind() const { return data_->kind; }
  bool is(TypeKind kind) const { return data_->kind == kind; }
  std::span<const Type> operands() const { return data_->operands; }
  std::size_t size() const { return data_->operands.size(); }
  Type operator[](std::size_t index) const { return data_->operands[index]; }
  Symbol name() const { return data_->name; }
  // Of a Tensor or a Rank.
  int rank() const { return is(TypeKind::Tensor) ? (*this)[0].data_->number : data_->number; }
  // Of a Tensor or an Optional.
  Type element() const { return data_->operands.back(); }

  // Whether the two are built in the same way, whatever their operands.
  bool has_head_of(Type other) const { return kind() == other.kind() && name() == other.name(); }
  Type with_operands(Slice<Type> operands) const;

  // How many types it is made of when written out, itself included, up to 2^60.
  std::int64_t parts() const { return data_->parts; }
  // Mentions a type variable or Unknown.
  bool is_generic() const { return data_->generic; }
  // Is or contains a function, a label or a stage.
  bool holds_function() const { return data_->holds_function; }
  bool holds_tensor() const { return data_->holds_tensor; }
  bool is_repeat() const { return is(TypeKind::Repeat); }
  // Whether a `T ...` is among its operands, so that their number is open.
  bool has_repeat() const { return is_generic() && std::ranges::any_of(operands(), &Type::is_repeat); }
  bool is_number_or_bool() const { return kind() <= TypeKind::Felt && !is(TypeKind::String); }
  bool is_stage() const { return kind() >= TypeKind::Producer && kind() <= TypeKind::Consumer; }

  explicit operator bool() const { return data_ != nullptr; }
  friend bool operator==(Type, Type) = default;
  friend std::size_t hash_value(Type type) { return type ? type.data_->hash : 0; }

 private:
  explicit Type(const Data* data) : data_(data) {}
  static Type intern(TypeKind kind, Slice<Type> operands, Symbol name, int number);

  const Data* data_ = nullptr;
};

// The name that a built-in type or type constructor is written with, or "".
std::string_view spelling(TypeKind kind);
// The same for any type that has operands, a declared one too.
std::string_view head_name(Type type);
// For a message: a large type is cut short.
std::string to_string(Type type);
// Whole, as text that reads back.
std::string to_source(Type type);
// For a message that shows both: "; they differ in component 7, ..." if the difference is hard to see, or "".
std::string difference(Type wanted, Type found);

// How many values a Felt has: 2^64 - 2^32 + 1.
constexpr std::uint64_t felt_modulus = 0xFFFF'FFFF'0000'0001;

}  // namespace rewrite
