#include "front/function_name.hpp"

#include <algorithm>
#include <array>

#include "front/type_reader.hpp"
#include "support/error.hpp"

namespace rewrite {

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
