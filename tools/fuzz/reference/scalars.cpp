#include <cmath>

#include "library.hpp"

namespace rewrite::reference {
namespace {

using Kind = Datum::Kind;
__extension__ using Wide = __int128;
__extension__ using UnsignedWide = unsigned __int128;

Datum wrapped(Wide number) { return integer(static_cast<std::int64_t>(number)); }
Datum reduced(Wide number) {
  return felt(static_cast<std::uint64_t>((number % felt_modulus + felt_modulus) % felt_modulus));
}
Wide residue(const Datum& element) { return static_cast<std::uint64_t>(element.whole); }

// A double holds over twice the digits of a float, so rounding twice does no harm to these operations.
Datum arithmetic(Run& run, const std::string& name, const Datum& a, const Datum& b) {
  const auto apply = [&](auto x, auto y) {
    return name == "add" ? x + y : name == "sub" ? x - y : name == "mul" ? x * y : x / y;
  };
  if (a.is(Kind::Float)) {
    const Datum other = b.is(Kind::Float) ? b : call_builtin(run, "to_float", {b});
    return chained(run, name, run.rounded(apply(a.real, other.real)), a, other);
  }
  if (a.is(Kind::Felt) && name == "mul")
    return felt(
        static_cast<std::uint64_t>(static_cast<UnsignedWide>(residue(a)) * residue(b) % felt_modulus));
  if (a.is(Kind::Felt)) return reduced(apply(residue(a), residue(b)));
  if ((name == "div" || name == "mod") && b.whole == 0) return run.failed(integer(0));
  return wrapped(name == "mod" ? Wide{a.whole} % b.whole : apply(Wide{a.whole}, Wide{b.whole}));
}

Datum comparison(Run& /*run*/, const std::string& name, const Datum& a, const Datum& b) {
  if (name == "eq" || name == "ne") return boolean(equal(a, b) == (name == "eq"));
  const auto apply = [&](auto x, auto y) {
    return boolean(name == "lt" ? x < y : name == "lte" ? x <= y : name == "gt" ? x > y : x >= y);
  };
  return a.is(Kind::Float) ? apply(a.real, b.real) : apply(a.whole, b.whole);
}

Datum on_optionals(Run& run, const std::string& name, const Datum& a, const Datum& b) {
  if (!a.items().empty() && !b.items().empty()) return some(call_builtin(run, name, {a[0], b[0]}));
  return missing(run.probe([&] { return call_builtin(run, name, {*a.element, *b.element}); }));
}

Datum on_vectors(Run& run, const std::string& name, const Datum& a, const Datum& b) {
  const bool are_both = a.kind == b.kind;
  const Datum each = function([&](const Datum& x) {
    return call_builtin(run, name, are_both ? x.items() : a.is(Kind::Tensor) ? Data{x, b} : Data{a, x});
  });
  return are_both ? call_builtin(run, "map2", {each, a, b})
                  : call_builtin(run, "map", {each, a.is(Kind::Tensor) ? a : b});
}

Datum real_power(Run& run, const Datum& base, const Datum& exponent) {
  const double x = base.real;
  const double y = exponent.real;
  const double power = std::pow(x, y);
  const double below = std::pow(x, y - 1);
  const double log = std::log(x);
  return chained(
      run, run.rounded(power), base, exponent,
      {y * below, power * log, y * (y - 1) * std::pow(x, y - 2), below * (1 + y * log), power * log * log});
}

Datum angle(Run& run, const Datum& in) {
  const double y = in[0].real;
  const double x = in[1].real;
  const double value = run.options.single_precision ? std::atan2(static_cast<float>(y), static_cast<float>(x))
                                                    : std::atan2(y, x);
  const double by_y = x / (x * x + y * y);
  const double by_x = -y / (x * x + y * y);
  return chained(run, floating(value), in[0], in[1],
                 {by_y, by_x, 2 * by_y * by_x, by_x * by_x - by_y * by_y, -2 * by_y * by_x});
}

Datum power(Run& run, const Datum& in) {
  if (in[1].is(Kind::Float)) return real_power(run, in[0], in[1]);
  if (in[0].is(Kind::Float)) {
    const auto n = static_cast<double>(in[1].whole);
    const auto term = [&](double factor, double exponent) {
      return factor == 0 ? 0 : factor * std::pow(in[0].real, exponent);
    };
    return chained(run, run.rounded(term(1, n)), in[0], term(n, n - 1), term(n * (n - 1), n - 2));
  }
  run.require(in[1].whole >= 0);
  run.spend(in[1].whole);
  Datum product{in[0].kind, 1};
  for (std::int64_t i = 0; i < in[1].whole; ++i) product = arithmetic(run, "mul", product, in[0]);
  return product;
}

void add_operators(Builtins& all) {
  for (const std::string name : {"add", "sub", "mul", "div", "mod"}) {
    all[name] = [name](Run& run, const Datum& in) {
      const bool has_vector = in[0].is(Kind::Tensor) || in[1].is(Kind::Tensor);
      return (in[0].is(Kind::Optional) ? on_optionals
              : has_vector             ? on_vectors
                                       : arithmetic)(run, name, in[0], in[1]);
    };
  }
  for (const std::string name : {"lt", "lte", "gt", "gte", "eq", "ne"}) {
    all[name] = [name](Run& run, const Datum& in) {
      return (in[0].is(Kind::Optional) ? on_optionals : comparison)(run, name, in[0], in[1]);
    };
  }
  all["clamp"] = [](Run& run, const Datum& in) {
    const Datum& raised = in[comparison(run, "lt", in[0], in[1]).whole != 0 ? 1 : 0];
    return comparison(run, "gt", raised, in[2]).whole != 0 ? in[2] : raised;
  };
  all["min"] = [](Run& run, const Datum& in) {
    if (in.is(Kind::Tensor)) return call_builtin(run, "index", {call_builtin(run, "argmin", {in}), in});
    return in[comparison(run, "lt", in[0], in[1]).whole != 0 ? 0 : 1];
  };
  all["max"] = [](Run& run, const Datum& in) {
    if (in.is(Kind::Tensor)) return call_builtin(run, "index", {call_builtin(run, "imax", {in}), in});
    return in[comparison(run, "gt", in[0], in[1]).whole != 0 ? 0 : 1];
  };
  all["neg"] = [](Run& run, const Datum& x) {
    return x.is(Kind::Float) ? chained(run, "neg", floating(-x.real), x)
                             : arithmetic(run, "sub", blank(x), x);
  };
  all["abs"] = [](Run& run, const Datum& x) {
    return x.is(Kind::Float) ? chained(run, "abs", floating(std::fabs(x.real)), x)
                             : wrapped(x.whole < 0 ? -Wide{x.whole} : x.whole);
  };
  all["pow"] = power;
}

void add_bits(Builtins& all) {
  const auto on_bits = [](auto operation) {
    return [=](Run&, const Datum& in) { return Datum{in[0].kind, operation(in[0].whole, in[1].whole)}; };
  };
  all["and"] = all["bit_and"] = on_bits(std::bit_and());
  all["or"] = all["bit_or"] = on_bits(std::bit_or());
  all["bit_xor"] = on_bits(std::bit_xor());
  all["shl"] = on_bits([](std::int64_t x, std::int64_t count) { return x << (count & 63); });
  all["shr"] = on_bits([](std::int64_t x, std::int64_t count) { return x >> (count & 63); });
  all["not"] = [](Run&, const Datum& x) { return boolean(x.whole == 0); };
}

void add_c_library(Builtins& all) {
  const auto add = [&](const char* name, double (*on_double)(double), float (*on_float)(float)) {
    all[name] = [=](Run& run, const Datum& x) {
      const double y =
          run.options.single_precision ? on_float(static_cast<float>(x.real)) : on_double(x.real);
      return chained(run, name, floating(y), x);
    };
  };
  add("exp", exp, expf);
  add("log", log, logf);
  add("sin", sin, sinf);
  add("cos", cos, cosf);
  add("cosh", cosh, coshf);
  add("tanh", tanh, tanhf);
  add("sqrt", sqrt, sqrtf);
  add("erf", erf, erff);
  add("lgamma", lgamma, lgammaf);
  add("floor", floor, floorf);
  add("ceil", ceil, ceilf);
  add("round", nearbyint, nearbyintf);
  add("tan", tan, tanf);
  add("expm1", expm1, expm1f);
  add("log1p", log1p, log1pf);
  all["atan2"] = angle;
}

void add_conversions(Builtins& all) {
  all["to_float"] = [](Run& run, const Datum& x) {
    return floating(run.options.single_precision ? static_cast<float>(x.whole)
                                                 : static_cast<double>(x.whole));
  };
  all["to_integer"] = [](Run& run, const Datum& x) {
    return x.real >= -0x1p63 && x.real < 0x1p63 ? integer(static_cast<std::int64_t>(x.real))
                                                : run.failed(integer(0));
  };
  all["bool_to_float"] = [](Run&, const Datum& x) { return floating(x.whole != 0 ? 1 : 0); };
  all["felt"] = [](Run&, const Datum& x) { return reduced(x.whole); };
  all["some"] = [](Run&, const Datum& x) { return some(x); };
  all["is_missing"] = [](Run&, const Datum& x) { return boolean(x.items().empty()); };
  all["or_else"] = [](Run&, const Datum& in) { return in[0].items().empty() ? in[1] : in[0][0]; };
}

}  // namespace

Builtins scalar_functions() {
  Builtins all;
  add_operators(all);
  add_bits(all);
  add_c_library(all);
  add_conversions(all);
  all["tap"] = [](Run&, const Datum& in) { return in[1]; };
  all["print"] = [](Run& run, const Datum& in) {
    for (const Datum& operand : in.is(Kind::Tuple) ? in.items() : Data{in}) run.print(printed(operand));
    return integer(0);
  };
  return all;
}

}  // namespace rewrite::reference
