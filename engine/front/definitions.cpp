#include "front/definitions.hpp"

#include "front/elaborator.hpp"
#include "front/program.hpp"
#include "front/resolver.hpp"
#include "front/tail_calls.hpp"

namespace rewrite {
namespace {

// `(stream (elements v) (NAME parameter ...) (collect))`, less the ends that the stage supplies itself.
Term plain_meaning(Program& program, Function& function) {
  Graph& graph = program.graph;
  const Declaration& declaration = *function.declaration;
  const auto library_stage = [&](std::string_view name, Type vector, Role role, Slice<Term> parameters) {
    const FunctionName stage{Symbol(name), {}, Origin::Library};
    return graph.stage(program.resolver().resolve(stage, {vector}, declaration.position, role), parameters);
  };

  Terms parameters;
  for (const Term parameter : function.stage.binders()) parameters.push_back(graph.fresh(parameter));
  Terms stages{graph.stage(function, parameters)};
  if (declaration.kind != Declaration::Kind::Producer) {
    const Term input =
        parameters.emplace_back(graph.variable(Symbol("input"), Type::tensor(1, stages[0].type()[0])));
    stages.insert(stages.begin(), library_stage("elements", input.type(), Role::Source, {input}));
  }
  if (declaration.kind != Declaration::Kind::Consumer) {
    stages.push_back(library_stage("collect", function.result, Role::Downstream, {}));
  }
  return graph.lambda(parameters, graph.stream(stages));
}

Term meaning_of_edef(Elaborator& elaborator, const Function& function) {
  const Form& means = *function.declaration->means;
  if (!means.starts_with("lam") || means.size() != 3)
    fail(means.position, "`:means` takes (lam PARAMETERS BODY)");
  const Term lambda = elaborator.function(means[1], means[2], function.argument, function.result);
  const Type taken = argument_for(*function.declaration, types_of(lambda.binders()));
  if (!may_unify(taken, function.argument)) {
    fail(means.position, "the meaning of `{}` must take {}, not {}", function.name.text(),
         to_string(function.argument), to_string(taken));
  }
  return lambda;
}

std::vector<Problem> elaborate(Program& program, Function& function, Elaborator::Mode mode) {
  const Declaration& declaration = *function.declaration;
  const Form& form = *declaration.form;
  Elaborator elaborator(program, {.mode = mode, .origin = declaration.origin, .types = function.bindings});
  try {
    if (declaration.is_stage()) {
      function.stage = elaborator.stage(form, function);
      if (elaborator.problems.empty()) function.body = plain_meaning(program, function);
    } else {
      const Term lambda = function.is_def()
                              ? elaborator.function(form[3], form[4], function.argument, function.result)
                              : meaning_of_edef(elaborator, function);
      if (elaborator.problems.empty()) function.body = loop_tail_calls(program.graph, function, lambda);
    }
  } catch (const Error& error) {
    elaborator.problems.insert(elaborator.problems.end(), error.problems.begin(), error.problems.end());
  }
  return std::move(elaborator.problems);
}

}  // namespace

std::vector<Problem> elaborate_definition(Program& program, Function& function) {
  return elaborate(program, function, Elaborator::Mode::Program);
}

std::vector<Problem> check_template(Program& program, const Declaration& declaration) {
  if (declaration.kind == Declaration::Kind::External && declaration.means == nullptr) return {};
  Function generic{.declaration = &declaration,
                   .name = declaration.name,
                   .argument = declaration.argument,
                   .result = declaration.result};
  return elaborate(program, generic, Elaborator::Mode::Template);
}

}  // namespace rewrite
