#include "embed/consultant.hpp"

#include "front/program.hpp"
#include "front/resolver.hpp"
#include "rule/expander.hpp"

namespace rewrite::embed {
namespace {

// Any other Error would only keep the rule from firing.
[[noreturn]] void fail_callable(const Function& function, Position at, const std::string& what) {
  throw LimitError(at, fmt::format("the callable `{}` {}", function.name.text(), what),
                   {{function.declaration->position, "it is declared here"}});
}

}  // namespace

std::vector<Hook> hooks_for(const Program& program, const std::vector<Callable>& callables) {
  const std::deque<Declaration>& all = program.declared.functions;
  std::vector<Hook> hooks;
  Set<std::string_view> given;
  for (const Callable& callable : callables) {
    if (!callable.call) fail({}, "the callable `{}` is empty", callable.name);
    if (!given.insert(callable.name).second) fail({}, "there are two callables named `{}`", callable.name);
    const std::size_t before = hooks.size();
    std::vector<std::string_view> others;
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (all[i].is_library() || all[i].kind != Declaration::Kind::External) continue;
      others.push_back(all[i].name.text());
      if (all[i].name != callable.name) continue;
      if (all[i].effect || all[i].result.kind() > TypeKind::String)
        fail(all[i].position,
             "a callable answers only a pure edef that gives an Integer, Float, Bool or String");
      hooks.push_back({i, callable});
    }
    if (hooks.size() == before)
      fail({}, "there is no edef for the callable `{}`{}", callable.name, suggest(callable.name, others));
  }
  return hooks;
}

Consultant::Consultant(Program& program, Importer& importer, Slice<Hook> hooks)
    : importer_(importer), exporter_(importer, Exporter::Renames::All) {
  for (const Hook& hook : hooks) {
    program.resolver().callables().set(
        program.declared.functions[hook.declaration],
        [this, &hook](const Function& function, Slice<Term> operands, Position at) {
          return answer(hook.callable, function, operands, at);
        });
  }
}

Term Consultant::answer(const Callable& callable, const Function& function, Slice<Term> operands,
                        Position at) {
  std::vector<Expr> given;
  for (const Term operand : operands) given.push_back(exporter_.expr(operand));
  std::optional<Expr> result;
  try {
    result = callable.call(given);
  } catch (const std::exception& thrown) {
    fail_callable(function, at, fmt::format("threw: {}", thrown.what()));
  } catch (...) {
    fail_callable(function, at, "threw");
  }
  if (!result) return {};
  const Term literal = result->kind() <= Expr::Kind::String ? importer_.literal(*result, at) : Term();
  if (!literal || literal.type() != function.result) {
    fail_callable(
        function, at,
        fmt::format("gave {}, not a literal {}", to_string(*result, 12), to_string(function.result)));
  }
  return literal;
}

}  // namespace rewrite::embed
