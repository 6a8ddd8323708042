#include "counterexample/assumed_facts.hpp"

#include <algorithm>

#include "front/facts.hpp"
#include "front/program.hpp"
#include "support/assign.hpp"

namespace rewrite {
namespace {

class Assumer {
 public:
  Assumer(Program& program, const Rule& rule) : facts_(program.facts()), graph_(program.graph), rule_(rule) {}

  std::optional<Rule> assume() {
    if (rule_.purpose == Rule::Purpose::Infer) state_claim();
    assume_in(rule_.guard, true);
    Terms meanings;
    rule_.left = replace_reads(rule_.left, meanings);
    rule_.right = replace_reads(rule_.right, meanings);
    if (reads_.empty() && !rule_.fact) return std::nullopt;

    if (!meanings.empty()) {
      static const Form holds{.kind = Form::Kind::Name, .text = Symbol(":holds")};
      Guard both{Guard::Kind::All,
                 &holds,
                 {},
                 {{.form = &holds, .term = given(meanings, graph_.boolean(true), true)}}};
      if (rule_.guard_form != nullptr) both.parts.push_back(rule_.guard);
      rule_.guard = std::move(both);
      if (rule_.guard_form == nullptr) rule_.guard_form = &holds;
    }
    for (Term* side : {&rule_.left, &rule_.right}) {
      Terms components = values_;
      components.push_back(*side);
      *side = graph_.tuple(components);
    }
    rule_.assumes_facts = true;
    rule_.apart = false;
    return std::move(rule_);
  }

 private:
  void state_claim() {
    const Term pattern = rule_.left;
    Term subject = pattern;
    // A pattern with a `_` cannot be written again.
    if (!can_rewrite(rule_, pattern, pattern)) {
      subject = add_parameter(Symbol("(subject)"), pattern.type());
      rule_.left = graph_.meta(Symbol("as"), pattern.type(), {pattern, subject});
    }
    const Term claim = facts_.meaning(*facts_.find(rule_.fact, pattern.type()), subject, rule_.right);
    rule_.left = graph_.tuple({rule_.left, graph_.boolean(true)});
    rule_.right = graph_.tuple({subject, claim});
    rule_.purpose = Rule::Purpose::Rewrite;
    rule_.moves_effects = false;
  }

  // Each condition answers for its own facts, since `or` needs only one of its operands to be known.
  void assume_in(Guard& guard, bool wants_true) {
    for (Guard& part : guard.parts) assume_in(part, wants_true != (guard.kind == Guard::Kind::Not));
    if (!guard.term) return;
    Terms meanings;
    const Term condition = replace_reads(guard.term, meanings);
    guard.term = given(meanings, condition, wants_true);
  }

  Term given(Slice<Term> meanings, Term condition, bool wants_true) {
    for (const Term meaning : meanings)
      condition = graph_.branch(meaning, condition, graph_.boolean(!wants_true));
    return condition;
  }

  Term replace_reads(Term term, Terms& meanings) {
    if (const FactDeclaration* fact = assumable(term)) {
      const Term value = value_of(term);
      meanings.push_back(facts_.meaning(*fact, term[0], value));
      return value;
    }
    Terms operands;
    for (const Term operand : term.operands()) operands.push_back(replace_reads(operand, meanings));
    const Term replaced = graph_.with_operands(term, operands);
    if (std::ranges::count(rule_.function_names, term) > 0) rule_.function_names.push_back(replaced);
    return replaced;
  }

  const FactDeclaration* assumable(Term read) const {
    if (!reads_fact(read) || rule_.on_definition || rule_.left.type().holds_function()) return nullptr;
    const auto is_inner = [&](VariableId id) {
      return std::ranges::none_of(rule_.parameters, [&](const RuleParameter& parameter) {
        return parameter.variable.id() == id && !parameter.is_sequence;
      });
    };
    const FactDeclaration* fact = facts_.find(fact_read_by(read), read[0].type());
    return fact != nullptr && fact->holds != nullptr && !read.free_variables().any_of(is_inner) ? fact
                                                                                                : nullptr;
  }

  // It is named as the read is written.
  Term value_of(Term read) {
    const auto known = std::ranges::find_if(reads_, [&](Term other) { return equal(other, read); });
    if (known != reads_.end()) return values_[static_cast<std::size_t>(known - reads_.begin())];
    const Form* form = nullptr;
    for (const Form* part : {rule_.guard_form, rule_.right_form, rule_.left_form}) {
      if (form == nullptr && part != nullptr) form = form_at({part, 1}, read.position());
    }
    reads_.push_back(read);
    return values_.emplace_back(
        any_value(form != nullptr ? to_string(*form) : std::string(fact_read_by(read).text()), read.type()));
  }

  // The solver takes only rules whose variables are scalars.
  Term any_value(const std::string& name, Type type) {
    if (!type.is(TypeKind::Tuple) || type.has_repeat()) return add_parameter(Symbol(name), type);
    Terms components;
    for (const Type each : type.operands())
      components.push_back(
          any_value(fmt::format("(get${}${} {})", components.size() + 1, type.size(), name), each));
    return graph_.tuple(components);
  }

  Term add_parameter(Symbol name, Type type) {
    const Term variable = graph_.variable_for({}, name, type);
    rule_.parameters.push_back(
        {.name = name, .type = type, .position = rule_.position, .variable = variable});
    return variable;
  }

  DeclaredFacts& facts_;
  Graph& graph_;
  Rule rule_;
  Terms reads_;
  Terms values_;  // the variables for each
};

}  // namespace

std::optional<Rule> with_facts_assumed(Program& program, const Rule& rule) {
  if (rule.purpose == Rule::Purpose::Rewrite && fact_reads(rule).empty()) return std::nullopt;
  const Assign as_written(program.graph.makes_template, true);
  return Assumer(program, rule).assume();
}

Term without_assumed(Graph& graph, Term side) {
  if (side.is(Kind::Tuple) &&
      std::ranges::all_of(side.operands().first(side.operands().size() - 1), &Term::is_total))
    return side.body();
  if (is_step(side)) return graph.with_operands(side, {side[0], without_assumed(graph, side[1])});
  return graph.get(side, side.type().size() - 1);
}

}  // namespace rewrite
