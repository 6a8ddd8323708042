#include "front/loader.hpp"

#include <algorithm>

#include "front/definitions.hpp"
#include "front/program.hpp"
#include "front/resolver.hpp"
#include "front/rule_reader.hpp"
#include "front/type_reader.hpp"
#include "syntax/reader.hpp"

namespace rewrite {
namespace {

// Explaining a mistake may take time for every overload, and no more than these are shown.
constexpr std::size_t most_template_problems = 100;

using Words = std::vector<std::string_view>;

bool starts_with_one_of(const Form& form, const Words& words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return form.starts_with(word); });
}

// Runs `action`, and keeps what goes wrong so that the other forms are still looked at.
void collecting(std::vector<Problem>& problems, const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    problems.insert(problems.end(), error.problems.begin(), error.problems.end());
  }
}

bool gives_no_meaning(const Declaration& declaration) {
  return declaration.kind == Declaration::Kind::Derived ||
         (declaration.kind == Declaration::Kind::External && declaration.means == nullptr &&
          !declaration.cpp && !declaration.effect);
}

}  // namespace

const SourceFile& Loader::add_file(const std::filesystem::path& path, Origin origin, Position wanted_at) {
  std::error_code ignored;  // read_file reports a bad path
  const std::filesystem::path identity = std::filesystem::weakly_canonical(path, ignored);
  if (const auto known = files_.find(identity); known != files_.end()) return *known->second;
  const SourceFile& file = read_file(path, wanted_at, program_.limits, program_.sources);
  files_[identity] = &file;
  add(file, origin);
  return file;
}

std::span<const Form> Loader::read(const SourceFile& file) {
  return read_forms(file, program_.limits, forms_);
}

void Loader::add(const SourceFile& file, Origin origin) {
  collecting(unreadable_, [&] {
    const Reading reading = read_past_mistakes(file, program_.limits, forms_);
    std::ranges::copy(reading.problems, std::back_inserter(syntax_errors_));
    std::ranges::copy(reading.damaged, std::back_inserter(damaged_));
    for (const Form& form : reading.forms) collecting(unreadable_, [&] { add_form(form, origin, file); });
  });
}

std::vector<Problem> Loader::with_syntax_errors(std::vector<Problem> problems) {
  std::ranges::sort(damaged_, {}, &Reading::Span::begin);
  std::ranges::stable_sort(problems, {}, &Problem::position);
  std::vector<Problem> kept = std::exchange(syntax_errors_, {});
  auto next = damaged_.begin();
  Position damaged_up_to;
  for (Problem& problem : problems) {
    for (; next != damaged_.end() && next->begin <= problem.position; ++next)
      damaged_up_to = std::max(damaged_up_to, next->end);
    if (problem.position >= damaged_up_to) kept.push_back(std::move(problem));
  }
  damaged_.clear();
  return kept;
}

void Loader::add_form(const Form& form, Origin origin, const SourceFile& file) {
  if (!form.starts_with("import")) {
    pending_.push_back({&form, &form, {}, origin, &file});
    return;
  }
  if (form.size() != 2 || form[1].kind != Form::Kind::String)
    fail(form.position, "expected (import \"FILE\")");
  const auto path = std::filesystem::path(file.name).parent_path() / form[1].text.text();
  const SourceFile& imported = add_file(path, origin, form[1].position);
  imports_[&file].push_back(&imported);
}

std::vector<const SourceFile*> Loader::with_imports(const SourceFile& file) const {
  std::vector<const SourceFile*> ordered;
  Set<const SourceFile*> seen;
  const std::function<void(const SourceFile*)> visit = [&](const SourceFile* each) {
    if (!seen.insert(each).second) return;
    if (const auto found = imports_.find(each); found != imports_.end())
      std::ranges::for_each(found->second, visit);
    ordered.push_back(each);
  };
  visit(&file);
  return ordered;
}

void Loader::take_off_foralls(TopLevel& top) {
  while (top.form->starts_with("forall")) {
    if (top.form->size() != 3) fail(top.form->position, "expected (forall ((Type 't) ...) DECLARATION)");
    std::ranges::copy(program_.type_reader().constraints((*top.form)[1], top.origin),
                      std::back_inserter(top.constraints));
    top.form = &(*top.form)[2];
  }
}

bool Loader::repeats_library(const Declaration& declaration) const {
  if (declaration.is_library() || declaration.kind != Declaration::Kind::External ||
      !gives_no_meaning(declaration))
    return false;
  const FunctionName name{declaration.name, declaration.qualifier, Origin::Library};
  return std::ranges::any_of(
      program_.resolver().overloads.best(name, declaration.argument), [&](const Overload& overload) {
        return !overload.declaration->gives_way &&
               substitute(overload.declaration->result, overload.bindings) == declaration.result;
      });
}

void Loader::read_function(const TopLevel& top) {
  try {
    declare_function(read_declaration(top, program_.type_reader()));
  } catch (const Error& error) {
    const Form& form = *top.form;
    if (form.size() > 1 && form[1].is_name())
      program_.resolver().set_unreadable(form[1].text, error.problems[0]);
    throw;
  }
}

void Loader::declare_function(Declaration declaration) {
  if (repeats_library(declaration)) return;
  Overloads& overloads = program_.resolver().overloads;
  const Declaration& added = program_.declarations.emplace_back(std::move(declaration));
  if (const Declaration* earlier = overloads.add(added)) {
    // A bare signature may be repeated, and may stand beside the definition.
    const bool agrees = earlier->result == added.result;
    if (!agrees || !gives_no_meaning(*earlier) || gives_no_meaning(added)) {
      const Declaration dropped = added;
      program_.declarations.pop_back();
      if (agrees && gives_no_meaning(dropped)) return;
      throw Error(
          dropped.position,
          fmt::format("`{}` is declared twice for {}", dropped.name.text(), to_string(dropped.argument)),
          {{earlier->position, "first declared here"}});
    }
    overloads.replace(*earlier, added);
  }
  if (!added.is_library()) declared_.push_back(&added);
}

std::vector<Function*> Loader::declare(std::vector<Problem>& problems) {
  std::vector<TopLevel> tops = std::exchange(pending_, {});
  problems = std::exchange(unreadable_, {});
  if (!problems.empty()) return {};  // names that a broken file declares would all seem unknown

  // An edef can only be recognised as the library's once that is declared.
  std::ranges::stable_partition(tops, [](const TopLevel& top) { return top.origin == Origin::Library; });
  Words known{"import", "forall"};
  const auto for_each = [&](const Words& words, const std::function<void(const TopLevel&)>& action) {
    known.insert(known.end(), words.begin(), words.end());
    for (const TopLevel& top : tops) {
      if (starts_with_one_of(*top.form, words)) collecting(problems, [&] { action(top); });
    }
  };
  TypeReader& types = program_.type_reader();
  Resolver& resolver = program_.resolver();

  const std::size_t old_types = program_.type_declarations.size();
  for_each({"type", "alias", "typeset"}, [&](const TopLevel& top) {
    types.declare(*top.form, top.origin);
    program_.type_declarations.push_back({(*top.form)[1].text, top.origin, top.form});
  });
  for (std::size_t i = old_types; i < program_.type_declarations.size(); ++i) {
    collecting(problems, [&] {
      types.check(*program_.type_declarations[i].form, program_.type_declarations[i].origin);
    });
  }
  for (TopLevel& top : tops) collecting(problems, [&] { take_off_foralls(top); });
  for_each({"def", "edef", "producer", "transformer", "consumer"},
           [&](const TopLevel& top) { read_function(top); });
  for_each({"gdef"}, [&](const TopLevel& top) {
    if (auto derived = read_derivation(top, types, resolver.overloads)) declare_function(std::move(*derived));
  });
  resolver.forget_choices();

  std::vector<Function*> definitions;
  for (const Declaration* declaration : std::exchange(declared_, {})) {
    if (declaration->is_polymorphic()) {
      if (problems.size() >= most_template_problems) continue;
      std::ranges::move(check_template(program_, *declaration), std::back_inserter(problems));
    } else if (Function& function = resolver.instance({declaration}, declaration->argument, {});
               function.is_def()) {
      definitions.push_back(&function);
    }
  }
  for_each({"rule", "equiv"},
           [&](const TopLevel& top) { program_.rules.push_back(read_rule(program_, top)); });
  for_each({"test"}, [&](const TopLevel& top) { program_.tests.push_back(read_test(top)); });

  for (const TopLevel& top : tops) {
    const Form& form = *top.form;
    if (starts_with_one_of(form, known)) continue;
    const bool has_word = form.is_list() && form.size() > 0 && form[0].is_name();
    problems.push_back({form.position, "expected a declaration such as `def`, `edef` or `rule`" +
                                           (has_word ? suggest(form[0].text.text(), known) : "")});
  }
  return definitions;
}

}  // namespace rewrite
