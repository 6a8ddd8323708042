#include <algorithm>
#include <bit>

#include "embed/node.hpp"
#include "support/assign.hpp"
#include "support/containers.hpp"

namespace rewrite::inline v1 {
namespace {

// A term of up to this many nodes can be walked by recursion, and as a tree.
constexpr std::uint64_t small_size = 128;
constexpr std::uint64_t largest_size = std::uint64_t{1} << 60U;

std::shared_ptr<const Expr::Node> measured(Expr::Node&& node) {
  node.size = 1 + node.binders.size();
  for (const Expr& operand : node.operands)
    node.size = std::min(node.size + operand.node().size, largest_size);
  return std::make_shared<const Expr::Node>(std::move(node));
}

ExprType written_form(Type type) {
  if (type.is(TypeKind::Rank)) return {std::to_string(type.rank())};
  const bool is_vector = type.is(TypeKind::Tensor) && type.rank() == 1;
  ExprType written{std::string(is_vector ? "Vec" : head_name(type))};
  for (const Type operand : type.operands().subspan(is_vector ? 1 : 0))
    written.operands.push_back(written_form(operand));
  return written;
}

bool have_same_head(const Expr& one, const Expr& other) {
  return one.kind() == other.kind() && one.node().bits == other.node().bits && one.name() == other.name() &&
         one.operands().size() == other.operands().size() &&
         std::ranges::equal(one.binders(), other.binders(), {}, &Expr::name, &Expr::name) &&
         (one.kind() != Expr::Kind::Dummy || one.type() == other.type());
}

}  // namespace

Expr::Node::Parts::~Parts() {
  if (std::ranges::all_of(*this, [](const Expr& part) { return part.node().size <= small_size; })) return;
  using Waiting = std::vector<std::vector<Expr>>;
  thread_local Waiting* waiting = nullptr;
  if (waiting != nullptr) {
    swap(waiting->emplace_back());
    return;
  }
  Waiting rest;
  const Assign outermost(waiting, &rest);
  for (clear(); !rest.empty(); clear()) {
    swap(rest.back());
    rest.pop_back();
  }
}

Expr::Expr(Node&& node) : node_(measured(std::move(node))) {}

Expr Expr::integer(std::int64_t value) { return Expr({.kind = Kind::Integer, .bits = value}); }
Expr Expr::floating(double value) {
  return Expr({.kind = Kind::Float, .bits = std::bit_cast<std::int64_t>(value)});
}
Expr Expr::boolean(bool value) { return Expr({.kind = Kind::Bool, .bits = value ? 1 : 0}); }
Expr Expr::string(std::string text) { return Expr({.kind = Kind::String, .name = std::move(text)}); }
Expr Expr::variable(std::string name, ExprType type) {
  return Expr({.kind = Kind::Variable, .name = std::move(name), .written = std::move(type)});
}
Expr Expr::dummy(ExprType type) { return Expr({.kind = Kind::Dummy, .written = std::move(type)}); }
Expr Expr::tuple(std::vector<Expr> components) {
  return Expr({.kind = Kind::Tuple, .operands = std::move(components)});
}
Expr Expr::get(const Expr& tuple, std::size_t component) {
  return Expr({.kind = Kind::Get, .bits = static_cast<std::int64_t>(component), .operands = {tuple}});
}
Expr Expr::call(std::string function, std::vector<Expr> arguments) {
  return Expr({.kind = Kind::Call, .name = std::move(function), .operands = std::move(arguments)});
}
Expr Expr::apply(const Expr& function, std::vector<Expr> arguments) {
  arguments.insert(arguments.begin(), function);
  return Expr({.kind = Kind::Apply, .operands = std::move(arguments)});
}
Expr Expr::lambda(std::vector<Expr> parameters, const Expr& body) {
  return Expr({.kind = Kind::Lambda, .operands = {body}, .binders = std::move(parameters)});
}
Expr Expr::let(const Expr& variable, const Expr& value, const Expr& body) {
  return Expr({.kind = Kind::Let, .operands = {value, body}, .binders = {variable}});
}
Expr Expr::unpack(std::vector<Expr> variables, const Expr& tuple, const Expr& body) {
  return Expr({.kind = Kind::Unpack, .operands = {tuple, body}, .binders = std::move(variables)});
}
Expr Expr::branch(const Expr& condition, const Expr& then, const Expr& otherwise) {
  return Expr({.kind = Kind::If, .operands = {condition, then, otherwise}});
}
Expr Expr::assertion(const Expr& condition, const Expr& body) {
  return Expr({.kind = Kind::Assert, .operands = {condition, body}});
}
Expr Expr::loop(std::string label, std::vector<Expr> variables, std::vector<Expr> initial, const Expr& body) {
  initial.push_back(body);
  return Expr({.kind = Kind::Loop,
               .name = std::move(label),
               .operands = std::move(initial),
               .binders = std::move(variables)});
}
Expr Expr::jump(std::string label, std::vector<Expr> operands) {
  return Expr({.kind = Kind::Jump, .name = std::move(label), .operands = std::move(operands)});
}

Expr Expr::at(Place place) const {
  Node placed = *node_;
  placed.place = std::make_shared<const Place>(std::move(place));
  return Expr(std::move(placed));
}

Expr::Kind Expr::kind() const { return node_->kind; }
const std::string& Expr::name() const { return node_->name; }
const std::vector<Expr>& Expr::operands() const { return node_->operands; }
const std::vector<Expr>& Expr::binders() const { return node_->binders; }
ExprType Expr::type() const { return node_->type ? written_form(node_->type) : node_->written; }
const Place* Expr::place() const { return node_->place.get(); }

std::optional<std::int64_t> Expr::as_integer() const {
  return kind() == Kind::Integer ? std::optional(node_->bits) : std::nullopt;
}
std::optional<double> Expr::as_float() const {
  return kind() == Kind::Float ? std::optional(std::bit_cast<double>(node_->bits)) : std::nullopt;
}
std::optional<bool> Expr::as_bool() const {
  return kind() == Kind::Bool ? std::optional(node_->bits != 0) : std::nullopt;
}
std::optional<std::size_t> Expr::component() const {
  return kind() == Kind::Get ? std::optional(static_cast<std::size_t>(node_->bits)) : std::nullopt;
}

bool operator==(const Expr& one, const Expr& other) {
  std::vector<std::pair<const Expr*, const Expr*>> open{{&one, &other}};
  Set<std::pair<const Expr::Node*, const Expr::Node*>> seen;
  while (!open.empty()) {
    const auto [a, b] = open.back();
    open.pop_back();
    if (&a->node() == &b->node()) continue;
    if (a->node().size > small_size && !seen.insert({&a->node(), &b->node()}).second) continue;
    if (!have_same_head(*a, *b)) return false;
    for (std::size_t i = 0; i < a->operands().size(); ++i)
      open.emplace_back(&a->operands()[i], &b->operands()[i]);
  }
  return true;
}

}  // namespace rewrite::inline v1
