#include "front/facts.hpp"

#include <algorithm>
#include <array>

#include "front/declarations.hpp"
#include "front/elaborator.hpp"
#include "front/meta_operator.hpp"
#include "front/program.hpp"
#include "front/resolver.hpp"
#include "ir/substitute.hpp"

namespace rewrite {
namespace {

bool could_take(const FactDeclaration& fact, Type subject) {
  if (subject.is_generic()) return may_unify(fact.subject, subject);
  TypeBindings types;
  return match(fact.subject, subject, types) && satisfies(types, fact.constraints);
}

void add_fact_reads(Term term, Terms& reads) {
  if (reads_fact(term)) reads.push_back(term);
  for (const Term operand : term.operands()) add_fact_reads(operand, reads);
}

void add_fact_reads(const Guard& guard, Terms& reads) {
  if (guard.term) add_fact_reads(guard.term, reads);
  for (const Guard& part : guard.parts) add_fact_reads(part, reads);
}

}  // namespace

void DeclaredFacts::add(Slice<TopLevel> tops, std::vector<Problem>& problems) {
  const std::size_t old_count = all_.size();
  for_each_of(Topic::Fact, tops, problems, [&](const TopLevel& top) { declare(top); });
  for (std::size_t i = old_count; i < all_.size(); ++i) {
    const FactDeclaration& fact = all_[i];
    const auto check = [&](const Form* function, Type first, Type result) {
      if (function == nullptr) return;
      const Terms operands{program_.graph.variable_for({}, fact.name, first),
                           program_.graph.variable_for({}, fact.name, fact.value)};
      collecting(problems,
                 [&] { apply(fact, *function, fact.subject, operands, result, fact.subject.is_generic()); });
    };
    check(fact.merge, fact.value, fact.value);
    check(fact.holds, fact.subject, Type::boolean());
  }
}

void DeclaredFacts::declare(const TopLevel& top) {
  const Form& form = *top.form;
  if (form.size() < 4 || !form[1].is_name())
    fail(form.position, "expected (fact NAME VALUE SUBJECT OPTION ...)");
  TypeReader& types = program_.declared.type_reader;
  FactDeclaration fact{.name = form[1].text,
                       .origin = top.origin,
                       .position = form.position,
                       .value = types.type(form[2], top.origin),
                       .subject = argument_of(types.signature(form[3], top.origin)),
                       .constraints = top.constraints};
  for (const Option& option : read_options(form.items.subspan(4), {}, {":merge", ":holds"}))
    (option.name->is(":merge") ? fact.merge : fact.holds) = option.value;

  if (fact.value.holds_function())
    fail(form[2].position, "the value of a fact is data, and holds no function");
  for (const Symbol variable : variables_of(fact.value)) {
    if (std::ranges::count(variables_of(fact.subject), variable) == 0)
      fail(form[2].position, "{} is not in the type of the subject, so nothing could determine it",
           variable.text());
  }
  for (const FactDeclaration* other : named(fact.name)) {
    if (!could_take(*other, fact.subject) || !could_take(fact, other->subject)) continue;
    throw Error(
        form.position,
        fmt::format("the fact `{}` is declared twice for {}", fact.name.text(), to_string(fact.subject)),
        {{other->position, "first declared here"}});
  }
  const FactDeclaration& added = all_.emplace_back(std::move(fact));
  by_name_[added.name].push_back(&added);
}

Slice<const FactDeclaration*> DeclaredFacts::named(Symbol name, Origin origin) const {
  const auto found = by_name_.find(name);
  const bool is_seen =
      found != by_name_.end() && (origin != Origin::Library || found->second[0]->origin == Origin::Library);
  return is_seen ? Slice<const FactDeclaration*>(found->second) : Slice<const FactDeclaration*>();
}

const FactDeclaration* DeclaredFacts::find(Symbol name, Type subject) const {
  const Slice<const FactDeclaration*> all = named(name);
  const auto takes = [&](const FactDeclaration* fact) { return could_take(*fact, subject); };
  return std::ranges::count_if(all, takes) == 1 ? *std::ranges::find_if(all, takes) : nullptr;
}

Type DeclaredFacts::value_type(Symbol name, Type subject) const {
  Type common;
  for (const FactDeclaration* fact : named(name)) {
    if (!could_take(*fact, subject)) continue;
    Type value = fact->value;
    if (TypeBindings types; value.is_generic())
      value = match(fact->subject, subject, types) ? substitute(value, types) : Type::unknown();
    common = !common || common == value ? value : Type::unknown();
  }
  return common;
}

Term DeclaredFacts::merge(const FactDeclaration& fact, Type subject) {
  if (const auto known = merges_.find({&fact, subject}); known != merges_.end()) return known->second;
  const Type value = value_type(fact.name, subject);
  Graph& graph = program_.graph;
  const Terms values{graph.variable(fact.name, value), graph.variable(fact.name, value)};
  const Term merged = apply(fact, *fact.merge, subject, values, value, false);
  if (std::vector<Problem> problems = program_.resolver().complete(); !problems.empty())
    throw Error(std::move(problems));
  return merges_[{&fact, subject}] = graph.lambda(values, merged);
}

Term DeclaredFacts::meaning(const FactDeclaration& fact, Term subject, Term value) {
  const Term call = apply(fact, *fact.holds, subject.type(), {subject, value}, Type::boolean(), true);
  if (!call.is(Kind::Apply) || !call[0].is(Kind::Lambda)) return call;
  return bind_argument(program_.graph, call[0].body(), call[0].binders(), {subject, value});
}

// As if `(FUNCTION FIRST SECOND)` were written, so a name is resolved by its operands.
Term DeclaredFacts::apply(const FactDeclaration& fact, const Form& function, Type subject,
                          Slice<Term> operands, Type result, bool is_generic) {
  Elaborator::Setting setting{is_generic ? Elaborator::Mode::Rule : Elaborator::Mode::Program, fact.origin};
  match(fact.subject, subject, setting.types);
  Elaborator elaborator(program_, std::move(setting));
  std::vector<Form> items{function};
  for (const Term operand : operands) {
    const Symbol name(fmt::format("({})", items.size()));
    elaborator.environment.bind(name, {.terms = {operand}});
    items.push_back({.kind = Form::Kind::Name, .position = function.position, .text = name});
  }
  const Term call = elaborator.operand({.position = function.position, .items = items});
  if (!elaborator.problems.empty()) throw Error(std::move(elaborator.problems));
  if (!may_unify(call.type(), result)) {
    fail(function.position, "`{}` must give {}, not {}", &function == fact.merge ? ":merge" : ":holds",
         to_string(result), to_string(call.type()));
  }
  return call;
}

Term read_of_fact(Graph& graph, Symbol name, Type value, Term subject, Position at) {
  return graph.meta(fact_form_name(), value, {subject, graph.string(name)}, at);
}

bool reads_fact(Term term) { return term.is(Kind::Meta) && term.name() == fact_form_name(); }

Terms fact_reads(const Rule& rule) {
  Terms reads;
  add_fact_reads(rule.guard, reads);
  add_fact_reads(rule.right, reads);
  if (rule.is_equivalence) add_fact_reads(rule.left, reads);
  return reads;
}

std::vector<const Rule*> with_inferences(const Program& program, std::vector<const Rule*> rules) {
  if (program.facts().empty()) return rules;
  const Set<const Rule*> given(rules.begin(), rules.end());
  Map<Symbol, std::vector<const Rule*>> missing;
  for (const Rule& rule : program.rules) {
    if (rule.purpose == Rule::Purpose::Infer && !given.contains(&rule)) missing[rule.fact].push_back(&rule);
  }
  for (std::size_t i = 0; i < rules.size() && !missing.empty(); ++i) {
    for (const Term read : fact_reads(*rules[i])) {
      const auto found = missing.find(fact_read_by(read));
      if (found == missing.end()) continue;
      rules.insert(rules.end(), found->second.begin(), found->second.end());
      missing.erase(found);
    }
  }
  return rules;
}

}  // namespace rewrite
