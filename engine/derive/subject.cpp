#include "derive/subject.hpp"

namespace rewrite::derive {

Subject::Subject(Writer& given, Specialiser& specialiser, Callees& callees, Term lambda, Term point)
    : writer(given),
      table(callees.table),
      flattener(given, specialiser, callees),
      argument(lambda.type()[0]),
      result(lambda.type()[1]) {
  // The parameters are new variables, or they could not be told from a captured one with the same value.
  const Terms leaves = writer.unpack(flattener.prologue, point, "x");
  for (const Term leaf : leaves) {
    parameters.push_back(writer.like({leaf})[0]);
    flattener.prologue.push_back({{parameters.back()}, leaf});
  }
  body = flattener.flatten(callees.prepared(lambda), parameters);
}

Terms Subject::exposed(Type type, Slice<Term> leaves) {
  Terms found;
  for (std::size_t i = 0; const bool is_exposed : exposed_leaves(type)) {
    if (is_exposed) found.push_back(leaves[i]);
    ++i;
  }
  return found;
}

Terms Subject::spread(Slice<Term> leaves, Slice<Term> tangents) {
  Terms all;
  for (std::size_t next = 0; const Term leaf : leaves)
    all.push_back(holds_float(leaf.type()) ? tangents[next++] : Term());
  return all;
}

Term Subject::tangent_variable(Term leaf) {
  const std::string_view name = leaf.is(Kind::Variable) ? leaf.name().text() : "";
  return writer.variable(fmt::format("d{}", name), inner_tangent(leaf.type()));
}

Term Subject::zero(Term leaf) {
  Graph& graph = writer.graph;
  if (leaf.type() == Type::floating()) return graph.floating(0.0);
  const Term blank = graph.dummy(inner_tangent(leaf.type()));
  return leaf.is(Kind::Dummy) ? blank : writer.library("$laid_out", {leaf, graph.tuple({}), blank});
}

Term Subject::exported(Type type, Slice<Term> leaves, Slice<Term> tangents, bool may_be_long) {
  Graph& graph = writer.graph;
  Terms parts = exposed(type, tangents);
  for (std::size_t i = 0; const Term leaf : exposed(type, leaves)) {
    Term& part = parts[i++];
    const Type wanted = Type::tangent(leaf.type());
    if (!wanted.is(TypeKind::Tensor)) {
      if (!part) part = zero(leaf);
    } else if (!part || part.type() != wanted || may_be_long) {
      part = writer.library("$laid_out", {leaf, part ? part : graph.tuple({}), graph.dummy(wanted)});
    }
  }
  return writer.pack(Type::tangent(type), parts);
}

Terms Subject::imported(Code& code, Type type, Slice<Term> leaves, Term tangent) {
  const Terms parts = writer.unpack(code, tangent, "d");
  const SmallVector<bool> is_exposed = exposed_leaves(type);
  Terms tangents(leaves.size());
  for (std::size_t i = 0, next = 0; i < leaves.size(); ++i) {
    if (!is_exposed[i]) continue;
    const Term part = parts[next++];
    if (!holds_float(leaves[i].type())) continue;
    if (part.type().is(TypeKind::Tensor))
      code.push_back({{}, writer.check(writer.library("$is_tangent", {leaves[i], part}))});
    const Type wanted = inner_tangent(leaves[i].type());
    tangents[i] =
        part.type() == wanted
            ? part
            : writer.bind(code, writer.library("$laid_out", {leaves[i], part, writer.graph.dummy(wanted)}),
                          "d");
  }
  return tangents;
}

Linear Subject::linear(const Entry& entry, const Step& call, Slice<Term> tangents) {
  const Block block = flattener.flatten_entry(*entry.function, call, tangents);
  return {block.code(), block.results};
}

Linear Subject::guarded(const Entry& entry, const Step& call, Term tangent) {
  Linear parts = linear(entry, call, {tangent});
  const Linear slopes = linear(entry, call, {writer.graph.floating(1.0)});
  append(parts.code, slopes.code);
  Variables operands;
  operands.add(joined({call.inputs, call.variables}));
  for (std::size_t i = 0; i < parts.results.size(); ++i) {
    Term& part = parts.results[i];
    const Term whole = writer.giving(pruned(parts.code, {part}), {part});
    const bool has_fixed_slope =
        is_zero(part) || (!whole.free_variables().empty() && !operands.is_read_by(whole));
    if (!has_fixed_slope)
      part = writer.bind(parts.code, writer.library("$steep", {slopes.results[i], tangent}), "d");
  }
  return parts;
}

Term Subject::call_own(const Entry& entry, const Step& call, Term tangent) {
  return writer.graph.call(*entry.function, {writer.pack(call.callee->argument, call.inputs), tangent},
                           call.at);
}

}  // namespace rewrite::derive
