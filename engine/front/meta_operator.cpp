#include "front/meta_operator.hpp"

#include "support/containers.hpp"

namespace rewrite {

Type MetaSignature::result() const {
  if (which < MetaOperator::Size) return Type::boolean();
  return which < MetaOperator::Fact ? Type::integer() : Type::unknown();
}

Symbol connective_name(MetaOperator which) { return Symbol(which == MetaOperator::All ? "(and)" : "(or)"); }

Symbol fact_form_name() { return Symbol("(fact)"); }

static const Map<Symbol, MetaSignature>& meta_signatures() {
  using enum MetaOperator;
  static const Map<Symbol, MetaSignature> table{
      {connective_name(All), {All, 0, true}},
      {connective_name(Any), {Any, 0, true}},
      {Symbol("$const"), {Const}},
      {Symbol("$trivial"), {Trivial}},
      {Symbol("$pure"), {Pure}},
      {Symbol("$total"), {Total}},
      {Symbol("$asserts"), {Asserts}},
      {Symbol("$cheap"), {Cheap}},
      {Symbol("$brief"), {Brief}},
      {Symbol("$costly"), {Costly}},
      {Symbol("$once"), {Once}},
      {Symbol("$conditional"), {Conditional}},
      {Symbol("$closed"), {Closed}},
      {Symbol("$is"), {Is, 2}},
      {Symbol("$linear"), {Linear}},
      {Symbol("$single"), {Single}},
      {Symbol("$pointwise"), {Pointwise}},
      {Symbol("$strided"), {Strided}},
      {Symbol("$invariant"), {Invariant, 3}},
      {Symbol("$overwrites"), {Overwrites, 2}},
      {Symbol("$updates"), {Updates, 2}},
      {Symbol("$delays"), {Delays, 2}},
      {Symbol("$def"), {Def}},
      {Symbol("$library"), {Library}},
      {Symbol("$stage"), {Stage}},
      {Symbol("$expands"), {Expands}},
      {Symbol("$recursive"), {Recursive}},
      {Symbol("$kept"), {Kept}},
      {Symbol("$returns"), {Returns, 2}},
      {Symbol("$size"), {Size}},
      {Symbol("$state"), {State}},
      {Symbol("$margin"), {Margin, 2}},
      {Symbol("$matches"), {Matches, 2}},
      {Symbol("$count"), {Count, 1, true}},
      {Symbol("$iota"), {Iota}},
      {fact_form_name(), {Fact, 2}},
      {Symbol("$eval"), {Eval}},
      {Symbol("$unfold"), {Unfold}},
      {Symbol("$substitute"), {Substitute, 1, true}},
      {Symbol("$replace"), {Replace, 3}},
      {Symbol("$nth"), {Nth, 2, true}},
      {Symbol("$get"), {Get, 2}},
      {Symbol("$results"), {Results, 2}},
      {Symbol("$and"), {And, 1, true}},
      {Symbol("$or"), {Or, 1, true}},
      {Symbol("$not"), {Unless}},
      {Symbol("$live"), {Live}},
      {Symbol("$somewhere"), {Somewhere}},
      {Symbol("$reaches"), {Reaches}},
      {Symbol("$runs"), {Runs}},
      {Symbol("$passes"), {Passes, 2}},
      {Symbol("$twin"), {Twin, 2}},
  };
  return table;
}

const MetaSignature* meta_signature(Symbol name) {
  const auto found = meta_signatures().find(name);
  return found != meta_signatures().end() ? &found->second : nullptr;
}

std::vector<std::string_view> meta_names() {
  std::vector<std::string_view> names;
  for (const auto& entry : meta_signatures()) {
    if (entry.first.text().starts_with('$')) names.push_back(entry.first.text());
  }
  return names;
}

const MetaSignature* meta_signature(Term term) {
  return term.is(Kind::Meta) ? meta_signature(term.name()) : nullptr;
}

}  // namespace rewrite
