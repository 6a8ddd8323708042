// Tuples, dummies, threading, and the forms that only rules have.
#include <algorithm>
#include <charconv>

#include "front/elaborator.hpp"
#include "front/meta_operator.hpp"
#include "front/program.hpp"
#include "support/assign.hpp"
#include "support/text.hpp"

namespace rewrite {
namespace {

// The I and N of `get$I$N`, or zeros.
std::pair<std::size_t, std::size_t> read_component(std::string_view name) {
  std::size_t component = 0;
  std::size_t count = 0;
  const char* end = name.data() + name.size();
  const char* rest = std::from_chars(name.data() + name.find('$') + 1, end, component).ptr;
  if (rest == end || *rest != '$' || std::from_chars(rest + 1, end, count).ptr != end) return {};
  return {component, count};
}

const Form& word_of(const Form& head) { return head.is_name() ? head : head[1]; }

}  // namespace

Term Elaborator::tuple(const Form& form) { return graph_.tuple(operands(form.items.subspan(1)), at(form)); }

Term Elaborator::get(const Form& form) {
  const std::string_view word = word_of(form[0]).text.text();
  const auto [component, count] = read_component(word);
  if (component < 1 || component > count) fail(form.position, "expected get$I$N, with I from 1 to N");
  const Term whole = graph_.argument_of(operands(form.items.subspan(1)), at(form));
  const Type type = whole.type();
  const bool is_open = type.is_generic() && (!type.is(TypeKind::Tuple) || type.has_repeat());
  // An open type does not say how long the tuple is, so the pattern must.
  if (is_open && in_rule()) {
    const Type shape = Type::tuple(SmallVector<Type>(count, Type::unknown()));
    return graph_.get(graph_.meta(Symbol("as"), shape, {whole}), component - 1, at(form));
  }
  return builder_.get(whole, component - 1, count, form.position);
}

Term Elaborator::dummy(const Form& form) {
  expect_size(form, 2, "one type here");
  const Type given = type(form[1]);
  return builder_.dummy(word_of(form[0]).is("missing") ? Type::make(TypeKind::Optional, {given}) : given,
                        form.position);
}

Term Elaborator::threading(const Form& form) {
  if (form.size() < 2) fail(form.position, "expected (~> VALUE STEP ...)");
  std::vector<std::vector<Form>> calls;
  Form threaded = form[1];
  for (const Form& each : form.items.subspan(2)) {
    const bool has_operands = each.is_list() && each.size() > 0 && !each.starts_with("lam");
    auto& items =
        has_operands ? calls.emplace_back(each.items.begin(), each.items.end()) : calls.emplace_back(1, each);
    items.push_back(threaded);
    threaded = {.position = each.position, .items = items};
  }
  return expression(threaded);
}

Term Elaborator::meta(const Form& form) {
  const MetaSignature& signature = *meta_signature(form[0].text);
  const std::size_t given = form.size() - 1;
  const bool has_dots = std::ranges::any_of(form.items, [](const Form& item) { return item.is("..."); });
  if (signature.takes_more ? given < signature.operands : given != signature.operands || has_dots) {
    fail(form.position, "`{}` takes {}{}", form[0].text.text(), signature.takes_more ? "at least " : "",
         counted(signature.operands, "operand"));
  }
  if (signature.which == MetaOperator::Iota && !repetition_) {
    fail(form.position, "`$iota` is a sequence, so it must stand before a `...`");
  }
  // For `$count`, a dummy of each type stands for the type.
  const Environment::Scope scope(environment);
  for (std::size_t i = 1; signature.which == MetaOperator::Count && i < form.size(); ++i) {
    if (form[i].is_name() && form[i].text.text().starts_with('\''))
      environment.bind(form[i].text,
                       {.terms = {graph_.dummy(type(form[i]))}, .is_sequence = is_repeated(form.items, i)});
  }
  Terms parts;
  if (signature.has_pattern()) {
    const Assign in_pattern(reads_facts_, false);
    parts.push_back(operand(form[1]));
  }
  const Assign reading(reads_facts_, reads_facts_ || signature.which == MetaOperator::Eval);
  std::ranges::copy(operands(form.items.subspan(1 + parts.size())), std::back_inserter(parts));
  if (is_pattern_form(signature.which) && has_dots)
    fail(form.position, "`{}` takes patterns one by one, without `...`", form[0].text.text());
  if (signature.which == MetaOperator::Results && !has_dots)
    builder_.expect({parts[1], &form[2]}, Type::lam(parts[0].type(), Type::unknown()),
                    "the function of the results");
  for (std::size_t i = 1;
       (signature.which == MetaOperator::And || signature.which == MetaOperator::Or) && i < parts.size(); ++i)
    builder_.expect({parts[i], &form[i + 1]}, parts[0].type(), "like the first, this pattern");
  const bool is_like_first = signature.which == MetaOperator::Eval || signature.which == MetaOperator::And ||
                             signature.which == MetaOperator::Live;
  const Type result = is_like_first ? parts[0].type() : signature.result();
  return graph_.meta(form[0].text, result, parts, at(form));
}

Term Elaborator::named_pattern(const Form& form) {
  expect_size(form, 3, "(as NAME PATTERN)");
  const Term pattern = expression(form[2]);
  return graph_.meta(word_of(form[0]).text, pattern.type(), {pattern, operand(form[1])}, at(form));
}

}  // namespace rewrite
