#include "egraph/extract/term_writer.hpp"

#include <ranges>

#include "ir/function.hpp"

namespace rewrite::egraph {
namespace {

class TermWriter {
 public:
  TermWriter(Graph& terms, const Vocabulary& vocabulary, const Layout& layout, Map<Term, Node>& nodes)
      : terms_(terms),
        vocabulary_(vocabulary),
        nodes_(nodes),
        steps_(layout.steps),
        states_(layout.steps.size()),
        lets_(layout.blocks) {}

  Term write(Layout::StepId result) {
    count_uses(result);
    for (Layout::StepId id = 0; id < steps_.size(); ++id) {
      if (states_[id].uses != 0) build(steps_[id], states_[id]);
    }
    return terms_.after(lets_[0], states_[result].term);
  }

 private:
  struct State {
    std::uint32_t uses = 0;
    bool is_used_from_afar = false;
    Term term;
  };

  void count_uses(Layout::StepId result) {
    states_[result].uses = 1;
    for (std::size_t id = steps_.size(); id-- > 0;) {
      if (states_[id].uses == 0) continue;
      const Layout::Step& user = steps_[id];
      const std::size_t strict = user.operands.size() - user.regions.size();
      const std::uint32_t epoch =
          user.epoch - (has_any(vocabulary_[user.op].traits, Traits::Updates) ? 1 : 0);
      for (std::size_t i = 0; i < user.operands.size(); ++i) {
        const Layout::Step& used = steps_[user.operands[i]];
        // A stage stays in its stream, where the rules that lower it can see it.
        const bool is_in_time = used.epoch == epoch ||
                                (!used.variable && !used.unpacking && vocabulary_[used.op].type.is_stage());
        const bool is_near =
            i < strict ? used.block == user.block && is_in_time : used.block == user.regions[i - strict];
        State& state = states_[user.operands[i]];
        ++state.uses;
        state.is_used_from_afar = state.is_used_from_afar || !is_near;
      }
    }
  }

  void build(const Layout::Step& step, State& state) {
    if (step.variable) return void(state.term = step.variable);
    if (step.unpacking) return unpack(step, state);
    const Meaning& meaning = vocabulary_[step.op];
    if (meaning.is(Kind::Get) && steps_[step.operands[0]].unpacking)
      return void(state.term = parts_.at(step.operands[0])[meaning.term.component()]);

    Terms operands;
    for (const Layout::StepId operand : step.operands) operands.push_back(states_[operand].term);
    const std::size_t strict = operands.size() - step.regions.size();
    for (std::size_t i = strict; i < operands.size(); ++i)
      operands[i] = terms_.after(lets_[step.regions[i - strict]], operands[i]);
    state.term = vocabulary_.make(step.op, operands, step.binders, step.position);
    if (vocabulary_.prices()[step.op].varies) nodes_[state.term] = step.node;

    const bool is_free = is_trivial(state.term) && is_constant(state.term);
    const bool is_shared = (state.uses > 1 || state.is_used_from_afar) && !is_free;
    if (state.term.is_atom() || !state.term.is_pure() || !(is_shared || step.name)) return;
    static const Symbol shared_name("t");
    const Term variable =
        terms_.variable_for(state.term, step.name ? step.name : shared_name, {}, step.position);
    lets_[step.block].push_back(terms_.let(variable, state.term, variable, step.position));
    state.term = variable;
  }

  void unpack(const Layout::Step& step, State& state) {
    const Term tuple = states_[step.operands[0]].term;
    Terms& parts = parts_[static_cast<Layout::StepId>(&step - steps_.data())];
    for (const Term old : step.unpacking.binders())
      parts.push_back(terms_.variable_for(tuple, old.name(), old.type(), old.position()));
    const Term whole = terms_.tuple(parts);
    lets_[step.block].push_back(terms_.unpack(parts, tuple, whole, step.unpacking.position()));
    state.term = tuple.is_atom() ? tuple : whole;
  }

  Graph& terms_;
  const Vocabulary& vocabulary_;
  Map<Term, Node>& nodes_;
  const std::vector<Layout::Step>& steps_;
  std::vector<State> states_;
  std::vector<Terms> lets_;  // by block, each around a body of no account
  Map<Layout::StepId, Terms> parts_;
};

}  // namespace

Term write_term(Graph& terms, const Vocabulary& vocabulary, const Layout& layout, Map<Term, Node>& nodes) {
  return TermWriter(terms, vocabulary, layout, nodes).write(layout.result);
}

}  // namespace rewrite::egraph
