#include "front/declared.hpp"

#include <algorithm>

namespace rewrite {
namespace {

bool gives_no_meaning(const Declaration& declaration) {
  return declaration.kind == Declaration::Kind::External && declaration.means == nullptr &&
         !declaration.cpp && !declaration.effect;
}

}  // namespace

std::vector<const Declaration*> Declared::add(std::vector<TopLevel>& tops, std::vector<Problem>& problems) {
  // An edef can only be recognised as the library's once that is declared.
  std::ranges::stable_partition(tops, [](const TopLevel& top) { return top.origin == Origin::Library; });

  const std::size_t old_types = types.size();
  for_each_of(Topic::Type, tops, problems, [&](const TopLevel& top) {
    type_reader.declare(*top.form, top.origin);
    types.push_back({declared_type_name(*top.form).text, top.origin, top.form});
  });
  for (std::size_t i = old_types; i < types.size(); ++i)
    collecting(problems, [&] { type_reader.check(*types[i].form, types[i].origin); });

  for (TopLevel& top : tops) collecting(problems, [&] { take_off_foralls(top); });
  for_each_of(Topic::Function, tops, problems, [&](const TopLevel& top) { read_function(top); });
  return std::exchange(added_, {});
}

void Declared::require_readable(Symbol name) const {
  if (const auto found = unreadable_.find(name); found != unreadable_.end()) throw Error({found->second});
}

void Declared::take_off_foralls(TopLevel& top) {
  while (top.form->starts_with("forall")) {
    if (top.form->size() != 3) fail(top.form->position, "expected (forall ((Type 't) ...) DECLARATION)");
    std::ranges::copy(type_reader.constraints((*top.form)[1], top.origin),
                      std::back_inserter(top.constraints));
    top.form = &(*top.form)[2];
  }
}

bool Declared::repeats_library(const Declaration& declaration) const {
  if (declaration.is_library() || declaration.kind != Declaration::Kind::External ||
      !gives_no_meaning(declaration))
    return false;
  const FunctionName name{declaration.name, declaration.qualifier, Origin::Library};
  return std::ranges::any_of(overloads.best(name, declaration.argument), [&](const Overload& overload) {
    return !overload.declaration->gives_way &&
           substitute(overload.declaration->result, overload.bindings) == declaration.result;
  });
}

// A copy of a shipped file still speaks of the engine's own functions, and of those that only rules call.
bool Declared::copies_library(const Declaration& declaration) const {
  if (declaration.is_library() ||
      (declaration.primitive == Primitive::None && !declaration.name.text().starts_with('$')))
    return false;
  const std::string text = to_string(*declaration.written);
  return std::ranges::any_of(overloads.candidates({declaration.name, declaration.qualifier, Origin::Library}),
                             [&](const Declaration* own) { return to_string(*own->written) == text; });
}

void Declared::read_function(const TopLevel& top) {
  try {
    declare_function(read_declaration(top, type_reader));
  } catch (const Error& error) {
    const Form& form = *top.form;
    if (form.size() > 1 && form[1].is_name()) unreadable_.try_emplace(form[1].text, error.problems[0]);
    throw;
  }
}

void Declared::declare_function(Declaration declaration) {
  if (copies_library(declaration)) return;
  if (declaration.primitive != Primitive::None && !declaration.is_library())
    fail(declaration.position, "`:primitive` is for the library to declare what the engine implements");
  if (declaration.intrinsic != Primitive::None && !declaration.is_library())
    fail(declaration.position, "`:intrinsic` is for the library to declare what the back end implements");
  if (repeats_library(declaration)) return;
  const Declaration& added = functions.emplace_back(std::move(declaration));
  if (const Declaration* earlier = overloads.add(added)) {
    // A bare signature may be repeated, and may stand beside the definition.
    const bool agrees = earlier->result == added.result;
    if (!agrees || !gives_no_meaning(*earlier) || gives_no_meaning(added)) {
      const Declaration dropped = added;
      functions.pop_back();
      if (agrees && gives_no_meaning(dropped)) return;
      throw Error(
          dropped.position,
          fmt::format("`{}` is declared twice for {}", dropped.name.text(), to_string(dropped.argument)),
          {{earlier->position, "first declared here"}});
    }
    overloads.replace(*earlier, added);
  }
  if (!added.is_library()) added_.push_back(&added);
}

}  // namespace rewrite
