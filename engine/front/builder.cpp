// The part of the Builder that makes data, regions and jumps.
#include "front/builder.hpp"

#include <algorithm>

#include "front/mismatch.hpp"
#include "front/program.hpp"
#include "support/text.hpp"

namespace rewrite {
namespace {

Position position_of(Builder::Part part) {
  return part.form != nullptr ? part.form->position : part.term.position();
}

Terms terms_of(Slice<Builder::Part> parts) {
  Terms terms;
  for (const Builder::Part& part : parts) terms.push_back(part.term);
  return terms;
}

// The type of the elements that leave a stage.
Type output_of(Term stage) {
  const Type type = stage.type();
  return type.is(TypeKind::Producer) || type.is(TypeKind::Transformer) ? type.operands().back()
                                                                       : Type::unknown();
}

void check_link(Term upstream, Builder::Part stage) {
  const Type type = stage.term.type();
  const Position at = position_of(stage);
  if (!type.is_stage() && type.is_generic()) return;
  if (!upstream) {
    if (!type.is(TypeKind::Producer)) fail(at, "a stream starts with a producer, not {}", to_string(type));
  } else if (upstream.type().is(TypeKind::Consumer)) {
    fail(at, "no stage can follow a consumer");
  } else if (!type.is_stage() || type.is(TypeKind::Producer) || !may_unify(type[0], output_of(upstream))) {
    fail(at, "expected a stage that takes {}, not {}", to_string(output_of(upstream)), to_string(type));
  }
}

}  // namespace

Builder::Builder(Program& program, Setting setting)
    : program_(program), graph_(program.graph), setting_(setting) {}

Term Builder::expect(Part part, Type type, std::string_view what) const {
  const Type found = part.term.type();
  if (fits(found, type) || (setting_.is_generic && may_unify(found, type))) return part.term;
  fail_mismatch(found, type, part.form != nullptr ? *part.form : Form{.position = position_of(part)}, what);
}

void Builder::expect_data(Part part, std::string_view what) {
  const Type type = part.term.type();
  if (type.holds_function() && !type.is_stage() && !type.is_generic())
    fail(position_of(part), "this function cannot be resolved at compile time, because it is {}", what);
}

bool Builder::check_unpacking(Part tuple, std::size_t fixed, std::size_t sequences) const {
  const Type type = tuple.term.type();
  if (type.is_generic() && (!type.is(TypeKind::Tuple) || sequences > 0 || type.has_repeat())) return false;
  if (!type.is(TypeKind::Tuple) || sequences > 1 ||
      (sequences == 0 ? type.size() != fixed : type.size() < fixed))
    fail(position_of(tuple), "expected a tuple of {} to unpack, not {}", fixed, to_string(type));
  return true;
}

Term Builder::dummy(Type type, Position at) {
  if (type.is_generic() && !setting_.is_generic) fail(at, "nothing says what {} is here", to_string(type));
  const Form written{.position = at};
  const Term term = graph_.dummy(type, placed(at));
  expect_data({term, &written}, "a dummy");
  return term;
}

Term Builder::get(Term tuple, std::size_t component, std::size_t count, Position at) {
  const Type type = tuple.type();
  const bool is_open = type.is_generic() && (!type.is(TypeKind::Tuple) || type.has_repeat());
  if (!is_open && (!type.is(TypeKind::Tuple) || type.size() != count))
    fail(at, "`get${}${}` takes a tuple of {}, not {}", component + 1, count, count, to_string(type));
  if (component >= count) fail(at, "there is no such component");
  return graph_.get(tuple, component, placed(at));
}

Term Builder::lambda(Slice<Term> parameters, Part body, Position at) {
  expect_data(body, "the result of a function");
  return graph_.lambda(parameters, body.term, placed(at));
}

Term Builder::branch(Part condition, Term then, Term otherwise, Position at, Type result) {
  const bool agree = fits(then.type(), otherwise.type()) || fits(otherwise.type(), then.type()) ||
                     (setting_.is_generic && may_unify(then.type(), otherwise.type()));
  if (!agree) {
    fail(at, "one branch gives {} and the other {}{}", to_string(then.type()), to_string(otherwise.type()),
         difference(then.type(), otherwise.type()));
  }
  const Form written{.position = at};
  expect_data({then.type().is(TypeKind::Never) ? otherwise : then, &written}, "chosen by a condition");
  const Term test = condition.term;
  if (!test.type().is(TypeKind::Optional))
    return graph_.branch(expect(condition, Type::boolean(), "a condition"), then, otherwise, placed(at));

  expect(condition, Type::make(TypeKind::Optional, {Type::boolean()}), "a condition that may be missing");
  const auto library = [&](std::string_view name, Slice<Term> parts) {
    return call({Symbol(name), {}, Origin::Library}, parts, position_of(condition));
  };
  const Term known = graph_.variable_for(test, Symbol("condition"));
  const Term chosen =
      graph_.branch(library("or_else", {known, graph_.boolean(false)}), then, otherwise, placed(at));
  const Type type = chosen.type().is(TypeKind::Never) && result ? result : chosen.type();
  if (!type.is(TypeKind::Optional) && !type.is_generic())
    fail(at, "this condition may be missing, so the result must be an Optional, not {}", to_string(type));
  if (graph_.makes_template) return graph_.branch(test, then, otherwise, placed(at));
  const Term guarded = graph_.branch(library("is_missing", {known}), graph_.dummy(type), chosen, placed(at));
  return graph_.let(known, test, guarded, placed(at));
}

Term Builder::assertion(Part condition, Term body, Position at) {
  return graph_.assertion(expect(condition, Type::boolean(), "a condition"), body, placed(at));
}

Term Builder::loop(Term label, Slice<Term> variables, Slice<Part> initial, Part body, Type type,
                   Position at) {
  for (const Part& each : initial) expect_data(each, "carried by a loop");
  expect_data(body, "the result of a loop");
  if (type) expect(body, type, "the loop's result");
  return graph_.loop(label, variables, terms_of(initial), body.term, type, placed(at));
}

Term Builder::join(Term label, Slice<Term> variables, Term handler, Part body, Position at) {
  for (const Term variable : variables) expect_data(variable, "passed by a jump");
  if (!handler.type().is(TypeKind::Never)) expect(body, handler.type(), "like the handler, the body");
  return graph_.join(label, variables, handler, body.term, placed(at));
}

Term Builder::jump(Term label, Slice<Part> operands, Position at) {
  const Type wanted = label.type();
  const Terms values = terms_of(operands);
  if (!wanted.has_repeat() && std::ranges::none_of(values, &Type::is_repeat, &Term::type)) {
    if (values.size() != wanted.size())
      fail(at, "`{}` takes {}, not {}", label.name().text(), counted(wanted.size(), "operand"),
           values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (values[i].type() != wanted[i])
        expect(operands[i], wanted[i], fmt::format("operand {} of this jump", i + 1));
    }
  }
  return graph_.jump(label, values, placed(at));
}

// The resolver takes a stage for its plain function, whose last operand is the input.
Term Builder::stage(const FunctionName& name, Slice<Term> parameters, Term upstream, Position at,
                    Slice<Name> names) {
  Terms operands(parameters.begin(), parameters.end());
  if (upstream) operands.push_back(graph_.dummy(Type::tensor(1, output_of(upstream))));
  Function& plain = resolve(name, operands, upstream ? Role::Downstream : Role::Source, at, names);
  return graph_.stage(plain, Slice<Term>(operands).first(parameters.size()), placed(at));
}

Term Builder::stream(Slice<Part> stages, Position at) {
  if (stages.empty()) fail(at, "expected (stream PRODUCER TRANSFORMER ... CONSUMER)");
  for (std::size_t i = 0; i < stages.size(); ++i) check_link(i > 0 ? stages[i - 1].term : Term(), stages[i]);
  return graph_.stream(terms_of(stages), placed(at));
}

}  // namespace rewrite
