#include "front/mismatch.hpp"

#include <algorithm>

namespace rewrite {
namespace {

constexpr std::size_t most_operands_at_a_glance = 4;

// The first to be seen, among equals.
Type commonest(Slice<Type> types) {
  Map<Type, std::size_t> counts;
  for (const Type type : types) ++counts[type];
  return *std::ranges::max_element(types, {}, [&](Type type) { return counts[type]; });
}

// What each operand should be, as far as the others say, or nothing if their number is wrong.
SmallVector<Type> wanted_of(const Declaration& declaration, Slice<Type> operands) {
  const Type argument = declaration.argument;
  if (argument.has_repeat()) {
    // The odd one may come first, so the majority decides.
    const SmallVector<Type> alike(operands.size(), commonest(operands));
    TypeBindings bindings;
    const bool takes_them = match(argument, Type::tuple(alike), bindings);
    return takes_them ? alike : SmallVector<Type>();
  }
  if (!argument.is(TypeKind::Tuple) || argument.size() != operands.size()) return {};
  SmallVector<Type> wanted;
  TypeBindings bindings;
  for (std::size_t i = 0; i < operands.size(); ++i) {
    wanted.push_back(match(argument[i], operands[i], bindings) ? operands[i]
                                                               : substitute(argument[i], bindings));
  }
  return wanted;
}

}  // namespace

void fail_mismatch(Type found, Type wanted, const Form& form, std::string_view what) {
  const bool is_written_out = form.starts_with("tuple") && found.is(TypeKind::Tuple) &&
                              wanted.is(TypeKind::Tuple) && found.size() == wanted.size() &&
                              found.size() + 1 == form.size();
  for (std::size_t i = 0; is_written_out && found.size() > most_operands_at_a_glance && i < found.size();
       ++i) {
    if (!fits(found[i], wanted[i]))
      fail_mismatch(found[i], wanted[i], form[i + 1], fmt::format("component {} of {}", i + 1, what));
  }
  fail(form.position, "{} must be {}, not {}{}", what, to_string(wanted), to_string(found),
       difference(wanted, found));
}

void blame_operand(const Overloads& overloads, const FunctionName& name, Slice<Type> operands,
                   Slice<Form> forms) {
  if (operands.size() < 2 || operands.size() != forms.size() ||
      std::ranges::any_of(operands, &Type::is_generic))
    return;
  if (operands.size() <= most_operands_at_a_glance && !overloads.has_variadic(name)) return;
  SmallVector<Type> wanted;
  for (const Declaration* candidate : overloads.candidates(name)) {
    SmallVector<Type> each = wanted_of(*candidate, operands);
    if (each.empty()) continue;
    if (!wanted.empty()) return;  // which one is meant is not known
    wanted = std::move(each);
  }
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    if (wanted[i] != operands[i])
      fail_mismatch(operands[i], wanted[i], forms[i],
                    fmt::format("operand {} of `{}`", i + 1, name.name.text()));
  }
}

}  // namespace rewrite
