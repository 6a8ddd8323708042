#include "testing/derivative_checker.hpp"

#include <cmath>
#include <numeric>
#include <random>

#include "counterexample/behaviour.hpp"
#include "counterexample/catalogue.hpp"
#include "front/derivations.hpp"
#include "support/text.hpp"
#include "syntax/render.hpp"

namespace rewrite {
namespace {

constexpr std::int64_t steps_per_call = 1'000'000;

// Ordinary numbers and sizes that mostly agree, since a derivative is about where its function is smooth.
class PointMaker {
 public:
  PointMaker(std::mt19937_64& random, bool single_precision)
      : random_(random), single_precision_(single_precision), size_(1 + below(4)) {}

  Value point(Type type) {
    switch (type.kind()) {
      case TypeKind::Float: return number();
      case TypeKind::Integer: return Value::of_integer(below(4) == 0 ? below(9) - 3 : below(size_));
      case TypeKind::Bool: return Value::of_bool(below(2) == 0);
      case TypeKind::Optional: return below(4) == 0 ? Value::missing() : Value::some(point(type.element()));
      case TypeKind::Tuple: return filled(Value::dummy(type), [&](std::size_t i) { return point(type[i]); });
      case TypeKind::Tensor: {
        SmallVector<std::int64_t> extents;
        while (std::ssize(extents) < type.rank()) extents.push_back(below(6) == 0 ? below(5) : size_);
        return Value::tensor(extents, [&] { return point(type.element()); });
      }
      default: return Value::dummy(type);
    }
  }

  // A tangent that is laid out like the value.
  Value change(const Value& value) {
    if (value.is(Value::Tag::Float)) return number();
    if (!value.is(Value::Tag::Tuple) && !value.is(Value::Tag::Tensor)) return {};
    return filled(value, [&](std::size_t i) { return change(value[i]); });
  }

  Value moved(const Value& value, double distance, const Value& direction) const {
    if (direction.is(Value::Tag::Float)) return rounded(value.floating() + distance * direction.floating());
    if (direction.size() == 0) return value;
    return filled(value, [&](std::size_t i) { return moved(value[i], distance, direction[i]); });
  }

 private:
  // A tuple or a tensor of the same size as `whole`.
  template <class Item>
  static Value filled(Value whole, const Item& item) {
    std::size_t next = 0;
    if (whole.is(Value::Tag::Tensor)) return Value::tensor(whole.extents(), [&] { return item(next++); });
    for (Value& component : whole.mutable_components()) component = item(next++);
    return whole;
  }

  std::int64_t below(std::int64_t bound) {
    return static_cast<std::int64_t>(random_() % static_cast<std::uint64_t>(bound));
  }
  Value rounded(double number) const {
    return Value::of_float(single_precision_ ? static_cast<float>(number) : number);
  }
  // Two in three are positive, for the sake of roots and logarithms.
  Value number() { return rounded(static_cast<double>(below(30'000) - 10'000) / 10'000); }

  std::mt19937_64& random_;
  bool single_precision_;
  std::int64_t size_;
};

// An inner product, with the size of its terms, against which its rounding is judged.
struct Product {
  double value = 0;
  double scale = 0;
  bool fits = true;  // the first operand has all that the second has
};

void add_products(const Value& value, const Value& tangent, Product& total) {
  if (tangent.is(Value::Tag::Float)) {
    total.value += value.floating() * tangent.floating();
    total.scale += std::abs(value.floating() * tangent.floating());
  } else if (value.size() < tangent.size()) {
    total.fits = false;
  } else {
    for (std::size_t i = 0; i < tangent.size(); ++i) add_products(value[i], tangent[i], total);
  }
}

Product product(const Value& value, const Value& tangent) {
  Product total;
  add_products(value, tangent, total);
  return total;
}

bool has_sizes_of(const Value& value, const Value& model) {
  if (model.is(Value::Tag::Tensor) && !std::ranges::equal(value.extents(), model.extents())) return false;
  return std::ranges::equal(value.items(), model.items(), has_sizes_of);
}

// Each direction gives one number: how fast dy . f(x) changes as x moves along dx.
class SlopeComparer {
 public:
  SlopeComparer(Program& program, std::uint64_t seed)
      : program_(program), testbed_(program, steps_per_call, true), random_(seed) {}

  // Says what is wrong, or gives "". `other` may be null.
  std::string compare(Function& function, Function& derivative, Function* other) {
    function_ = &function;
    PointMaker maker(random_, program_.single_precision);
    x_ = maker.point(function.argument);
    dx_ = maker.change(x_);
    const Behaviour y = run(function, {x_});
    if (y.end != Behaviour::End::Value &&
        (y.end != Behaviour::End::NoMeaning || function.result.holds_tensor()))
      return "";
    dy_ = maker.change(y.end == Behaviour::End::Value ? y.value : Value::dummy(function.result));
    const std::optional<Product> measured = y.end == Behaviour::End::Value ? difference(maker) : std::nullopt;
    if (!measured && y.end == Behaviour::End::Value) return "";

    std::string fault;
    const std::optional<Product> own = slope(derivative, fault);
    if (!own) return fault;
    if (measured) {
      ++against_differences;
      if (!agree(*own, *measured))
        return fmt::format("  it gives a slope of {:g}, and finite differences {:g}\n", own->value,
                           measured->value);
    }
    // Where there are differences, they say which of the two is wrong.
    const std::optional<Product> opposite = other != nullptr ? slope(*other, fault) : std::nullopt;
    if (!opposite || (measured && !agree(*opposite, *measured)) ||
        (!measured && !std::isfinite(own->value + opposite->value)))
      return "";
    ++against_other;
    if (agree(*own, *opposite)) return "";
    return fmt::format("  it gives a slope of {:g}, and `{}` {:g}\n", own->value, other->name.text(),
                       opposite->value);
  }

  std::string inputs() const {
    return fmt::format("  x  = {}\n  dx = {}\n  dy = {}\n", describe(program_, x_, function_->argument),
                       describe(program_, dx_, Type::tangent(function_->argument)),
                       describe(program_, dy_, Type::tangent(function_->result)));
  }

  std::size_t against_differences = 0;
  std::size_t against_other = 0;
  std::string obstacle = "its function is smooth at none of the inputs";

 private:
  Behaviour run(Function& function, Slice<Value> operands) {
    Term& call = calls_[&function];
    if (!call) {
      const Term argument = program_.graph.variable(Symbol("x"), function.argument);
      call = program_.graph.lambda({argument}, program_.graph.call(function, {argument}));
    }
    Behaviour behaviour = testbed_.run(call, {operands.size() == 1 ? operands[0] : Value::tuple(operands)});
    if (behaviour.end == Behaviour::End::NoMeaning) obstacle = behaviour.message;
    return behaviour;
  }

  bool agree(const Product& first, const Product& second) const {
    const double tolerance = program_.single_precision ? 1e-2 : 1e-5;
    return std::abs(first.value - second.value) <= tolerance * (first.scale + second.scale);
  }

  // Nothing near a kink, a jump or a pole, where the two sides or two distances disagree.
  std::optional<Product> difference(const PointMaker& maker) {
    const double distance = program_.single_precision ? 1e-3 : 1e-7;
    std::vector<Product> heights;
    for (const int steps : {-2, -1, 1, 2}) {
      const Behaviour y = run(*function_, {maker.moved(x_, steps * distance, dx_)});
      if (y.end != Behaviour::End::Value) return std::nullopt;
      heights.push_back(product(y.value, dy_));
    }
    const auto between = [&](std::size_t low, int steps) {
      const double rise = (heights[low + 1].value - heights[low].value) / (steps * distance);
      const double noise = (program_.single_precision ? 1e-1 : 1e-2) * heights[low].scale;
      return Product{rise, std::abs(rise) + noise, heights[low].fits && heights[low + 1].fits};
    };
    const Product middle = between(1, 2);
    const bool is_smooth = std::isfinite(middle.value) && between(0, 1).fits && between(2, 1).fits &&
                           agree(between(0, 1), middle) && agree(between(2, 1), middle);
    return is_smooth ? std::optional(middle) : std::nullopt;
  }

  std::optional<Product> slope(Function& derivative, std::string& fault) {
    const bool is_forward = derivative.name.text().starts_with("[fwd ");
    const Value& model = is_forward ? dy_ : dx_;
    const Behaviour given = run(derivative, {x_, is_forward ? dx_ : dy_});
    // The library may decline, as it does for `lgamma`, and may give a weight that is too long.
    const bool is_library = derivative.declaration->is_library();
    if (given.end == Behaviour::End::Trap && !is_library)
      fault = fmt::format("  it traps: {}\n", given.message);
    if (given.end != Behaviour::End::Value) return std::nullopt;
    const Product total = product(given.value, model);
    if (total.fits && (is_library || has_sizes_of(given.value, model))) return total;
    fault = fmt::format("  it gives {}, which has the wrong size\n",
                        describe(program_, given.value, derivative.result));
    return std::nullopt;
  }

  Program& program_;
  Testbed testbed_;
  std::mt19937_64 random_;
  Map<const Function*, Term> calls_;
  Function* function_ = nullptr;
  Value x_;
  Value dx_;
  Value dy_;
};

// The declared derivative of the function in one direction, or null.
Function* declared_derivative(Program& program, const Function& function, bool is_forward, Origin origin) {
  const Type argument =
      Type::tuple({function.argument, Type::tangent(is_forward ? function.argument : function.result)});
  const FunctionName name{prefixed(is_forward ? "fwd" : "rev", function.name), {}, origin};
  if (program.declared.overloads.best(name, argument).empty()) return nullptr;
  Function* found = program.resolve(name.name, argument, origin);
  const bool fits = found != nullptr && found->declaration->form != nullptr &&
                    found->result == Type::tangent(is_forward ? function.result : function.argument);
  return fits ? found : nullptr;
}

}  // namespace

bool is_derivative(const Declaration& declaration) {
  return declaration.name.text().starts_with("[fwd ") || declaration.name.text().starts_with("[rev ");
}

Verdict check_derivative(Program& program, const Declaration& derivative, std::uint64_t seed,
                         std::int64_t inputs, const Deriving& derive) {
  using Outcome = Verdict::Outcome;
  const auto verdict = [&](Outcome outcome, std::string summary, std::string details = {}) {
    return Verdict{Verdict::Subject::Derivative, derivative.name,   derivative.position, outcome,
                   std::move(summary),           std::move(details)};
  };
  const bool is_forward = derivative.name.text().starts_with("[fwd ");
  const Origin origin = derivative.origin;
  const Symbol name = derived_from(derivative.name);

  // The function at its last instance, which has Floats for the types that are open.
  const SmallVector<Function*> instances = Catalogue(program).instances(derivative);
  Type argument = instances.empty() ? derivative.argument : instances.back()->argument;
  if (argument.is(TypeKind::Tuple) && argument.size() == 2) argument = argument[0];
  if (argument.is_generic() || argument.holds_function())
    return verdict(Outcome::NotChecked, "not checked: no argument could be made up for it");
  Function* function = program.resolve(name, argument, origin);
  Function* own = function != nullptr ? declared_derivative(program, *function, is_forward, origin) : nullptr;
  if (own == nullptr)
    return verdict(Outcome::Failed,
                   fmt::format("its type is not that of a derivative of any `{}`", name.text()));
  if (own->body && own->body.body().is(Kind::Literal) && std::isnan(own->body.body().floating()))
    return verdict(Outcome::NotChecked, "not checked: it says that there is none");
  Function* other = declared_derivative(program, *function, !is_forward, origin);

  SlopeComparer comparer(program, seed);
  try {
    derive({function, own, other != nullptr ? other : own});
    for (std::int64_t i = 0; i < inputs; ++i) {
      if (const std::string fault = comparer.compare(*function, *own, other); !fault.empty())
        return verdict(Outcome::Failed, "it is not the derivative of its function",
                       comparer.inputs() + fault);
    }
  } catch (const Error& error) {
    return verdict(Outcome::Failed, "it could not be run", render(error.problems.front(), program.sources));
  }
  std::string summary;
  if (comparer.against_differences > 0)
    summary = "agrees with finite differences on " + counted(comparer.against_differences, "input");
  if (other != nullptr && comparer.against_other > 0) {
    summary += fmt::format("{} with `{}` on {}", summary.empty() ? "agrees" : ", and", other->name.text(),
                           counted(comparer.against_other, "input"));
  }
  return summary.empty() ? verdict(Outcome::NotChecked, "not checked: " + comparer.obstacle)
                         : verdict(Outcome::Tested, summary);
}

}  // namespace rewrite
