#include "emit/runtime.hpp"

#include <fmt/format.h>

#include <cmath>
#include <limits>

#include "emit/spelling.hpp"
#include "prepare/module.hpp"
#include "support/hash.hpp"
#include "syntax/literal.hpp"

namespace rewrite::backend {
namespace {

// A struct for each arity compiles faster than std::tuple, and is passed in registers.
std::string tuple_definition(std::size_t arity) {
  std::string parameters;
  std::string arguments;
  std::string members;
  std::string visits;
  std::string components;
  for (std::size_t i = 1; i <= arity; ++i) {
    const std::string_view comma = i > 1 ? ", " : "";
    parameters += fmt::format("{}class T{}", comma, i);
    arguments += fmt::format("{}T{}", comma, i);
    members += fmt::format("  T{0} _{0};\n", i);
    visits += fmt::format("visit(_{}); ", i);
    components += fmt::format("{}_{}", comma, i);
  }
  return fmt::format(R"(#ifndef REWRITE_RUNTIME_TUPLE_{0}
#define REWRITE_RUNTIME_TUPLE_{0}
template <{1}>
struct rewrite::cpp::Tuple<{2}> {{
{3}  static constexpr int arity = {0};
  template <class Visit>
  void each([[maybe_unused]] Visit visit) const {{ {4}}}
  template <class Visit>
  constexpr decltype(auto) apply(Visit visit) const {{ return visit({5}); }}
  template <template <class...> class Other, class... U>
    requires runtime::converts<Tuple, Other<U...>>
  operator Other<U...>() const {{ return runtime::converted<Other, U...>(*this); }}
  bool operator==(const Tuple&) const = default;
}};
#endif

)",
                     arity, parameters, arguments, members, visits, components);
}

// These judge the program as if a person had written it, or misread reference counts and dead branches.
std::string without_warnings(std::string_view code) {
  return fmt::format(R"(#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wtautological-compare"
#pragma GCC diagnostic ignored "-Wtype-limits"
#pragma GCC diagnostic ignored "-Wunused-but-set-variable"
#if defined(__clang__) || __GNUC__ >= 12
#pragma GCC diagnostic ignored "-Winfinite-recursion"
#endif
#ifndef __clang__
#pragma GCC diagnostic ignored "-Waggressive-loop-optimizations"
#pragma GCC diagnostic ignored "-Warray-bounds"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#pragma GCC diagnostic ignored "-Wstringop-overflow"
#endif

{}
#pragma GCC diagnostic pop
)",
                     code);
}

std::string include_lines(const std::set<std::string, std::less<>>& headers) {
  std::string text;
  for (const char bracket : {'<', '"'}) {
    for (const std::string& header : headers) {
      if (header.starts_with(bracket)) text += fmt::format("#include {}\n", header);
    }
  }
  return text;
}

}  // namespace

std::uint64_t fingerprint(std::string_view text) {
  std::uint64_t hash = 0;
  for (const char byte : text) hash = mix(hash + 1, static_cast<unsigned char>(byte));
  return hash;
}

void Runtime::include_own(std::string_view header) {
  own_headers_.emplace(header);
  if (header.starts_with('<') && header.find_first_of("./") == std::string_view::npos)
    return;  // a standard one
  for (const std::string_view part : {"tensor", "optional", "felt", "opaque", "callback"}) need(part);
}

void Runtime::need(std::string_view part) {
  if (parts_.contains(part)) return;
  parts_.emplace(part);
  constexpr std::string_view directive = "#include ";
  std::string code;
  for (std::string_view text = runtime_file(part); !text.empty();) {
    const std::string_view line = text.substr(0, text.find('\n') + 1);
    text.remove_prefix(line.size());
    if (!line.starts_with(directive)) {
      if (line != "\n" || !code.ends_with("\n\n")) code += line;
    } else if (const auto file = line.substr(directive.size()); file.starts_with('<')) {
      include(file.substr(0, file.size() - 1));
    } else {
      need(file.substr(1, file.find('.') - 1));
    }
  }
  code_ += code + '\n';
}

std::string Runtime::spell(Type type) {
  if (const auto known = spellings_.find(type); known != spellings_.end()) return known->second;
  std::string text = spell_anew(type);
  // A type made by pairing a type with itself again and again has a spelling of exponential length.
  constexpr std::size_t longest = 160;
  if (text.size() > longest) text = alias(fmt::format("Type_{:016x}", fingerprint(text)), text);
  spellings_.emplace(type, text);
  return text;
}

std::string Runtime::spell_anew(Type type) {
  if (type.is(TypeKind::Tuple)) {
    need("tuple");
    arities_.insert(type.size());
  }
  if (type.holds_function()) {
    for (const Type part : type.operands()) spell(part);
    return "auto";
  }
  switch (type.kind()) {
    case TypeKind::Integer: return "Int";
    case TypeKind::Float: return single_precision_ ? "float" : "double";
    case TypeKind::Bool: return "bool";
    case TypeKind::String: include("<string_view>"); return "std::string_view";
    case TypeKind::Felt: need("felt"); return "Felt";
    case TypeKind::Tuple: return fmt::format("Tuple<{}>", spell_list(type.operands()));
    case TypeKind::Optional: need("optional"); return fmt::format("Optional<{}>", spell(type.element()));
    case TypeKind::LinearMap:
      need("opaque");
      return fmt::format("LinearMap<{}>", spell_list(type.operands()));
    case TypeKind::Tensor:
      need("tensor");
      return type.rank() == 1 ? fmt::format("Vec<{}>", spell(type.element()))
                              : fmt::format("Tensor<{}, {}>", spell(type.element()), type.rank());
    case TypeKind::Opaque: return spell_opaque(type);
    default: return "void";
  }
}

std::string Runtime::spell_signature(Type type) {
  const SmallVector<Type> parameters = parameter_types(type[0], Signatures::Many);
  return fmt::format("{}({})", spell(type[1]), spell_list({parameters.data(), parameters.size()}));
}

std::string Runtime::spell_opaque(Type type) {
  if (type == indices_type()) return "rt::Indices";
  if (is_small(type)) {
    need("small");
    return fmt::format("rt::Small<{}, {}, {}>", spell(element_of(type)), size_of_small(type).low,
                       size_of_small(type).high);
  }
  need("opaque");
  const std::string name = interface_name(type.name().text());
  if (type.size() == 0) return alias(name, fmt::format("Opaque<struct {}_xTag>", name));
  if (templates_.insert(type.name()).second) {
    aliases_ += fmt::format(
        "template <class...>\nstruct {0}_xTag;\n"
        "template <class... Parameters>\nusing {0} = Opaque<{0}_xTag<Parameters...>>;\n",
        name);
  }
  std::string list;
  for (const Type parameter : type.operands())
    list += (list.empty() ? "" : ", ") + spell_parameter(parameter);
  return fmt::format("{}<{}>", name, list);
}

// A parameter only tells types apart, so one that C++ has no name for gets a tag.
std::string Runtime::spell_parameter(Type type) {
  if (type.is(TypeKind::Rank)) {
    include("<type_traits>");
    return fmt::format("std::integral_constant<int, {}>", type.rank());
  }
  if (!type.holds_function()) return spell(type);
  const std::string name = fmt::format("Type_{:016x}", fingerprint(to_source(type)));
  return alias(name, fmt::format("struct {}_xTag", name));
}

std::string Runtime::spell_list(std::span<const Type> types) {
  std::string list;
  for (const Type type : types) list += (list.empty() ? "" : ", ") + spell(type);
  return list;
}

std::string Runtime::alias(std::string name, std::string_view definition) {
  aliases_ += fmt::format("using {} = {};\n", name, definition);
  return name;
}

std::string Runtime::literal(Term term) {
  if (term.type().is(TypeKind::Bool)) return term.boolean() ? "true" : "false";
  if (term.type().is(TypeKind::Integer))
    return term.integer() == std::numeric_limits<std::int64_t>::min() ? "INT64_MIN"
                                                                      : std::to_string(term.integer());
  if (term.type().is(TypeKind::String)) {
    const std::string_view text = term.name().text();
    const std::string length =
        text.find('\0') != std::string_view::npos ? fmt::format(", {}", text.size()) : "";
    return fmt::format("{}({}{})", spell(term.type()), cpp_string(text), length);
  }
  const double value = term.floating();
  if (std::isfinite(value)) return float_literal(value, single_precision_) + (single_precision_ ? "f" : "");
  include("<limits>");
  return fmt::format("{}std::numeric_limits<{}>::{}()", value < 0 ? "-" : "", spell(Type::floating()),
                     std::isnan(value) ? "quiet_NaN" : "infinity");
}

std::string Runtime::enclose(const std::string& code, const std::string& name_space) const {
  const auto in_namespace = [&](const std::string& text) {
    return fmt::format("namespace {0} {{\n{1}}}  // namespace {0}\n", name_space, text);
  };
  std::string types = code_;
  for (const std::size_t arity : arities_) types += tuple_definition(arity);
  types += in_namespace("using namespace ::rewrite::cpp;\nnamespace rt = ::rewrite::runtime;\n" + aliases_);
  const std::string functions = "\n" + in_namespace("REWRITE_BEGIN_EXACT\n\n" + code + "REWRITE_END_EXACT\n");
  const std::string start = include_lines(headers_) + "\n";
  if (own_headers_.empty()) return start + without_warnings(types + functions);
  return fmt::format("{}{}\n{}\n{}", start, without_warnings(types), include_lines(own_headers_),
                     without_warnings(functions));
}

}  // namespace rewrite::backend
