// The part of the ReverseSweep that deals with calls of routines. See Note [Tape].
#include <algorithm>

#include "derive/reverse.hpp"

namespace rewrite::derive {

// The weight on a tensor is handed to the routine, which adds to it and gives it back. A tensor that the
// routine may use up has none yet, and gets what the routine gives.
void ReverseSweep::invoke(const Step& step) {
  std::vector<Passing> roles;
  Terms handed;
  Set<Term> holders;
  for (const Term input : step.inputs) {
    const bool is_active = weights_.activity.is_active(input);
    const bool is_used_up =
        weights_.holder(input) == input && !weights_.find(input) && subject_.flattener.changing.has(input);
    const bool is_handed = is_active && input.type().holds_tensor() && !is_used_up &&
                           holders.insert(weights_.holder(input)).second;
    roles.push_back(is_handed ? Passing::Handed : is_active ? Passing::Active : Passing::Constant);
    if (is_handed) handed.push_back(input);
  }
  const Term record = writer_.variable("record", Type::integer());
  Terms operands = joined({tape_, {record}});
  for (const Term weight : found(step.variables)) {
    roles.push_back(weight ? Passing::Active : Passing::Constant);
    if (weight) operands.push_back(weight);
  }
  const Reversal::Variant halves = variant(*step.routine, roles);

  Terms given(step.inputs.size());
  weights_.lend(handed, [&] {
    for (const Term tensor : handed) operands.push_back(weights_.or_zero(tensor));
    Terms outputs;
    for (std::size_t i = 0; i < step.inputs.size(); ++i) {
      if (roles[i] == Passing::Handed) outputs.push_back(weights_.renew(step.inputs[i]));
      if (roles[i] == Passing::Active)
        outputs.push_back(given[i] = subject_.tangent_variable(step.inputs[i]));
    }
    frame().backward.push_back({outputs, writer_.graph.call(*halves.backward, operands, step.at)});
  });
  weights_.add(step.inputs, given);

  const Terms tape = std::exchange(frame().tape, new_tape());
  frame().place({joined({step.variables, {record}, tape}),
                 writer_.graph.call(*halves.forward, joined({step.inputs, frame().tape}), step.at)});
}

std::size_t ReverseSweep::place_on_tape(Type record) {
  std::vector<Type>& records = reversal_.records;
  if (std::ranges::find(records, record) == records.end()) records.push_back(record);
  return static_cast<std::size_t>(std::ranges::find(records, record) - records.begin());
}

Reversal::Variant ReverseSweep::variant(const Routine& routine, const std::vector<Passing>& roles) {
  Reversal::Variant& made = reversal_.variants[{&routine, roles}];
  if (made.forward != nullptr) return made;
  Graph& graph = writer_.graph;
  const Block& body = routine.body;

  Terms varied;
  Terms asked;
  Terms seeds(body.results.size());
  const Terms tape = new_tape();
  const Term record = writer_.variable("record", Type::integer());
  Terms parameters = joined({tape, {record}});
  SmallVector<Type> weight_types;
  for (std::size_t i = 0; i < routine.parameters.size(); ++i) {
    if (roles[i] == Passing::Constant) continue;
    weight_types.push_back(inner_tangent(varied.emplace_back(routine.parameters[i]).type()));
  }
  for (std::size_t i = 0; i < seeds.size(); ++i) {
    if (roles[routine.parameters.size() + i] == Passing::Constant) continue;
    parameters.push_back(seeds[i] = subject_.tangent_variable(asked.emplace_back(body.results[i])));
  }
  ReverseSweep inner(subject_, reversal_, Activity(body, varied, asked));
  inner.tape_ = tape;
  for (std::size_t i = 0; i < routine.parameters.size(); ++i) {
    if (roles[i] == Passing::Handed) parameters.push_back(inner.weights_.renew(routine.parameters[i]));
  }

  const auto invent = [&](std::string_view suffix, Slice<Term> takes, Slice<Type> gives) {
    return &writer_.invent(*routine.function, reversal_.is_rehearsal ? "rehearsal" : suffix,
                           Type::argument_of(types_of(takes)), Type::argument_of(gives));
  };
  made.forward =
      invent("forward", joined({routine.parameters, tape}), types_of(joined({body.results, {record}, tape})));
  made.backward = invent("backward", parameters, weight_types);

  Frame both = Frame::apart(body, routine.parameters, subject_.flattener.changing);
  inner.sweep(both, body, seeds);
  const Terms weights = inner.closing_weights(both, varied);
  std::ranges::copy_if(routine.parameters, std::back_inserter(both.saved),
                       [&](Term each) { return both.needs({each}); });
  const Term saved = graph.argument_of(both.saved);
  const std::size_t place = both.saved.empty() ? 0 : place_on_tape(saved.type());
  if (reversal_.is_rehearsal) return made;

  Code forward = both.forward();
  Code backward;
  Terms longer = both.final_tape;
  Term own = graph.integer(0);
  if (!both.saved.empty()) {
    own = writer_.bind(forward, writer_.library("size", {longer[place]}), "record");
    longer[place] =
        writer_.bind(forward, writer_.library("$push_after_reads", {longer[place], saved}), "tape");
    backward.push_back({both.saved, writer_.library("index", {record, tape[place]})});
  }
  append(backward, both.way_back());
  writer_.define(*made.forward, joined({routine.parameters, both.tape}),
                 writer_.giving(forward, joined({body.results, {own}, longer})));
  writer_.define(*made.backward, parameters, writer_.giving(backward, weights));
  return made;
}

}  // namespace rewrite::derive
