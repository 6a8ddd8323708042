#include "front/program.hpp"

#include <algorithm>

#include "front/definitions.hpp"
#include "front/effects.hpp"
#include "front/elaborator.hpp"
#include "front/facts.hpp"
#include "front/loader.hpp"
#include "front/mentions.hpp"
#include "front/resolver.hpp"
#include "front/rule_reader.hpp"

namespace rewrite {
namespace {

// Explaining a mistake may take time for every overload, and no more than these are shown.
constexpr std::size_t most_template_problems = 100;

// A mistake in a polymorphic def is found once in its text and again in each instance.
void throw_if_any(std::vector<Problem> problems) {
  if (problems.empty()) return;
  std::ranges::stable_sort(problems, [](const Problem& a, const Problem& b) {
    return a.position != b.position ? a.position < b.position : a.notes.size() > b.notes.size();
  });
  const auto repeats = std::ranges::unique(problems, [](const Problem& a, const Problem& b) {
    return a.position == b.position && (a.position || a.message == b.message);
  });
  problems.erase(repeats.begin(), repeats.end());
  throw Error(std::move(problems));
}

// Completes the functions that a term outside any definition has brought into being.
Term finish(Program& program, Elaborator& elaborator, Term term) {
  std::ranges::move(program.resolver().complete(), std::back_inserter(elaborator.problems));
  throw_if_any(std::move(elaborator.problems));
  for (const Function* callee : callees(term)) {
    if (callee->broken)
      fail(term.position(), "`{}` has an error at {}", callee->name.text(), to_string(callee->argument));
  }
  return with_current_traits(program.graph, term);
}

}  // namespace

Program::Program()
    : resolver_(std::make_unique<Resolver>(*this)),
      loader_(std::make_unique<Loader>(limits, sources)),
      facts_(std::make_unique<DeclaredFacts>(*this)) {}

Program::~Program() = default;

const SourceFile& Program::add_file(const std::filesystem::path& path, Origin origin) {
  return loader_->add_file(path, origin);
}

const SourceFile& Program::add_text(std::string name, std::string text, Origin origin) {
  const SourceFile& file = sources.add(std::move(name), std::move(text));
  loader_->add(file, origin);
  return file;
}

void Program::set_unsaved(const std::filesystem::path& path, std::string_view text) {
  loader_->unsaved[path] = text;
}

void Program::keep_mentions(Mentions* mentions) {
  declared.type_reader.mentions = loader_->mentions = mentions;
}

std::vector<const SourceFile*> Program::with_imports(const SourceFile& file) const {
  return loader_->with_imports(file);
}

void Program::check() {
  std::vector<Problem> problems;
  std::vector<TopLevel> tops = loader_->take_forms(problems);
  const std::vector<Problem> unreadable = problems;
  const std::vector<const Declaration*> added = declared.add(tops, problems);
  if (mentions() != nullptr) std::ranges::copy(tops, std::back_inserter(mentions()->tops));
  resolver_->forget_choices();
  facts_->add(tops, problems);
  for (const Declaration* declaration : added) define(*declaration, problems);
  Set<const Function*> asked_for;
  for_each_of(Topic::Derivation, tops, problems, [&](const TopLevel& top) {
    Function* derived = resolver_->derivations().read_gdef(top);
    if (derived != nullptr && top.origin != Origin::Library && asked_for.insert(derived).second)
      definitions_.push_back(derived);
  });
  for_each_of(Topic::Rule, tops, problems,
              [&](const TopLevel& top) { rules.push_back(read_rule(*this, top)); });
  for_each_of(Topic::Test, tops, problems, [&](const TopLevel& top) { tests.push_back(read_test(top)); });
  report_unknown(tops, problems);
  std::ranges::move(resolver_->complete(), std::back_inserter(problems));
  std::ranges::move(std::exchange(declared.type_reader.oversized, {}), std::back_inserter(problems));
  if (!unreadable.empty()) problems = unreadable;  // the others may only follow from these
  throw_if_any(loader_->with_syntax_errors(std::move(problems)));
}

void Program::load_like(const Program& original) {
  sources = original.sources;
  loader_->replay(*original.loader_, [&] { check(); });
}

// The body of a monomorphic def is left for the Resolver to complete.
void Program::define(const Declaration& declaration, std::vector<Problem>& problems) {
  if (!declaration.is_polymorphic()) {
    Function& function = resolver_->instance({&declaration}, declaration.argument, {});
    if (function.is_def()) definitions_.push_back(&function);
  } else if (problems.size() < most_template_problems) {
    std::ranges::move(check_template(*this, declaration), std::back_inserter(problems));
  }
}

Function* Program::resolve(Symbol name, Type argument, Origin origin) {
  Function* function = resolver_->try_resolve({name, {}, origin}, operand_types(argument), {});
  resolver_->complete();
  return function != nullptr && !function->broken ? function : nullptr;
}

Term Program::call(std::string_view name, Slice<Term> operands, Origin origin, Position at) {
  return Builder(*this).call({Symbol(name), {}, origin}, operands, at);
}

Term Program::read_expression(std::string name, std::string text) {
  const SourceFile& file = sources.add(std::move(name), std::move(text));
  const auto forms = loader_->read(file);
  if (forms.size() != 1) fail(forms.empty() ? file.start : forms[1].position, "expected one expression");
  Elaborator elaborator(*this, {});
  return finish(*this, elaborator, elaborator.operand(forms[0]));
}

Term Program::elaborate_test(const RuleTest& test, const Form& term) {
  Elaborator elaborator(*this, {.origin = test.origin});
  const bool is_definition = term.starts_with("def");
  return finish(
      *this, elaborator,
      is_definition ? elaborator.expression(term) : elaborator.function(*test.parameters, term, {}, {}));
}

}  // namespace rewrite
