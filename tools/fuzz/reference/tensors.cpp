#include <algorithm>

#include "library.hpp"

namespace rewrite::reference {
namespace {

using Kind = Datum::Kind;

Datum apply(const Datum& f, const Datum& x) { return (*f.call)(x); }
Datum element_by(Run& run, const Datum& f, const Datum& x) {
  return run.element([&] { return apply(f, x); });
}
Datum result_type(Run& run, const Datum& f, const Datum& x) {
  return run.probe([&] { return apply(f, x); });
}

Extents integers_of(const Datum& index) {
  if (index.is(Kind::Integer)) return {index.whole};
  Extents integers;
  for (const Datum& component : index.items()) integers.push_back(component.whole);
  return integers;
}

Datum index_of(const Extents& integers) {
  Data components;
  for (const std::int64_t each : integers) components.push_back(integer(each));
  return argument_of(components);
}

// With the last dimension fastest.
Data indices_below(Run& run, const Datum& size) {
  const Extents extents = integers_of(size);
  run.require(std::ranges::min(extents) >= 0);
  Data indices;
  if (std::ranges::min(extents) == 0) return indices;
  for (Extents index(extents.size()); index[0] < extents[0];) {
    run.spend();
    indices.push_back(index_of(index));
    std::size_t axis = index.size() - 1;
    while (++index[axis] == extents[axis] && axis > 0) index[axis--] = 0;
  }
  return indices;
}

std::optional<std::size_t> offset_of(const Datum& index, const Datum& t) {
  const Extents integers = integers_of(index);
  std::size_t offset = 0;
  for (std::size_t axis = 0; axis < integers.size(); ++axis) {
    if (integers[axis] < 0 || integers[axis] >= t.extents[axis]) return std::nullopt;
    offset = offset * t.extents[axis] + integers[axis];
  }
  return offset;
}

Datum mapped(Run& run, const Datum& f, const Datum& t) {
  Data results;
  for (const Datum& x : t.items()) results.push_back(element_by(run, f, x));
  return tensor(t.extents, results, results.empty() ? result_type(run, f, *t.element) : blank(results[0]));
}

Datum built(Run& run, const Datum& size, const Datum& f) {
  return mapped(run, f, tensor(integers_of(size), indices_below(run, size), blank(size)));
}

Datum zipped(const Datum& a, const Datum& b) {
  Data pairs;
  for (std::size_t i = 0; i < std::min(a.items().size(), b.items().size()); ++i)
    pairs.push_back(tuple({a[i], b[i]}));
  return vector(pairs, tuple({*a.element, *b.element}));
}

Datum mapped_pairs(Run& run, const Datum& f, const Datum& a, const Datum& b) {
  run.require(a.extents == b.extents);
  Datum pairs = zipped(a, b);
  pairs.extents = a.extents;
  return mapped(run, f, pairs);
}

Datum joined(Run& run, const Data& parts, const Datum& blank_part) {
  Data elements;
  for (const Datum& part : parts) {
    run.spend(std::ssize(part.items()));
    elements.insert(elements.end(), part.items().begin(), part.items().end());
  }
  return vector(elements, *blank_part.element);
}

Datum slice(const Datum& v, std::int64_t from, std::int64_t to) {
  const auto at = [&](std::int64_t i) {
    return v.items().begin() + std::clamp<std::int64_t>(i, 0, v.extents[0]);
  };
  return vector({at(from), at(to)}, *v.element);
}

Datum reversed(const Datum& v) { return vector({v.items().rbegin(), v.items().rend()}, *v.element); }

// Zeros laid out like the value.
Datum zeroed(const Datum& value) {
  if (!value.is(Kind::Tuple) && !value.is(Kind::Tensor)) return blank(value);
  Data zeros;
  for (const Datum& item : value.items()) zeros.push_back(zeroed(item));
  return value.is(Kind::Tuple) ? tuple(zeros) : tensor(value.extents, zeros, *value.element);
}

// The first tensor that is not empty sets the size, and an empty one adds nothing.
Datum plus(Run& run, Datum total, const Datum& term) {
  if (!term.is(Kind::Tuple) && !term.is(Kind::Tensor)) return call_builtin(run, "add", {total, term});
  if (term.is(Kind::Tensor)) {
    if (term.extents == blank(term).extents) return total;
    if (total.extents == blank(total).extents) total = zeroed(term);
    run.require(total.extents == term.extents);
  }
  Data sums;
  for (std::size_t i = 0; i < term.items().size(); ++i) sums.push_back(plus(run, total[i], term[i]));
  return term.is(Kind::Tuple) ? tuple(sums) : tensor(term.extents, sums, *term.element);
}

Datum summed(Run& run, const Datum& t) {
  Datum total = *t.element;
  for (const Datum& term : t.items()) total = plus(run, total, term);
  return total;
}

// Bottom up, as the manual says: the order of the calls shows if `less` has an effect or is no order.
Datum sorted(Run& run, const Datum& less, const Datum& v) {
  Data runs = v.items();
  for (std::size_t width = 1; width < runs.size(); width *= 2) {
    Data merged;
    for (std::size_t start = 0; start < runs.size(); start += 2 * width) {
      const std::size_t middle = std::min(start + width, runs.size());
      const std::size_t end = std::min(middle + width, runs.size());
      for (std::size_t left = start, right = middle; left < middle || right < end;) {
        const bool takes_right =
            left == middle ||
            (right < end && element_by(run, less, tuple({runs[right], runs[left]})).whole != 0);
        merged.push_back(runs[takes_right ? right++ : left++]);
      }
    }
    runs = merged;
  }
  return vector(runs, *v.element);
}

Datum range(Run& run, const Datum& in) {
  Extents bounds = integers_of(in);
  if (bounds.size() == 1) bounds.insert(bounds.begin(), 0);
  const std::int64_t step = bounds.size() == 3 ? bounds[2] : 1;
  run.require(step != 0);
  Data elements;
  for (std::int64_t i = bounds[0]; step > 0 ? i < bounds[1] : i > bounds[1];) {
    run.spend();
    elements.push_back(integer(i));
    if (__builtin_add_overflow(i, step, &i)) break;
  }
  return vector(elements, integer(0));
}

Datum folded(const Datum& f, Datum accumulator, const Datum& v) {
  for (const Datum& x : v.items()) accumulator = apply(f, tuple({accumulator, x}));
  return accumulator;
}

void add_tensors(Builtins& all) {
  all["build"] = [](Run& run, const Datum& in) { return built(run, in[0], in[1]); };
  all["constVec"] = [](Run& run, const Datum& in) {
    return built(run, in[0], function([&](const Datum&) { return in[1]; }));
  };
  all["Vec_init"] = [](Run&, const Datum& in) { return vector(in.items(), blank(in[0])); };
  all["size"] = [](Run&, const Datum& t) { return index_of(t.extents); };
  all["index"] = [](Run& run, const Datum& in) {
    const auto offset = offset_of(in[0], in[1]);
    return offset ? in[1][*offset] : run.failed(*in[1].element);
  };
  all["set"] = [](Run& run, const Datum& in) {
    const auto offset = offset_of(in[0], in[2]);
    run.require(offset.has_value());
    Data elements = in[2].items();
    if (offset) elements[*offset] = in[1];
    return tensor(in[2].extents, elements, *in[2].element);
  };
  all["map"] = [](Run& run, const Datum& in) { return mapped(run, in[0], in[1]); };
  all["map2"] = [](Run& run, const Datum& in) { return mapped_pairs(run, in[0], in[1], in[2]); };
  all["reverse"] = [](Run&, const Datum& v) { return reversed(v); };
  all["sort_by"] = [](Run& run, const Datum& in) { return sorted(run, in[0], in[1]); };
  all["sum"] = summed;
  all["sumbuild"] = [](Run& run, const Datum& in) {
    Datum total = result_type(run, in[1], in[0]);
    for (const Datum& index : indices_below(run, in[0])) total = plus(run, total, apply(in[1], index));
    return total;
  };
}

void add_transformers(Builtins& all) {
  const auto leading = [](Run& run, const Datum& in) {
    const auto holds = [&](const Datum& x) { return element_by(run, in[0], x).whole != 0; };
    return std::ranges::find_if_not(in[1].items(), holds) - in[1].items().begin();
  };
  all["range"] = range;
  all["take"] = [](Run&, const Datum& in) { return slice(in[1], 0, in[0].whole); };
  all["drop"] = [](Run&, const Datum& in) { return slice(in[1], in[0].whole, INT64_MAX); };
  all["take_while"] = [=](Run& run, const Datum& in) { return slice(in[1], 0, leading(run, in)); };
  all["drop_while"] = [=](Run& run, const Datum& in) { return slice(in[1], leading(run, in), INT64_MAX); };
  all["zip"] = [](Run&, const Datum& in) { return zipped(in[0], in[1]); };
  all["append"] = [](Run& run, const Datum& in) { return joined(run, in.items(), in[0]); };
  all["flat_map"] = all["filter_map"] = [](Run& run, const Datum& in) {
    const Datum parts = mapped(run, in[0], in[1]);
    return joined(run, parts.items(), *parts.element);
  };
  all["filter"] = [](Run& run, const Datum& in) {
    Data kept;
    for (const Datum& x : in[1].items()) {
      if (element_by(run, in[0], x).whole != 0) kept.push_back(x);
    }
    return vector(kept, *in[1].element);
  };
  all["scan"] = [](Run& run, const Datum& in) {
    Data results;
    for (const Datum& x : in[2].items())
      results.push_back(element_by(run, in[0], tuple({results.empty() ? in[1] : results.back(), x})));
    return vector(results, blank(in[1]));
  };
}

void add_consumers(Builtins& all) {
  const auto first_with = [](const Datum& in, bool answer) {
    for (const Datum& x : in[1].items()) {
      if ((apply(in[0], x).whole != 0) == answer) return some(x);
    }
    return missing(*in[1].element);
  };
  all["fold"] = [](Run&, const Datum& in) { return folded(in[0], in[1], in[2]); };
  all["foldr"] = [](Run&, const Datum& in) { return folded(in[0], in[1], reversed(in[2])); };
  all["first"] = [](Run& run, const Datum& v) { return v.items().empty() ? run.failed(*v.element) : v[0]; };
  all["find"] = [=](Run&, const Datum& in) { return first_with(in, true); };
  all["any"] = [=](Run&, const Datum& in) { return boolean(!first_with(in, true).items().empty()); };
  all["all"] = [=](Run&, const Datum& in) { return boolean(first_with(in, false).items().empty()); };
  all["is_empty"] = [](Run&, const Datum& v) { return boolean(v.items().empty()); };
  all["member"] = [](Run&, const Datum& in) {
    return boolean(std::ranges::any_of(in[1].items(), [&](const Datum& x) { return equal(x, in[0]); }));
  };
}

Datum named(Run& run, const char* name) {
  return function([&run, name](const Datum& x) { return call_builtin(run, name, {x}); });
}

// The `ts_` functions take only vectors of Floats here.
void add_knossos(Builtins& all) {
  all["ts_add"] = [](Run& run, const Datum& in) {
    return mapped_pairs(run, named(run, "add"), in[0], in[1]);
  };
  all["ts_neg"] = [](Run& run, const Datum& v) { return mapped(run, named(run, "neg"), v); };
  all["ts_scale"] = [](Run& run, const Datum& in) { return call_builtin(run, "mul", {in}); };
  all["dot"] = all["ts_dot"] = [](Run& run, const Datum& in) {
    return summed(run, mapped_pairs(run, named(run, "mul"), in[0], in[1]));
  };
  all["delta"] = [](Run&, const Datum& in) { return equal(in[0], in[1]) ? in[2] : zeroed(in[2]); };
  all["deltaVec"] = [](Run& run, const Datum& in) {
    return built(run, in[0],
                 function([&](const Datum& i) { return equal(i, in[1]) ? in[2] : zeroed(in[2]); }));
  };
  all["unzip"] = [](Run& run, const Datum& t) {
    Data columns;
    for (std::size_t k = 0; k < t.element->items().size(); ++k)
      columns.push_back(mapped(run, function([k](const Datum& row) { return row[k]; }), t));
    return tuple(columns);
  };
}

void add_extremes(Builtins& all) {
  const auto place_of_best = [](const char* beats) {
    return [beats](Run& run, const Datum& v) {
      run.require(!v.items().empty());
      std::int64_t best = 0;
      for (std::int64_t i = 1; i < v.extents[0]; ++i) {
        if (call_builtin(run, beats, {v[i], v[best]}).whole != 0) best = i;
      }
      return integer(best);
    };
  };
  all["imax"] = all["argmax"] = place_of_best("gt");
  all["argmin"] = place_of_best("lt");
}

// A row of the matrix if the axis is 0, and a column if it is 1.
Datum line_of(Run& run, std::size_t axis, std::int64_t place, const Datum& m) {
  run.require(place >= 0 && place < m.extents[axis]);
  Data elements;
  for (std::int64_t k = 0; k < m.extents[1 - axis]; ++k)
    elements.push_back(m[axis == 0 ? place * m.extents[1] + k : k * m.extents[1] + place]);
  run.spend(std::ssize(elements));
  return vector(elements, *m.element);
}

Datum matrix_product(Run& run, const Datum& in) {
  const Datum& a = in[0];
  const Datum& b = in[1];
  run.require(a.extents.back() == b.extents.front());
  Extents extents(a.extents.begin(), a.extents.end() - 1);
  extents.insert(extents.end(), b.extents.begin() + 1, b.extents.end());
  if (extents.empty()) return call_builtin(run, "dot", {a, b});
  const auto line = [&](const char* name, std::int64_t place, const Datum& t) {
    return t.extents.size() == 1 ? t : call_builtin(run, name, {integer(place), t});
  };
  const Datum element = function([&](const Datum& index) {
    const Extents at = integers_of(index);
    return call_builtin(run, "dot", {line("row", at.front(), a), line("column", at.back(), b)});
  });
  return built(run, index_of(extents), element);
}

Datum reshaped(Run& run, const Datum& in) {
  Extents extents = integers_of(in[0]);
  const auto count = std::ssize(in[1].items());
  const auto volume = [&] { return std::ssize(indices_below(run, index_of(extents))); };
  if (const auto open = std::ranges::find(extents, -1); open != extents.end()) {
    *open = 1;
    *open = count / std::max<std::int64_t>(volume(), 1);
  }
  run.require(volume() == count);
  return tensor(extents, in[1].items(), *in[1].element);
}

void add_matrices(Builtins& all) {
  all["row"] = [](Run& run, const Datum& in) { return line_of(run, 0, in[0].whole, in[1]); };
  all["column"] = [](Run& run, const Datum& in) { return line_of(run, 1, in[0].whole, in[1]); };
  all["transpose"] = [](Run& run, const Datum& m) {
    return built(run, index_of({m.extents[1], m.extents[0]}), function([&](const Datum& at) {
                   return call_builtin(run, "index", {tuple({at[1], at[0]}), m});
                 }));
  };
  all["matmul"] = matrix_product;
  all["reshape"] = reshaped;
}

void add_constraints(Builtins& all) {
  all["enf"] = [](Run& run, const Datum& in) { return vector({call_builtin(run, "sub", {in})}, felt(0)); };
  all["when"] = [](Run& run, const Datum& in) { return call_builtin(run, "mul", {in}); };
  all["select"] = [](Run& run, const Datum& in) {
    const Datum other = call_builtin(run, "sub", {felt(1), in[0]});
    return joined(run, {call_builtin(run, "mul", {in[0], in[1]}), call_builtin(run, "mul", {other, in[2]})},
                  in[1]);
  };
}

}  // namespace

Builtins tensor_functions() {
  Builtins all;
  add_tensors(all);
  add_transformers(all);
  add_consumers(all);
  add_knossos(all);
  add_extremes(all);
  add_matrices(all);
  add_constraints(all);
  return all;
}

}  // namespace rewrite::reference
