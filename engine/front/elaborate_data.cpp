// Tuples, matrices, dummies, threading, and the forms that only rules have.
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

// NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): a form lives as long as its file.
const Form& word_of(const Form& head) { return head.is_name() ? head : head[1]; }

bool is_row(const Form& form) { return form.kind == Form::Kind::Brackets; }

// Adds the elements of a literal in order, and checks that each row is as long as the first of its depth.
void add_elements(const Form& form, Slice<std::size_t> extents, std::vector<const Form*>& elements) {
  if (extents.empty()) {
    if (is_row(form)) fail(form.position, "expected an element, as in the first row, and not a row");
    elements.push_back(&form);
    return;
  }
  const auto comma = std::ranges::find_if(form.items, [](const Form& item) { return item.is(","); });
  if (comma != form.items.end())
    fail(comma->position, "a matrix is written without commas, as [[1 2] [3 4]]");
  if (!is_row(form)) fail(form.position, "expected a row, in brackets");
  if (form.size() != extents[0])
    fail(form.position, "this row has the length {}, but the first has {}", form.size(), extents[0]);
  for (const Form& item : form.items) add_elements(item, extents.subspan(1), elements);
}

}  // namespace

Term Elaborator::tuple(const Form& form) { return graph_.tuple(operands(form.items.subspan(1)), at(form)); }

// Brackets that start with a name are the name of a function.
bool Elaborator::is_tensor_literal(const Form& form) { return form.size() == 0 || !form[0].is_name(); }

Term Elaborator::tensor_literal(const Form& form) {
  SmallVector<std::size_t> extents;
  Terms size;
  for (const Form* first = &form; is_row(*first); first = &(*first)[0]) {
    if (first->size() == 0) {
      fail(first->position,
           "no element says what type this holds; an empty matrix is written as "
           "(constVec (tuple 2 0) 0.0)");
    }
    extents.push_back(first->size());
    size.push_back(graph_.integer(std::ssize(*first), at(form)));
  }
  if (extents.size() == 1)
    fail(form.position, "a vector is written (Vec_init 1 2), and a matrix [[1 2] [3 4]]");
  if (std::ssize(extents) > highest_rank)
    fail(form.position, "this tensor has the rank {}, and the highest is {}", extents.size(), highest_rank);

  std::vector<const Form*> written;
  add_elements(form, extents, written);
  Terms elements;
  for (const Form* each : written) {
    const Term element = operand(*each);
    elements.push_back(elements.empty() ? element
                                        : builder_.expect({element, each}, elements[0].type(),
                                                          "like the first, this element"));
  }
  const auto call = [&](std::string_view name, Slice<Term> parts) {
    return builder_.call({Symbol(name), {}, Origin::Library}, parts, form.position);
  };
  const Term tensor = call("$reshape", {graph_.tuple(size, at(form)), call("Vec_init", elements)});
  program_.declared.type_reader.require_small(tensor.type(), form.position);
  return tensor;
}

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
