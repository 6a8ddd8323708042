#include "front/function_name.hpp"

#include <algorithm>
#include <array>

#include "front/type_reader.hpp"
#include "support/error.hpp"

namespace rewrite {
namespace {

// Whether `fits` holds of the T in `[f T]` or `[rev [f T]]`. Where a derivative's declaration leaves T out,
// T is its argument, or comes first in that.
template <class Fits>
bool has_name(const FunctionName& name, const Declaration& declaration, Type qualifier, Type argument,
              const Fits& fits) {
  if (name.name != declaration.name || (name.origin == Origin::Library && !declaration.is_library()))
    return false;
  if (!name.qualifier) return true;
  if (qualifier) return fits(qualifier);
  for (auto prefixes = std::ranges::count(name.name.text(), '['); !fits(argument); argument = argument[0]) {
    if (prefixes-- == 0 || !argument.is(TypeKind::Tuple) || argument.size() == 0) return false;
  }
  return true;
}

}  // namespace

bool FunctionName::covers(const Function& function) const {
  const Type written = function.declaration->qualifier;
  return has_name(*this, *function.declaration, written ? substitute(written, function.bindings) : written,
                  function.argument, [&](Type type) {
                    TypeBindings bindings;
                    return match(qualifier, type, bindings);
                  });
}

bool FunctionName::may_cover(const Declaration& declaration) const {
  return has_name(*this, declaration, declaration.qualifier, declaration.argument, [&](Type type) {
    if (qualifier.is_generic()) return may_unify(qualifier, type);
    TypeBindings bindings;
    return match(type, qualifier, bindings) && satisfies(bindings, declaration.constraints);
  });
}

bool is_prefix(const Form& form) {
  static constexpr auto prefixes = std::to_array<std::string_view>(
      {"fwd", "rev", "D", "CL", "shape", "suffwdpass", "sufrevpass", "sufrev"});
  return form.is_name() && std::ranges::find(prefixes, form.text.text()) != prefixes.end();
}

std::string_view operator_word(std::string_view sign) {
  static constexpr auto words = std::to_array<std::pair<std::string_view, std::string_view>>({
      // clang-format off
      {"+", "add"}, {"-", "sub"}, {"*", "mul"}, {"/", "div"}, {"%", "mod"}, {"**", "pow"}, {"^", "pow"},
      {"<", "lt"}, {"<=", "lte"}, {">", "gt"}, {">=", "gte"},
      {"=", "eq"}, {"==", "eq"}, {"!=", "ne"}, {"/=", "ne"}, {"<>", "ne"},
      {"&&", "and"}, {"||", "or"}, {"!", "not"}, {"&", "bit_and"}, {"|", "bit_or"}, {"<<", "shl"}, {">>", "shr"},
      // clang-format on
  });
  const auto* found = std::ranges::find_if(words, [&](const auto& entry) { return entry.first == sign; });
  return found != words.end() ? found->second : "";
}

std::string suggest_function(std::string_view name, const std::vector<std::string_view>& candidates) {
  const std::string_view word = operator_word(name);
  return word.empty() ? suggest(name, candidates) : fmt::format("; did you mean `{}`?", word);
}

Symbol prefixed(std::string_view prefix, Symbol name) {
  return Symbol(fmt::format("[{} {}]", prefix, name.text()));
}

FunctionName read_function_name(const Form& form, Origin origin, TypeReader& types) {
  if (form.is_name()) return {form.text, {}, origin};
  if (form.kind != Form::Kind::Brackets || form.size() != 2 || !form[0].is_name()) {
    fail(form.position, "expected a function's name: NAME, [NAME TYPE], [PREFIX NAME] or [lib NAME]");
  }
  if (form[1].is_list() || (!form[0].is("lib") && !is_prefix(form[0]))) {
    return {form[0].text, types.type(form[1], origin), origin};
  }
  FunctionName inner = read_function_name(form[1], origin, types);
  if (form[0].is("lib")) {
    inner.origin = Origin::Library;
  } else {
    inner.name = prefixed(form[0].text.text(), inner.name);
  }
  return inner;
}

}  // namespace rewrite
