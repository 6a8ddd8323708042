// The part of the ReverseSweep that deals with branches and loops. See Note [Reverse sweep].
#include <algorithm>
#include <array>
#include <ranges>

#include "derive/counting.hpp"
#include "derive/reverse.hpp"

namespace rewrite::derive {
namespace {

// Then a column is no larger than a tensor that the program has made.
bool reads_at_its_index(const Step& sum) {
  return std::ranges::any_of(sum.blocks[0].steps, [&](const Step& step) {
    return step.calls(Primitive::Index) &&
           std::ranges::equal(Slice<Term>(step.inputs).first(step.inputs.size() - 1), sum.binders);
  });
}

}  // namespace

void ReverseSweep::branch(const Step& step) {
  Graph& graph = writer_.graph;
  Terms holders = weights_.carried_for(weights_.activity.reached_by(step));
  for (Term& variable : holders) variable = weights_.holder(variable);
  const Terms before = found(holders);
  const auto restore = [&](const Terms& weights) {
    for (std::size_t i = 0; i < holders.size(); ++i) weights_.set(holders[i], weights[i]);
  };

  std::vector<Frame> sides;
  std::array<Terms, 2> after;
  for (const Block& block : step.blocks) {
    restore(before);
    sweep(sides.emplace_back(Frame::apart(block, {}, subject_.flattener.changing)), block,
          found(step.variables));
    after[sides.size() - 1] = found(holders);
  }
  Terms changed;
  for (std::size_t i = 0; i < holders.size(); ++i) {
    if (after[0][i] != before[i] || after[1][i] != before[i]) changed.push_back(holders[i]);
  }

  std::array<Terms, 2> received;
  std::array<Term, 2> backward;
  for (std::size_t side = 0; side < 2; ++side) {
    restore(after[side]);
    const Terms weights = closing_weights(sides[side], changed);
    received[side] = writer_.like(sides[side].saved);
    const Binding saved{sides[side].saved, graph.argument_of(received[side])};
    backward[side] = writer_.around({saved}, writer_.giving(sides[side].way_back(), weights));
  }
  Terms outputs;
  for (const Term variable : changed) outputs.push_back(weights_.renew(variable));
  frame().backward.push_back(
      {outputs, graph.branch(writer_.giving(step.test), backward[0], backward[1], step.at)});

  const bool has_tape =
      std::ranges::any_of(sides, [](const Frame& side) { return side.tape != side.final_tape; });
  if (!has_tape && received[0].empty() && received[1].empty()) return frame().place(step);
  const Terms tape = has_tape ? std::exchange(frame().tape, new_tape()) : Terms();
  const auto forward = [&](std::size_t side) {
    const auto saved = [&](std::size_t own) {
      return own == side ? sides[own].saved : writer_.dummies(types_of(sides[own].saved));
    };
    const Terms results =
        joined({step.blocks[side].results, saved(0), saved(1), has_tape ? sides[side].final_tape : tape});
    const Term body = writer_.giving(sides[side].forward(), results);
    return has_tape ? writer_.around({{sides[side].tape, graph.argument_of(frame().tape)}}, body) : body;
  };
  const Term then = forward(0);
  frame().place({joined({step.variables, received[0], received[1], tape}),
                 graph.branch(writer_.giving(step.test), then, forward(1), step.at)});
}

void ReverseSweep::repeat(const Step& step, Repetition back, const std::function<Code(Terms& next)>& body) {
  const Terms carried = weights_.carried_for(weights_.activity.reached_by(step));
  weights_.lend(carried, [&] {
    for (const Term variable : carried) {
      back.start.push_back(weights_.or_zero(variable));
      back.state.push_back(weights_.renew(variable));
    }
    Terms next;
    const Code code = body(next);
    for (const Term variable : carried) {
      next.push_back(weights_.find(variable));
      back.outputs.push_back(weights_.renew(variable));
    }
    frame().backward.push_back(
        {back.outputs, writer_.for_each_index(back.size, back.index, back.state, back.start, code, next)});
  });
}

// Saves the variables of the loop that the way back needs, or else gives them from the number of the turn.
Code ReverseSweep::counters(const Step& step, Frame& turn, Term number) {
  Code code;
  for (std::size_t i = 0; i < step.binders.size(); ++i) {
    const Term variable = step.binders[i];
    if (!turn.needs({variable})) continue;
    if (const Term value = counter_at(writer_, step, i, number)) {
      code.push_back({{variable}, value});
    } else {
      turn.saved.push_back(variable);
    }
  }
  return code;
}

void ReverseSweep::loop(const Step& step) {
  Graph& graph = writer_.graph;
  const Block& block = step.blocks[0];
  Terms active;
  Terms last;
  Terms first;
  Terms seeds(step.binders.size());
  Repetition back{.size = {writer_.variable("turns", Type::integer())},
                  .index = {writer_.variable("k", Type::integer())}};
  for (std::size_t i = 0; i < step.binders.size(); ++i) {
    if (!weights_.activity.is_active(step.binders[i])) continue;
    active.push_back(step.binders[i]);
    last.push_back(step.variables[i]);
    first.push_back(step.inputs[i]);
    seeds[i] = back.state.emplace_back(subject_.tangent_variable(step.binders[i]));
  }
  back.start = closing_weights(frame(), last);
  back.outputs = writer_.like(back.state);

  Frame turn = Frame::apart(block, step.binders, subject_.flattener.changing);
  Term records;
  repeat(step, back, [&](Terms& next) {
    sweep(turn, block, seeds);
    next = closing_weights(turn, active);
    Code code;
    const Term latest = writer_.library("sub", {back.size[0], graph.integer(1)});
    const Term number = writer_.bind(code, writer_.library("sub", {latest, back.index[0]}), "turn");
    append(code, counters(step, turn, number));
    if (!turn.saved.empty()) {
      records = writer_.variable("records", Type::tensor(1, Type::argument_of(types_of(turn.saved))));
      code.push_back({turn.saved, writer_.library("index", {number, records})});
    }
    append(code, turn.way_back());
    return code;
  });
  weights_.add(first, back.outputs);

  Terms state = step.binders;
  Terms start = step.inputs;
  Terms next = block.results;
  Terms outputs = step.variables;
  const auto carry = [&](Term variable, Term initial, Term following, Term output) {
    state.push_back(variable);
    start.push_back(initial);
    next.push_back(following);
    outputs.push_back(output);
  };
  const Term count = writer_.variable("turns", Type::integer());
  carry(count, graph.integer(0), writer_.library("add", {count, graph.integer(1)}), back.size[0]);
  if (records) {
    const Term so_far = writer_.like({records})[0];
    const Term record = graph.argument_of(turn.saved);
    if (const Term turns = turns_of(writer_, step)) {
      carry(so_far, writer_.library("constVec", {turns, graph.dummy(record.type())}),
            writer_.library("set", {count, record, so_far}), records);
    } else {
      carry(so_far, graph.dummy(records.type()), writer_.library("$push", {so_far, record}), records);
    }
  }
  if (turn.tape != turn.final_tape) {
    const Terms tape = std::exchange(frame().tape, new_tape());
    for (std::size_t i = 0; i < tape.size(); ++i)
      carry(turn.tape[i], frame().tape[i], turn.final_tape[i], tape[i]);
  }
  frame().place(
      {outputs, writer_.loop(state, start, writer_.giving(step.test), turn.forward(), next, state)});
}

// The elements are taken in their own order. So a sum that only the value needs is added up here too, and not
// twice.
void ReverseSweep::tabulation(const Step& step) {
  Graph& graph = writer_.graph;
  const Block& block = step.blocks[0];
  const bool is_sum = step.kind == Step::Kind::Sum;
  const bool is_needed = frame().needs(step.variables);
  const bool adds_up =
      is_sum && !is_needed && frame().wants(step.variables) && !step.value.type().holds_tensor();
  const bool has_room = frame().is_joint() && (!is_sum || reads_at_its_index(step));
  using enum Columns::Scope;
  Columns columns(writer_, step, !has_room ? None : is_sum && !is_needed ? Sums : All);

  const Term extent = writer_.library("$extent", {graph.argument_of(step.inputs)});
  Repetition back{.size = writer_.unpack(frame().backward, extent, "n"), .index = step.binders};
  if (adds_up) {
    back.state = writer_.like(step.variables);
    back.start = writer_.dummies(types_of(step.variables));
    back.outputs = step.variables;
  }
  const Terms weights = found(step.variables);
  repeat(step, back, [&](Terms& next) {
    Frame element = Frame::joint(adds_up ? block.results : Terms(), &columns);
    Terms seeds = weights;
    if (!is_sum) {
      const Term weight = writer_.library("index", {graph.argument_of(step.binders), weights[0]});
      seeds = Subject::spread(block.results, writer_.unpack(element.backward, weight, "d"));
    }
    for (std::size_t i = 0; i < back.state.size(); ++i)
      next.push_back(writer_.library("add", {back.state[i], block.results[i]}));
    return sweep_jointly(element, block, seeds);
  });
  if (!adds_up) frame().place(columns.step(), true);
  for (const Binding& column : std::views::reverse(columns.added())) frame().place(column, true);
}

}  // namespace rewrite::derive
