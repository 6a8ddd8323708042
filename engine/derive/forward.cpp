// Forward mode: each active variable gets a tangent, which is computed beside it.
#include <map>

#include "derive/activity.hpp"
#include "derive/subject.hpp"
#include "support/assign.hpp"
#include "support/stack.hpp"

namespace rewrite::derive {
namespace {

// By the routine, and which of its parameters and results are active.
using ForwardVariants = std::map<std::pair<const Routine*, std::vector<bool>>, Function*>;

class ForwardSweep {
 public:
  ForwardSweep(Subject& subject, ForwardVariants& variants, Activity activity)
      : subject_(subject), writer_(subject.writer), variants_(variants), activity_(std::move(activity)) {}

  void set(Slice<Term> leaves, Slice<Term> tangents) {
    for (std::size_t i = 0; i < leaves.size(); ++i) {
      if (tangents[i]) tangents_[leaves[i]] = tangents[i];
    }
  }

  Terms known(Slice<Term> leaves) const {
    Terms found;
    for (const Term leaf : leaves) {
      const auto entry = tangents_.find(leaf);
      found.push_back(entry != tangents_.end() && activity_.is_active(leaf) ? entry->second : Term());
    }
    return found;
  }

  Code sweep(const Block& block) {
    check_stack();
    Code code;
    for (const Step& step : block.steps) {
      const Assign position(writer_.at, step.at);
      if (!activity_.is_active(step)) {
        code.push_back(step);
        continue;
      }
      switch (step.kind) {
        case Step::Kind::Call: call(code, step); break;
        case Step::Kind::Invoke: invoke(code, step); break;
        case Step::Kind::If: branch(code, step); break;
        case Step::Kind::Loop: loop(code, step); break;
        case Step::Kind::Build: build(code, step); break;
        case Step::Kind::Sum: sum(code, step); break;
      }
    }
    return code;
  }

 private:
  // Of the leaves that hold a Float, with zeros written out.
  Terms tangents_of(Code& code, Slice<Term> leaves) {
    Terms all;
    for (const Term leaf : leaves) {
      if (!holds_float(leaf.type())) continue;
      const Term tangent = known({leaf})[0];
      all.push_back(tangent ? tangent : writer_.bind(code, subject_.zero(leaf), "zero"));
    }
    return all;
  }

  // Those of the atoms that stand in the place of an active variable.
  Terms beside_active(Slice<Term> atoms, Slice<Term> variables) const {
    Terms found;
    for (std::size_t i = 0; i < atoms.size(); ++i) {
      if (activity_.is_active(variables[i])) found.push_back(atoms[i]);
    }
    return found;
  }

  Terms new_tangents(Slice<Term> variables) {
    Terms made;
    for (const Term variable : variables)
      made.push_back(tangents_[variable] = subject_.tangent_variable(variable));
    return made;
  }

  // Binds the step's variables, and tangents for the active ones.
  void bind_both(Code& code, const Step& step, Term value) {
    code.push_back(
        {joined({step.variables, new_tangents(beside_active(step.variables, step.variables))}), value});
  }

  Term results_and_tangents(const Block& block, const Step& step) {
    Code code = sweep(block);
    const Terms tangents = tangents_of(code, beside_active(block.results, step.variables));
    return writer_.giving(code, joined({block.results, tangents}));
  }

  void branch(Code& code, const Step& step) {
    const Term then = results_and_tangents(step.blocks[0], step);
    const Term otherwise = results_and_tangents(step.blocks[1], step);
    bind_both(code, step, writer_.graph.branch(writer_.giving(step.test), then, otherwise, step.at));
  }

  void sum(Code& code, const Step& step) {
    bind_both(
        code, step,
        writer_.tabulate("sumbuild", step.inputs, step.binders, results_and_tangents(step.blocks[0], step)));
  }

  void build(Code& code, const Step& step) {
    const Type element = step.variables[0].type().element();
    const Terms& results = step.blocks[0].results;
    Code body = sweep(step.blocks[0]);
    const Term tangent = writer_.pack(inner_tangent(element), tangents_of(body, results));
    const Term both = writer_.around(body, writer_.graph.tuple({writer_.pack(element, results), tangent}));
    bind_both(code, step, writer_.tabulate("$build_each", step.inputs, step.binders, both));
  }

  void loop(Code& code, const Step& step) {
    const Terms& results = step.blocks[0].results;
    const Terms start = joined({step.inputs, tangents_of(code, beside_active(step.inputs, step.binders))});
    const Terms state = joined({step.binders, new_tangents(beside_active(step.binders, step.binders))});
    Code body = sweep(step.blocks[0]);
    const Terms next = joined({results, tangents_of(body, beside_active(results, step.binders))});
    code.push_back({joined({step.variables, new_tangents(beside_active(step.variables, step.binders))}),
                    writer_.loop(state, start, writer_.giving(step.test), body, next, state)});
  }

  void call(Code& code, const Step& step) {
    if (step.calls(Primitive::VecInit)) return literal_vector(code, step);
    const Entry entry = subject_.table.required(*step.callee, step.at);
    if (entry.kind == Entry::Kind::Transposed) return add_up_operands(code, step, entry);
    if (entry.kind == Entry::Kind::Own) {
      code.push_back(step);
      const Term change = subject_.exported(step.callee->argument, step.inputs, known(step.inputs));
      const Term tangent = subject_.call_own(entry, step, change);
      return set(step.variables, subject_.imported(code, step.callee->result, step.variables, tangent));
    }
    const Terms changes = tangents_of(code, step.inputs);
    code.push_back(step);
    const Linear linear = subject_.linear(entry, step, changes);
    append(code, pruned(linear.code, linear.results));
    set(step.variables, Subject::spread(step.variables, linear.results));
  }

  void literal_vector(Code& code, const Step& step) {
    const Term elements = writer_.pack(inner_tangent(step.callee->argument), tangents_of(code, step.inputs));
    code.push_back(step);
    code.push_back({new_tangents(step.variables), writer_.library("Vec_init", elements.operands())});
  }

  // A partial derivative of a scalar is its own transpose. Any change may be the zero of a constant.
  void add_up_operands(Code& code, const Step& step, const Entry& entry) {
    code.push_back(step);
    const Terms changes = known(step.inputs);
    Term total;
    for (std::size_t i = 0; i < changes.size(); ++i) {
      if (!changes[i]) continue;
      const Linear linear = subject_.guarded(entry, step, changes[i]);
      const Term part = Subject::spread(step.inputs, linear.results)[i];
      if (is_zero(part)) continue;
      append(code, pruned(linear.code, {part}));
      total = total ? writer_.bind(code, writer_.library("add", {total, part}), "d") : part;
    }
    set(step.variables, {total});
  }

  void invoke(Code& code, const Step& step) {
    const Terms changes = tangents_of(code, beside_active(step.inputs, step.inputs));
    bind_both(code, step, writer_.graph.call(variant(step), joined({step.inputs, changes}), step.at));
  }

  // Takes the parameters and the tangents of the active ones, and gives the same of the results.
  Function& variant(const Step& step) {
    const Routine& routine = *step.routine;
    std::vector<bool> pattern;
    for (const Term atom : joined({step.inputs, step.variables}))
      pattern.push_back(activity_.is_active(atom));
    Function*& known_variant = variants_[{&routine, pattern}];
    if (known_variant != nullptr) return *known_variant;

    const Terms varied = beside_active(routine.parameters, step.inputs);
    const Terms asked = beside_active(routine.body.results, step.variables);
    ForwardSweep inner(subject_, variants_, Activity(routine.body, varied, asked));
    const Terms parameters = joined({routine.parameters, inner.new_tangents(varied)});
    SmallVector<Type> results = types_of(routine.body.results);
    for (const Term result : asked) results.push_back(inner_tangent(result.type()));
    Function& made = writer_.invent(*routine.function, "jvp", Type::argument_of(types_of(parameters)),
                                    Type::argument_of(results));
    known_variant = &made;
    Code code = inner.sweep(routine.body);
    const Terms tangents = inner.tangents_of(code, asked);
    writer_.define(made, parameters, writer_.giving(code, joined({routine.body.results, tangents})));
    return made;
  }

  Subject& subject_;
  Writer& writer_;
  ForwardVariants& variants_;
  Activity activity_;
  Map<Term, Term> tangents_;
};

}  // namespace

Term jvp(Subject& subject, Term change) {
  const Terms& results = subject.body.results;
  ForwardVariants variants;
  ForwardSweep forward(subject, variants,
                       Activity(subject.body, Subject::exposed(subject.argument, subject.parameters),
                                Subject::exposed(subject.result, results)));
  Code code = subject.flattener.prologue;
  forward.set(subject.parameters, subject.imported(code, subject.argument, subject.parameters, change));
  append(code, forward.sweep(subject.body));
  return subject.writer.around(code, subject.exported(subject.result, results, forward.known(results)));
}

}  // namespace rewrite::derive
