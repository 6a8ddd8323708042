// Derivatives by Taylor series: a Float that varies carries its slope and its bend along one direction.
#include <cmath>
#include <numbers>

#include "library.hpp"

namespace rewrite::reference {
namespace {

// Past this, sums in another order may lose the digits that are compared.
constexpr double largest_tame = 1e6;

Datum with_series(Run& run, Datum result, double slope, double bend) {
  for (const double number : {result.real, slope, bend})
    run.outcome.is_wild = run.outcome.is_wild || !(std::abs(number) < largest_tame);
  result.varies = true;
  result.slope = slope;
  result.bend = bend;
  return result;
}

// The first and second derivatives at x, where the function has the value y.
std::pair<double, double> derivatives_of(std::string_view name, double x, double y) {
  const double bell = 2 * std::numbers::inv_sqrtpi * std::exp(-x * x);
  const std::map<std::string_view, std::pair<double, double>> table{
      {"neg", {-1, 0}},
      {"abs", {x < 0 ? -1 : 1, 0}},
      {"floor", {0, 0}},
      {"ceil", {0, 0}},
      {"round", {0, 0}},
      {"exp", {y, y}},
      {"expm1", {y + 1, y + 1}},
      {"log1p", {1 / (1 + x), -1 / ((1 + x) * (1 + x))}},
      {"tan", {1 + y * y, 2 * y * (1 + y * y)}},
      {"log", {1 / x, -1 / (x * x)}},
      {"sqrt", {0.5 / y, -0.25 / (x * y)}},
      {"sin", {std::cos(x), -y}},
      {"cos", {-std::sin(x), -y}},
      {"cosh", {std::sinh(x), y}},
      {"tanh", {1 - y * y, -2 * y * (1 - y * y)}},
      {"erf", {bell, -2 * x * bell}}};
  return table.at(name);
}

Datum set_moving(const Datum& point, const Datum& direction) {
  Datum moving = point;
  moving.varies = point.is(Datum::Kind::Float);
  moving.slope = direction.real;
  if (direction.items().empty()) return moving;
  Data items;
  for (const Datum& item : point.items()) items.push_back(set_moving(item, direction[items.size()]));
  moving.shared_items = std::make_shared<Data>(items);
  return moving;
}

}  // namespace

Datum chained(Run& run, const Datum& result, const Datum& x, double first, double second) {
  if (!x.varies) return result;
  return with_series(run, result, first * x.slope, second * x.slope * x.slope + first * x.bend);
}

Datum chained(Run& run, const Datum& result, const Datum& a, const Datum& b, const Partials& by) {
  if (!b.varies) return chained(run, result, a, by.a, by.aa);
  if (!a.varies) return chained(run, result, b, by.b, by.bb);
  const double curve = by.aa * a.slope * a.slope + 2 * by.ab * a.slope * b.slope + by.bb * b.slope * b.slope;
  return with_series(run, result, by.a * a.slope + by.b * b.slope, curve + by.a * a.bend + by.b * b.bend);
}

Datum chained(Run& run, std::string_view name, const Datum& result, const Datum& x) {
  if (!x.varies) return result;
  const auto [first, second] = derivatives_of(name, x.real, result.real);
  return chained(run, result, x, first, second);
}

Datum chained(Run& run, std::string_view name, const Datum& result, const Datum& a, const Datum& b) {
  if (!a.varies && !b.varies) return result;
  if (name == "add") return with_series(run, result, a.slope + b.slope, a.bend + b.bend);
  if (name == "sub") return with_series(run, result, a.slope - b.slope, a.bend - b.bend);
  if (name == "mul") {
    return with_series(run, result, a.slope * b.real + a.real * b.slope,
                       a.bend * b.real + 2 * a.slope * b.slope + a.real * b.bend);
  }
  const double slope = (a.slope - result.real * b.slope) / b.real;
  return with_series(run, result, slope, (a.bend - 2 * slope * b.slope - result.real * b.bend) / b.real);
}

// In the order in which programs/derivatives.ks shows them.
Datum show_derivatives(Run& run, const Datum& in) {
  const Datum y = (*in[0].call)(set_moving(in[1], in[2]));
  with_series(run, y, y.slope, y.bend);
  for (const double number : {y.real, y.slope, y.slope, y.bend, y.bend, y.bend})
    run.print(printed(floating(number)) + " ");
  return integer(0);
}

}  // namespace rewrite::reference
