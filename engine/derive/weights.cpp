#include "derive/weights.hpp"

#include <algorithm>

namespace rewrite::derive {

Term Weights::index_of(const Step& read) {
  return writer_.graph.argument_of(Slice<Term>(read.inputs).first(read.inputs.size() - 1));
}

void Weights::note_rows(const Block& block) {
  for (const Step& step : block.steps) {
    if (!step.calls(Primitive::Index)) continue;
    for (std::size_t leaf = 0; const Term variable : step.variables) {
      if (!holds_float(variable.type())) continue;
      if (variable.type().holds_tensor()) rows_[variable] = {step.inputs.back(), index_of(step), leaf};
      ++leaf;
    }
  }
}

Term Weights::holder(Term variable) const {
  while (is_part(variable)) variable = rows_.at(variable).tensor;
  return variable;
}

Term Weights::find(Term variable) const {
  const auto found = weights_.find(variable);
  return found != weights_.end() ? found->second : Term();
}

// The layout is noted on the way forward, when the tensor is there in any case.
Term Weights::or_zero(Term variable) {
  if (const Term weight = find(variable)) return weight;
  const Type type = inner_tangent(variable.type());
  if (!type.is(TypeKind::Tensor)) return subject_.zero(variable);
  const bool is_flat = !type.element().holds_tensor();
  const Term layout = is_flat ? writer_.library("size", {variable}) : subject_.zero(variable);
  const Term noted = writer_.variable(is_flat ? "n" : "zero", layout.type());
  frame->add_forward({{noted}, layout});
  frame->need(noted);
  if (!is_flat) return noted;
  const Term blank =
      type.element() == Type::floating() ? writer_.graph.floating(0.0) : writer_.graph.dummy(type.element());
  return writer_.bind(frame->backward, writer_.library("constVec", {noted, blank}), "zero");
}

void Weights::set(Term variable, Term weight) {
  if (weight) {
    weights_[variable] = weight;
  } else {
    weights_.erase(variable);
  }
}

Term Weights::renew(Term variable) { return weights_[variable] = subject_.tangent_variable(variable); }

void Weights::change(Term variable, const std::function<Term(Term)>& changed) {
  if (!is_part(variable)) {
    const Term value = changed(or_zero(variable));
    if (value.is_atom()) return set(variable, value);
    frame->backward.push_back({{renew(variable)}, value});
    return;
  }
  const Row row = rows_.at(variable);
  change_element(row.tensor, row.index, [&](Terms& leaves) {
    leaves[row.leaf] = writer_.bind(frame->backward, changed(leaves[row.leaf]), "d");
  });
}

void Weights::change_element(Term tensor, Term index, const std::function<void(Terms&)>& change_leaves) {
  change(tensor, [&](Term weight) {
    const Type type = weight.type().element();
    Term element = writer_.library("index", {index, weight});
    if (type.holds_tensor()) {
      const Term taken = writer_.library("$take", {index, weight});
      element = writer_.variable("row", type);
      weight = writer_.variable("others", weight.type());
      frame->backward.push_back({{element, weight}, taken});
    }
    Terms leaves = writer_.unpack(frame->backward, element, "d");
    change_leaves(leaves);
    return writer_.library("set", {index, writer_.pack(type, leaves), weight});
  });
}

void Weights::add(Slice<Term> variables, Slice<Term> weights) {
  for (std::size_t i = 0; i < variables.size(); ++i) {
    const Term variable = variables[i];
    const Term weight = weights[i];
    if (!weight || is_zero(weight) || !activity.is_active(variable)) continue;
    if (!is_part(variable) && !find(variable)) {
      set(variable, weight);
    } else {
      const std::string_view sum = weight.type().is(TypeKind::Tensor) ? "$add_weight" : "add";
      change(variable, [&](Term total) { return writer_.library(sum, {total, weight}); });
    }
  }
}

void Weights::add_to_element(const Step& read) {
  if (std::ranges::none_of(read.variables, [&](Term variable) { return static_cast<bool>(find(variable)); }))
    return;
  change_element(read.inputs.back(), index_of(read), [&](Terms& leaves) {
    for (std::size_t leaf = 0; const Term variable : read.variables) {
      if (!holds_float(variable.type())) continue;
      if (const Term weight = find(variable))
        leaves[leaf] = writer_.bind(frame->backward, writer_.library("add", {leaves[leaf], weight}), "d");
      ++leaf;
    }
  });
}

Terms Weights::carried_for(Slice<Term> variables) const {
  Terms carried;
  Map<Term, std::size_t> places;  // by holder
  for (const Term variable : variables) {
    const auto [place, is_first] = places.try_emplace(holder(variable), carried.size());
    if (is_first) {
      carried.push_back(variable);
    } else {
      carried[place->second] = place->first;
    }
  }
  return carried;
}

void Weights::lend(Slice<Term> variables, const std::function<void()>& action) {
  const auto row = std::ranges::find_if(variables, [&](Term variable) { return is_part(variable); });
  if (row == variables.end()) return action();
  change(*row, [&](Term weight) {
    set(*row, weight);
    lend(std::span(row + 1, variables.end()), action);
    weight = find(*row);
    set(*row, {});
    return weight;
  });
}

}  // namespace rewrite::derive
