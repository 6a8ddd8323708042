// The part of the ReverseSweep that deals with blocks and calls.
#include "derive/reverse.hpp"

#include <algorithm>
#include <ranges>

#include "support/assign.hpp"
#include "support/stack.hpp"

namespace rewrite::derive {

Term vjp(Subject& subject, Term weight, bool with_value) {
  const Terms asked = Subject::exposed(subject.result, subject.body.results);
  const Activity activity(subject.body, Subject::exposed(subject.argument, subject.parameters), asked, asked);
  Reversal reversal;
  const Term first = ReverseSweep(subject, reversal, activity).whole(weight, with_value);
  if (reversal.variants.empty()) return first;
  reversal.variants.clear();
  reversal.is_rehearsal = false;
  return ReverseSweep(subject, reversal, activity).whole(weight, with_value);
}

Term ReverseSweep::whole(Term weight, bool with_value) {
  const Terms& results = subject_.body.results;
  Frame root = Frame::joint(with_value ? results : Terms(), nullptr);
  const Terms seeds = subject_.imported(root.backward, subject_.result, results, weight);
  Code code = subject_.flattener.prologue;
  append(code, sweep_jointly(root, subject_.body, seeds));
  const Term gradient = subject_.exported(subject_.argument, subject_.parameters, found(subject_.parameters),
                                          subject_.flattener.has_long_weights);
  return writer_.around(code,
                        with_value ? writer_.graph.tuple({results[0], gradient}, writer_.at) : gradient);
}

Terms ReverseSweep::new_tape() {
  Terms tape;
  if (reversal_.is_rehearsal) return tape;
  for (const Type record : reversal_.records)
    tape.push_back(writer_.variable("tape", Type::tensor(1, record)));
  return tape;
}

void ReverseSweep::sweep(Frame& inner, const Block& block, Slice<Term> seeds) {
  check_stack();
  const Assign current(weights_.frame, &inner);
  inner.tape = inner.final_tape = new_tape();
  const Assign read(tape_, inner.is_joint() ? inner.tape : tape_);
  weights_.note_rows(block);
  weights_.add(block.results, seeds);
  inner.flush();
  for (const Step& step : std::views::reverse(block.steps)) {
    const Assign position(writer_.at, step.at);
    reverse(step);
    inner.flush();
  }
}

Code ReverseSweep::sweep_jointly(Frame& inner, const Block& block, Slice<Term> seeds) {
  sweep(inner, block, seeds);
  for (const Term empty : inner.tape) inner.place({{empty}, writer_.graph.dummy(empty.type())});
  return inner.way_back();
}

Terms ReverseSweep::found(Slice<Term> variables) const {
  Terms weights;
  for (const Term variable : variables) weights.push_back(weights_.find(variable));
  return weights;
}

Terms ReverseSweep::closing_weights(Frame& inner, Slice<Term> variables) {
  const Assign current(weights_.frame, &inner);
  Terms weights;
  for (const Term variable : variables) weights.push_back(weights_.or_zero(variable));
  inner.flush();
  return weights;
}

void ReverseSweep::reverse(const Step& step) {
  if (std::ranges::all_of(found(step.variables), std::logical_not())) return frame().place(step);
  switch (step.kind) {
    case Step::Kind::Call: return call(step);
    case Step::Kind::Invoke: return invoke(step);
    case Step::Kind::If: return branch(step);
    case Step::Kind::Loop: return loop(step);
    case Step::Kind::Build:
    case Step::Kind::Sum: return tabulation(step);
  }
}

void ReverseSweep::call(const Step& step) {
  if (step.calls(Primitive::Index)) {
    weights_.add_to_element(step);
  } else if (step.calls(Primitive::VecInit)) {
    literal_vector(step);
  } else if (const Entry entry = subject_.table.required(*step.callee, step.at);
             entry.kind == Entry::Kind::Own) {
    const Term weight = subject_.exported(step.callee->result, step.variables, found(step.variables),
                                          subject_.flattener.has_long_weights);
    const Term weights = subject_.call_own(entry, step, weight);
    weights_.add(step.inputs,
                 subject_.imported(frame().backward, step.callee->argument, step.inputs, weights));
  } else {
    weights_.add(step.inputs, by_entry(step, entry));
  }
  frame().place(step);
}

void ReverseSweep::literal_vector(const Step& step) {
  const std::size_t width = step.inputs.size() / step.callee->argument.size();
  for (std::size_t i = 0; i < step.callee->argument.size(); ++i) {
    const Slice<Term> leaves = Slice<Term>(step.inputs).subspan(i * width, width);
    if (std::ranges::none_of(leaves, [&](Term leaf) { return weights_.activity.is_active(leaf); })) continue;
    const Term position = writer_.graph.integer(static_cast<std::int64_t>(i));
    const Term element = writer_.library("index", {position, weights_.find(step.variables[0])});
    weights_.add(leaves, Subject::spread(leaves, writer_.unpack(frame().backward, element, "d")));
  }
}

// The weights on the operands. What the entry reads from a tensor among those, it reads on the way forward.
Terms ReverseSweep::by_entry(const Step& step, const Entry& entry) {
  Terms outputs;
  std::ranges::copy_if(step.variables, std::back_inserter(outputs), holds_float, &Term::type);
  const Terms seeds = closing_weights(frame(), outputs);
  const Linear linear = is_of_scalars(*step.callee) && weights_.activity.may_be_discarded(outputs[0])
                            ? subject_.guarded(entry, step, seeds[0])
                            : subject_.linear(entry, step, seeds);
  Terms weights = Subject::spread(step.inputs, linear.results);
  Terms asked;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    if (weights_.activity.is_active(step.inputs[i])) asked.push_back(weights[i]);
  }

  Variables late;
  late.add(joined({seeds, step.variables}));
  for (const Binding& binding : pruned(linear.code, asked)) {
    if (step.callee->argument.holds_tensor() && !late.is_read_by(binding.value)) {
      frame().add_forward(binding);
    } else {
      late.add(binding.variables);
      frame().backward.push_back(binding);
    }
  }
  for (const Term weight : asked) frame().need(weight);
  return weights;
}

}  // namespace rewrite::derive
