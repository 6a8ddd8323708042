#include "pipeline/constraints.hpp"

#include <algorithm>
#include <deque>

#include "support/error.hpp"
#include "support/stack.hpp"
#include "support/text.hpp"

namespace rewrite {
namespace {

constexpr std::int64_t highest_degree = std::int64_t{1} << 60U;
constexpr std::int64_t most_constraints = std::int64_t{1}
                                          << 24U;  // shared vectors can hold far more than the text
constexpr std::size_t most_degree_errors = 20;

// What a flat term gives: a number, or a tuple or vector of such values.
struct Polynomials {
  ConstraintSystem::Constraint number;
  bool is_felt = false;
  std::vector<const Polynomials*> parts;
  std::int64_t size = 1;  // with its parts, up to just over `most_constraints`
};

class Measurer {
 public:
  explicit Measurer(const Function& function) : system_{&function} {}

  std::optional<ConstraintSystem> measure() {
    const Term lambda = system_.function->body;
    for (const Term parameter : lambda.binders()) values_[parameter] = of_type(parameter.type(), 1, {});
    const Polynomials* result = of_term(lambda.body());
    if (result == nullptr || result->size > most_constraints) return std::nullopt;
    list(*result);
    return std::move(system_);
  }

 private:
  // Each of these gives null for what is not flat.
  const Polynomials* of_term(Term term) {
    check_stack();
    switch (term.kind()) {
      case Kind::Literal:
      case Kind::Dummy: return of_type(term.type(), 0, term.position());
      case Kind::Variable: return values_[term];
      case Kind::Let:
      case Kind::Unpack: return bind(term) ? of_term(term.body()) : nullptr;
      case Kind::Get: {
        const Polynomials* tuple = of_term(term[0]);
        return tuple != nullptr ? tuple->parts[term.component()] : nullptr;
      }
      case Kind::Tuple:
      case Kind::Call: return of_operation(term);
      default: return nullptr;
    }
  }

  bool bind(Term let) {
    const Polynomials* value = of_term(let[0]);
    for (std::size_t i = 0; value != nullptr && i < let.binders().size(); ++i)
      values_[let.binders()[i]] = let.is(Kind::Let) ? value : value->parts[i];
    return value != nullptr;
  }

  // A parameter, or a constant. Only a constant's vector has a known size: it is a dummy, and so empty.
  const Polynomials* of_type(Type type, std::int64_t degree, Position position) {
    if (type.is(TypeKind::Tensor)) return degree == 0 && type.rank() > 0 ? aggregate({}) : nullptr;
    if (!type.is(TypeKind::Tuple)) return number(type, degree, position);
    std::vector<const Polynomials*> parts;
    for (const Type part : type.operands()) parts.push_back(of_type(part, degree, position));
    return aggregate(std::move(parts));
  }

  const Polynomials* of_operation(Term term) {
    using enum Primitive;
    std::vector<const Polynomials*> operands;
    for (const Term operand : term.operands()) operands.push_back(of_term(operand));
    const Primitive primitive = term.primitive();
    if (term.is(Kind::Tuple) || primitive == VecInit) return aggregate(std::move(operands));
    const bool is_arithmetic = (primitive >= Add && primitive <= Neg) || primitive == ToFelt;
    if (!is_arithmetic || std::ranges::count(operands, nullptr) > 0) return nullptr;
    if (!operands[0]->parts.empty()) operands = operands[0]->parts;  // they were passed as one tuple
    const std::int64_t left = operands.front()->number.degree;
    const std::int64_t right = operands.back()->number.degree;
    if (primitive != Mul) return number(term.type(), std::max(left, right), term.position());
    if (term.type().is(TypeKind::Felt)) {
      ++system_.multiplications;
      system_.by_constants += left == 0 || right == 0 ? 1 : 0;
    }
    return number(term.type(), std::min(left + right, highest_degree), term.position());
  }

  const Polynomials* number(Type type, std::int64_t degree, Position position) {
    if (!position) position = system_.function->declaration->position;
    return &store_.emplace_back(Polynomials{{degree, position}, type.is(TypeKind::Felt)});
  }

  const Polynomials* aggregate(std::vector<const Polynomials*> parts) {
    std::int64_t size = 1;
    for (const Polynomials* part : parts) {
      if (part == nullptr) return nullptr;
      size = std::min(size + part->size, most_constraints + 1);
    }
    return &store_.emplace_back(Polynomials{.parts = std::move(parts), .size = size});
  }

  void list(const Polynomials& value) {
    if (value.is_felt) system_.constraints.push_back(value.number);
    for (const Polynomials* part : value.parts) list(*part);
  }

  ConstraintSystem system_;
  std::deque<Polynomials> store_;
  Map<Term, const Polynomials*> values_;
};

}  // namespace

std::int64_t ConstraintSystem::degree() const {
  return constraints.empty() ? 0 : std::ranges::max(constraints, {}, &Constraint::degree).degree;
}

bool holds_felt(Type type) {
  if (type.is(TypeKind::Opaque)) return false;
  return type.is(TypeKind::Felt) || std::ranges::any_of(type.operands(), holds_felt);
}

std::optional<ConstraintSystem> measure_constraints(const Function& function) {
  return holds_felt(function.result) ? Measurer(function).measure() : std::nullopt;
}

void require_degree(Slice<ConstraintSystem> systems, std::int64_t most) {
  std::vector<Problem> problems;
  for (const ConstraintSystem& system : systems) {
    for (std::size_t i = 0; i < system.constraints.size() && problems.size() < most_degree_errors; ++i) {
      const auto [degree, position] = system.constraints[i];
      if (degree <= most) continue;
      problems.push_back({position, fmt::format("constraint {} of `{}` has degree {}, above the limit of {}; "
                                                "--max-degree raises the limit",
                                                i, system.function->name.text(), degree, most)});
    }
  }
  if (!problems.empty()) throw Error(std::move(problems));
}

std::string to_string(const ConstraintSystem& system) {
  std::string text = fmt::format("{}: {}, degree {}, {} ({} by a constant)\n", system.function->name.text(),
                                 counted(system.constraints.size(), "constraint"), system.degree(),
                                 counted(static_cast<std::size_t>(system.multiplications), "multiplication"),
                                 system.by_constants);
  for (std::size_t i = 0; i < system.constraints.size(); ++i)
    text += fmt::format("  constraint {}: degree {}\n", i, system.constraints[i].degree);
  return text;
}

}  // namespace rewrite
