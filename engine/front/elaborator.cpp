#include "front/elaborator.hpp"

#include <algorithm>

#include "front/mentions.hpp"
#include "front/meta_operator.hpp"
#include "front/program.hpp"
#include "front/resolver.hpp"
#include "ir/substitute.hpp"
#include "support/assign.hpp"
#include "support/stack.hpp"

namespace rewrite {

Elaborator::Elaborator(Program& program, Setting setting)
    : environment(program.mentions()),
      program_(program),
      graph_(program.graph),
      setting_(std::move(setting)),
      builder_(program, {.is_generic = is_generic(),
                         .has_positions = setting_.origin != Origin::Library || in_rule(),
                         .completes_calls = false}) {}

const Map<Symbol, Elaborator::Keyword>& Elaborator::keywords() {
  const auto reserved = [](Handler handler) { return Keyword{handler, true, false}; };
  const auto library = [](Handler handler) { return Keyword{handler, false, false}; };
  const auto in_rules = [](Handler handler) { return Keyword{handler, false, true}; };
  static const Map<Symbol, Keyword> table{
      {Symbol("let"), reserved(&Elaborator::let)},
      {Symbol("if"), reserved(&Elaborator::branch)},
      {Symbol("assert"), reserved(&Elaborator::assertion)},
      {Symbol("lam"), reserved(&Elaborator::lambda)},
      {Symbol("tuple"), reserved(&Elaborator::tuple)},
      {Symbol("def"), reserved(&Elaborator::definition)},
      {Symbol("cond"), library(&Elaborator::cond)},
      {Symbol("loop"), library(&Elaborator::loop)},
      {Symbol("while"), library(&Elaborator::while_loop)},
      {Symbol("recur"), library(&Elaborator::recur)},
      {Symbol("break"), library(&Elaborator::leave)},
      {Symbol("$join"), library(&Elaborator::join)},
      {Symbol("$dummy"), library(&Elaborator::dummy)},
      {Symbol("missing"), library(&Elaborator::dummy)},
      {Symbol("~>"), library(&Elaborator::threading)},
      {Symbol("stream"), library(&Elaborator::stream)},
      {Symbol("as"), in_rules(&Elaborator::named_pattern)},
  };
  return table;
}

std::vector<std::string_view> Elaborator::words(bool of_rules) {
  std::vector<std::string_view> all = of_rules ? meta_names() : std::vector<std::string_view>();
  for (const auto& [word, keyword] : keywords()) {
    if (of_rules || !keyword.rules_only) all.push_back(word.text());
  }
  std::ranges::sort(all);
  return all;
}

const Elaborator::Keyword* Elaborator::keyword(const Form& head) const {
  const bool explicit_library = head.kind == Form::Kind::Brackets && head.size() == 2 && head[0].is("lib");
  const Form& word = explicit_library ? head[1] : head;
  if (!word.is_name()) return nullptr;

  static const Keyword component{&Elaborator::get, false, false};
  static const Keyword meta_form{&Elaborator::meta, false, true};
  const auto listed = keywords().find(word.text);
  const Keyword* found = listed != keywords().end() ? &listed->second : nullptr;
  if (word.text.text().starts_with("get$")) found = &component;
  if (in_rule() && !explicit_library && meta_signature(word.text) != nullptr) found = &meta_form;
  if (found == nullptr || (found->rules_only && !in_rule())) return nullptr;
  if (found->reserved || explicit_library) return found;
  const bool hidden =
      environment.callable(word.text) != nullptr || may_read_fact(word) ||
      (setting_.origin != Origin::Library && program_.declared.overloads.declared_by_user(word.text));
  return hidden ? nullptr : found;
}

Term Elaborator::expression(const Form& form) {
  constexpr std::size_t most_problems = 50;
  if (problems.size() >= most_problems) return graph_.dummy(Type::unknown());
  Term term;
  try {
    check_stack();
    term = dispatch(form);
  } catch (const Error& error) {
    problems.insert(problems.end(), error.problems.begin(), error.problems.end());
  }
  if (Mentions* mentions = program_.mentions())
    mentions->expressions.push_back({form.position, environment.scope(), term});
  return term ? term : graph_.dummy(Type::unknown());
}

Term Elaborator::dispatch(const Form& form) {
  switch (form.kind) {
    case Form::Kind::Integer:
      if (form.is_unsigned)
        fail(form.position, "the literal {} is out of range for a 64-bit Integer", to_string(form));
      return graph_.integer(form.bits, at(form));
    case Form::Kind::Float: {
      const auto value = std::bit_cast<double>(form.bits);
      return graph_.floating(program_.single_precision ? static_cast<float>(value) : value, at(form));
    }
    case Form::Kind::String: return graph_.string(form.text, at(form));
    case Form::Kind::Name: return name(form);
    case Form::Kind::Brackets: return is_tensor_literal(form) ? tensor_literal(form) : name(form);
    case Form::Kind::List: break;
  }
  if (form.size() == 0) fail(form.position, "() is not an expression; the empty tuple is (tuple)");
  const Keyword* special = keyword(form[0]);
  const Term term = special != nullptr ? (this->*special->handler)(form) : application(form);
  program_.declared.type_reader.require_small(term.type(), form.position);
  return term;
}

Term Elaborator::operand(const Form& form) {
  const Assign nested(nesting_, nesting_ + 1);
  return expression(form);
}

Term Elaborator::guard(const Form& form) {
  const Assign guarding(in_guard_, true);
  const Assign reading(reads_facts_, true);
  return builder_.expect({operand(form), &form}, Type::boolean(), "a guard");
}

Terms Elaborator::operands(Slice<Form> forms) {
  Terms terms;
  for (std::size_t i = 0; i < forms.size(); ++i) {
    const Form& form = forms[i];
    if (!is_repeated(forms, i)) {
      terms.push_back(operand(form));
      continue;
    }
    for_each_repetition(
        form, [&] { terms.push_back(is_generic() ? graph_.repeat(operand(form)) : operand(form)); });
    ++i;
  }
  return terms;
}

Term Elaborator::name(const Form& form) {
  if (form.is("true") || form.is("false")) return graph_.boolean(form.is("true"), at(form));
  if (form.is("_") && in_rule()) return graph_.meta(form.text, Type::unknown(), {}, at(form));
  if (const auto function = function_operand(form))
    return builder_.function_value(*function, {}, form.position);
  if (const Binding* binding = environment.value(form.text)) return select(*binding, form);

  const Binding* label = environment.callable(form.text);
  if (label != nullptr && label->kind == Binding::Kind::Label) {
    if (!in_rule()) fail(form.position, "`{}` names a loop, which is not a value", form.text.text());
    return select(*label, form);
  }
  refuse_fact(form);
  program_.declared.require_readable(form.text);
  fail(form.position, "unknown variable `{}`{}", form.text.text(),
       suggest_function(form.text.text(), environment.names()));
}

Term Elaborator::select(const Binding& binding, const Form& name) const {
  environment.note_use(name, binding);
  if (!binding.is_sequence) return binding.terms[0];
  if (!repetition_)
    fail(name.position, "`{}` is a sequence, so it must stand before a `...`", name.text.text());
  if (*repetition_ >= binding.terms.size())
    fail(name.position, "the sequences under this `...` differ in length");
  return binding.terms[*repetition_];
}

// Where lengths are not known yet, every sequence has one element, which stands for them all.
void Elaborator::for_each_repetition(const Form& form, const std::function<void()>& action) {
  const auto count = count_repetitions(form);
  if (!count) fail(form.position, "nothing here is a sequence, so `...` cannot repeat it");
  const Assign restored(repetition_, repetition_);
  for (std::size_t i = 0; i < *count; ++i) {
    repetition_ = i;
    action();
  }
}

std::optional<std::size_t> Elaborator::count_repetitions(const Form& form) {
  if (form.is_name()) {
    const Binding* binding = environment.value(form.text);
    if (binding != nullptr && binding->is_sequence) return binding->terms.size();
    if (form.is("_") && in_rule()) return 1;
    if (!form.text.text().starts_with('\'')) return std::nullopt;
    if (is_generic()) return 1;
    const Type bound = setting_.types.find(form.text);
    return bound && bound.is(TypeKind::Sequence) ? std::optional(bound.size()) : std::nullopt;
  }
  if (form.starts_with("$iota") && form.size() == 2) return 1;
  std::optional<std::size_t> count;
  for (std::size_t i = 0; i < form.size(); ++i) {
    if (is_repeated(form.items, i)) continue;
    const auto inner = count_repetitions(form[i]);
    if (count && inner && count != inner)
      fail(form.position, "the sequences under this `...` differ in length");
    if (inner) count = inner;
  }
  return count;
}

Type Elaborator::instantiate(Type type) const {
  type = substitute(type, setting_.types);
  return repetition_ && type.is_generic() ? substitute(type, at_element(setting_.types, *repetition_)) : type;
}

Type Elaborator::type(const Form& form) {
  const Type read = instantiate(program_.declared.type_reader.type(form, setting_.origin));
  if (read.is_generic() && !is_generic())
    fail(form.position, "nothing says what {} is here", to_string(read));
  return read;
}

Position Elaborator::at(const Form& form) const {
  return setting_.origin == Origin::Library && !in_rule() ? Position() : form.position;
}

void Elaborator::expect_size(const Form& form, std::size_t size, std::string_view shape) {
  if (form.size() != size) fail(form.position, "expected {}", shape);
}

}  // namespace rewrite
