// The part of the Flattener that deals with data and calls.
#include "derive/flattener.hpp"

#include <algorithm>

#include "ir/substitute.hpp"
#include "support/assign.hpp"
#include "support/stack.hpp"

namespace rewrite::derive {

Block Flattener::flatten(Term lambda, Slice<Term> argument) {
  bind(lambda.binders(), argument);
  return in_block([&] { return value(lambda.body()); });
}

Block Flattener::flatten_entry(const Function& entry, const Step& call, Slice<Term> tangents) {
  const Assign known(known_call_, &call);
  const Assign position(writer_.at, call.at);
  return flatten(copy(graph_, entry.body, call.at), joined({call.inputs, tangents}));
}

const Routine& Flattener::routine(Function& function) {
  if (const auto known = routine_of_.find(&function); known != routine_of_.end()) return *known->second;
  Routine& made = routines_.emplace_back(Routine{&function});
  routine_of_[&function] = &made;
  const Assign recursion(is_in_recursion_, function.recursive);
  const Assign position(writer_.at, writer_.at);
  const Assign name(name_, {});
  const Term lambda = callees_.prepared(function.body);
  made.parameters = new_leaves(lambda.binders());
  if (callees_.updates(lambda)) note_changing(made.parameters);
  made.body = flatten(lambda, made.parameters);
  return made;
}

void Flattener::note_changing(Slice<Term> leaves) {
  for (const Term leaf : leaves) {
    if (leaf.type().holds_tensor()) changing.add(leaf);
  }
}

void Flattener::bind(Slice<Term> variables, Slice<Term> leaves) {
  for (const Term variable : variables) {
    const std::size_t count = leaf_count(variable.type());
    leaves_[ordinal(variable.id())] = joined({leaves.first(count)});
    leaves = leaves.subspan(count);
  }
}

Terms Flattener::new_leaves(Slice<Term> variables) {
  Terms leaves;
  for (const Term variable : variables) {
    for (const Type type : leaf_types(variable.type()))
      leaves.push_back(graph_.variable(variable.name(), type));
  }
  bind(variables, leaves);
  return leaves;
}

Block Flattener::in_block(const std::function<Terms()>& fill) {
  Block block;
  const Assign inside(block_, &block);
  const Assign position(writer_.at, writer_.at);
  block.results = fill();
  return block;
}

Terms Flattener::add(Step step, Term value, Slice<Type> types) {
  step.at = writer_.at;
  step.value = value;
  const bool is_new = step.kind == Step::Kind::Build || step.kind == Step::Kind::Sum;
  for (const Type type : types) step.variables.push_back(writer_.variable(name_ ? name_.text() : "t", type));
  if (!is_new && changing.is_read_by(value)) note_changing(step.variables);
  return block_->steps.emplace_back(std::move(step)).variables;
}

Terms Flattener::value(Term term, Symbol name) {
  const Assign named(name_, name);
  const Assign position(writer_.at, writer_.at);
  const Outcome result = outcome(term);
  return result.exits.empty() ? writer_.dummies(leaf_types(term.type())) : result.exits[0].values;
}

Terms Flattener::values(Slice<Term> terms) {
  Terms leaves;
  for (const Term term : terms) std::ranges::copy(value(term), std::back_inserter(leaves));
  return leaves;
}

Flattener::Outcome Flattener::outcome(Term term) {
  check_stack();
  for (;;) {
    if (term.position()) writer_.at = term.position();
    if (const Term simpler = specialiser_.simplified(term); simpler != term) {
      term = simpler;
    } else if (term.is(Kind::Stream) || (is_step(term) && term[0].type().holds_function())) {
      term = callees_.lowered(term);
      if (is_step(term) && term[0].type().holds_function())
        fail(writer_.at, "cannot differentiate this stage, since it is not part of a stream");
    } else if (term.is(Kind::Assert)) {
      // A condition of the library's stays in sight, since that makes the assert a mere trap.
      const bool is_library = is_library_check(term[0]);
      const Term condition =
          is_library ? writer_.call(term[0].callee(), values(term[0].operands())) : value(term[0])[0];
      add({}, writer_.check(condition), {});
      term = term.body();
    } else if (is_step(term)) {
      bind(term.binders(), value(term[0], term.binders().size() == 1 ? term.binders()[0].name() : Symbol()));
      term = term.body();
    } else {
      break;
    }
  }
  switch (term.kind()) {
    case Kind::If:
      return branch(value(term[0])[0], [&] { return outcome(term[1]); }, [&] { return outcome(term[2]); });
    case Kind::Loop: return loop(term);
    case Kind::Join: return join(term);
    case Kind::Jump: return {{{term[0], values(term.operands().subspan(1))}}};
    default: return {{{{}, data(term)}}};
  }
}

Terms Flattener::data(Term term) {
  switch (term.kind()) {
    case Kind::Literal: return {term};
    case Kind::Dummy: return writer_.dummies(leaf_types(term.type()));
    case Kind::Tuple: return values(term.operands());
    case Kind::Call: return call(term);
    case Kind::Variable: {
      const auto [entry, is_captured] = leaves_.try_emplace(ordinal(term.id()));
      if (is_captured) entry->second = writer_.unpack(prologue, term, term.name().text());
      return entry->second;
    }
    case Kind::Get: {
      std::size_t first = 0;
      for (const Type earlier : term[0].type().operands().first(term.component()))
        first += leaf_count(earlier);
      const Terms all = value(term[0]);
      return joined({Slice<Term>(all).subspan(first, leaf_count(term.type()))});
    }
    default: fail(writer_.at, "cannot differentiate this, since the function is not known at compile time");
  }
}

Terms Flattener::call(Term term) {
  Function& callee = term.callee();
  const bool is_sum = callee.declaration->is_library() && callee.name == "sumbuild";
  if (is_sum || callee.primitive() == Primitive::Build) return tabulate(term);
  const bool takes_function = callee.argument.holds_function();
  if (callees_.looks_into(callee)) {
    if (!callees_.is_outlined(callee)) return value(specialiser_.inlined(term, callee), name_);
    if (takes_function) return value(specialiser_.specialised(term), name_);
  }
  if (takes_function) {
    fail(writer_.at, "cannot differentiate this call of `{}`: it takes a function, and has no `:means`",
         callee.name.text());
  }
  return call_on_leaves(callee, values(term.operands()));
}

Terms Flattener::call_on_leaves(Function& callee, const Terms& inputs) {
  if (known_call_ != nullptr && known_call_->callee == &callee && known_call_->inputs == inputs)
    return known_call_->variables;
  const Slice<Term> leaves = inputs;
  switch (callee.primitive()) {
    case Primitive::Tap: return joined({leaves.subspan(1)});
    case Primitive::Some: return joined({{graph_.boolean(true)}, inputs});
    case Primitive::IsMissing: return add({}, writer_.library("not", {inputs[0]}), {Type::boolean()});
    case Primitive::OrElse: {
      const std::size_t count = leaf_count(callee.result);
      const auto give = [&](std::size_t first) {
        return [=] { return Outcome{{{{}, joined({leaves.subspan(first, count)})}}}; };
      };
      return branch(inputs[0], give(1), give(1 + count)).exits[0].values;
    }
    case Primitive::Push:
    case Primitive::Extend: has_long_weights = has_long_weights || holds_float(callee.result); break;
    default: break;
  }
  Step step{.inputs = inputs, .callee = &callee};
  if (callees_.looks_into(callee)) {
    step.kind = Step::Kind::Invoke;
    step.routine = &routine(callee);
  }
  Term made = writer_.call(callee, inputs);
  if (callee.primitive() == Primitive::Push && holds_float(callee.result))
    made = writer_.library("$push_after_reads", made.operands());
  return add(std::move(step), writer_.as_leaves(made), leaf_types(callee.result));
}

// See Note [Changing tensors]. To run a recursive call again at each level would multiply the work by the
// depth.
bool Flattener::needs_turns(Term lambda) const {
  const bool reads_changing = lambda.free_variables().any_of([&](VariableId id) {
    const auto found = leaves_.find(ordinal(id));
    return found != leaves_.end() && changing.has_any(found->second);
  });
  return known_call_ == nullptr &&
         (reads_changing || (is_in_recursion_ && std::ranges::any_of(callees(lambda), &Function::recursive)));
}

Terms Flattener::tabulate(Term term) {
  const bool builds = term.primitive() == Primitive::Build;
  const Term lambda = term[1];
  if (!lambda.is(Kind::Lambda)) return data(lambda);
  if (holds_float(term.type()) && needs_turns(lambda)) {
    Function& in_turn = builds ? writer_.library("$build_in_turn", term.operands()).callee() : term.callee();
    return value(specialiser_.inlined(term, in_turn), name_);
  }
  has_long_weights = has_long_weights || (!builds && term.type().holds_tensor());
  Step step{.kind = builds ? Step::Kind::Build : Step::Kind::Sum,
            .inputs = value(term[0]),
            .callee = &term.callee()};
  step.binders = new_leaves(lambda.binders());
  step.blocks.push_back(in_block([&] { return value(lambda.body()); }));
  const Term whole = writer_.tabulate(step, step.blocks[0].code());
  return add(std::move(step), whole, leaf_types(term.type()));
}

}  // namespace rewrite::derive
