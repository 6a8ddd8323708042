// Tuples, dummies, threading, and the forms that only rules have.
#include <algorithm>
#include <charconv>

#include "front/elaborator.hpp"
#include "front/program.hpp"
#include "support/assign.hpp"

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

Type meta_form_type(Symbol name) {
  static const auto table = [] {
    Map<Symbol, Type> all;
    const auto add = [&](Type type, std::initializer_list<std::string_view> names) {
      for (const std::string_view each : names) all[Symbol(each)] = type;
    };
    add(Type::boolean(), {"$const",     "$pure",    "$total",   "$cheap",  "$once",       "$conditional",
                          "$trivial",   "$is",      "$linear",  "$single", "$overwrites", "$pointwise",
                          "$invariant", "$def",     "$library", "$stage",  "$expands",    "$recursive",
                          "$kept",      "$returns", "$costly",  "$brief",  "$strided"});
    add(Type::integer(), {"$size", "$margin", "$count", "$iota"});
    add(Type::unknown(), {"$eval", "$unfold", "$substitute", "$nth", "$get"});
    return all;
  }();
  const auto found = table.find(name);
  return found != table.end() ? found->second : Type();
}

Term Elaborator::tuple(const Form& form) { return graph_.tuple(operands(form.items.subspan(1)), at(form)); }

Term Elaborator::get(const Form& form) {
  const std::string_view word = word_of(form[0]).text.text();
  const auto [component, count] = read_component(word);
  if (component < 1 || component > count) fail(form.position, "expected get$I$N, with I from 1 to N");
  const Term whole = graph_.argument_of(operands(form.items.subspan(1)), at(form));
  const Type type = whole.type();
  const auto is_repeat = [](Type part) { return part.is(TypeKind::Repeat); };
  const bool is_open =
      type.is_generic() && (!type.is(TypeKind::Tuple) || std::ranges::any_of(type.operands(), is_repeat));
  if (!is_open && (!type.is(TypeKind::Tuple) || type.size() != count)) {
    fail(form.position, "`{}` takes a tuple of {}, not {}", word, count, to_string(type));
  }
  // An open type does not say how long the tuple is, so the pattern must.
  if (is_open && setting_.mode == Mode::Rule) {
    const Type shape = Type::tuple(SmallVector<Type>(count, Type::unknown()));
    return graph_.get(graph_.meta(Symbol("as"), shape, {whole}), component - 1, at(form));
  }
  return graph_.get(whole, component - 1, at(form));
}

Term Elaborator::dummy(const Form& form) {
  expect_size(form, 2, "one type here");
  const Type given = type(form[1]);
  const Term term = graph_.dummy(
      word_of(form[0]).is("missing") ? Type::make(TypeKind::Optional, {given}) : given, at(form));
  expect_data(term, form, "a dummy");
  return term;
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
  if (setting_.meta != nullptr) return setting_.meta->evaluate(form, *this);
  const Symbol word = word_of(form[0]).text;
  const bool takes_two =
      word == "$is" || word == "$returns" || word == "$overwrites" || word == "$margin" || word == "$get";
  const std::size_t wanted = word == "$invariant" ? 3 : takes_two ? 2 : 1;
  const bool takes_more = word == "$count" || word == "$nth" || word == "$substitute";
  if (takes_more ? form.size() < 2 : form.size() != wanted + 1) {
    fail(form.position, "`{}` takes {} operand{}", word.text(), wanted, wanted == 1 ? "" : "s");
  }
  if (word == "$iota" && !repetition_)
    fail(form.position, "`$iota` is a sequence, so it must stand before a `...`");
  const bool counts_types = word == "$count" && form[1].text.text().starts_with('\'');
  const Terms parts = counts_types ? Terms() : operands(form.items.subspan(1));
  return graph_.meta(word, word == "$eval" ? parts[0].type() : meta_form_type(word), parts, at(form));
}

Term Elaborator::named_pattern(const Form& form) {
  expect_size(form, 3, "(as NAME PATTERN)");
  const Term pattern = expression(form[2]);
  if (setting_.mode == Mode::Firing) return pattern;
  return graph_.meta(word_of(form[0]).text, pattern.type(), {pattern, operand(form[1])}, at(form));
}

}  // namespace rewrite
