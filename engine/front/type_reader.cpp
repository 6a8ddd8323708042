#include "front/type_reader.hpp"

#include <algorithm>

#include "front/mentions.hpp"
#include "support/error.hpp"
#include "support/stack.hpp"
#include "support/text.hpp"

namespace rewrite {
namespace {

constexpr int any_count = -1;

struct Constructor {
  TypeKind kind;
  int arity;
};

const Map<Symbol, Constructor>& constructors() {
  static const auto table = [] {
    using enum TypeKind;
    Map<Symbol, Constructor> all{{Symbol("Vec"), {Tensor, 1}}};
    const auto add = [&](int arity, std::initializer_list<TypeKind> kinds) {
      for (const TypeKind kind : kinds) all[Symbol(spelling(kind))] = {kind, arity};
    };
    add(0, {Integer, Float, Bool, String, Felt, Never});
    add(1, {Optional, Producer, Tangent, Shape, Index});
    add(2, {Tensor, Lam, LinearMap, Transformer, Consumer});
    add(any_count, {Tuple, Label});
    return all;
  }();
  return table;
}

const Constructor* constructor_named(const Form& name) {
  const auto found = name.is_name() ? constructors().find(name.text) : constructors().end();
  return found != constructors().end() ? &found->second : nullptr;
}

bool is_type_variable(const Form& form) { return form.is_name() && form.text.text().starts_with('\''); }
bool is_parameter(const Form& form) { return form.is_list() && form.size() >= 2 && form[1].is(":"); }

Type read_rank(const Form& form) {
  if (is_type_variable(form)) return Type::named(TypeKind::Variable, form.text);
  if (form.kind != Form::Kind::Integer || form.bits < 0 || form.bits > highest_rank) {
    fail(form.position, "a rank is a number from 0 to {}, or a variable such as 'n", highest_rank);
  }
  return Type::of_rank(static_cast<int>(form.bits));
}

// The 'a ... of `(type (Name 'a ...))`.
std::span<const Form> type_parameters(const Form& declaration) {
  return declaration[1].is_list() ? declaration[1].items.subspan(1) : std::span<const Form>();
}

void check_type_parameters(const Form& declaration) {
  Set<Symbol> seen;
  for (const Form& parameter : type_parameters(declaration)) {
    if (!is_type_variable(parameter))
      fail(parameter.position, "a parameter of a type is a type variable, such as 't");
    if (!seen.insert(parameter.text).second)
      fail(parameter.position, "there are two parameters named `{}`", parameter.text.text());
  }
}

void require_operands(Slice<Form> items, std::size_t count) {
  if (items.size() == count + 1) return;
  fail(items[0].position, "`{}` takes {}, not {}", items[0].text.text(), counted(count, "operand"),
       items.size() - 1);
}

}  // namespace

const Form& declared_type_name(const Form& declaration) {
  const Form& head = declaration[1];
  return declaration[0].is("type") && head.is_list() && head.size() > 0 ? head[0] : head;
}

Type argument_of(Slice<Parameter> parameters) {
  SmallVector<Type> types;
  for (const Parameter& parameter : parameters) {
    types.push_back(parameter.is_sequence ? Type::make(TypeKind::Repeat, {parameter.type}) : parameter.type);
  }
  return Type::argument_of(types);
}

bool is_repeated(Slice<Form> items, std::size_t index) {
  return index + 1 < items.size() && items[index + 1].is("...");
}

void TypeReader::declare(const Form& form, Origin origin) {
  const bool well_formed = form[0].is("type") ? form.size() == 2 : form.size() >= 3;
  if (!well_formed || !declared_type_name(form).is_name() || is_type_variable(declared_type_name(form))) {
    fail(form.position,
         "expected (type NAME), (type (NAME 'a ...)), (alias NAME TYPE) or (typeset NAME TYPE ...)");
  }
  const Form& name = declared_type_name(form);
  // The names that only rules need are free for a program to take.
  const Constructor* built_in = constructor_named(name);
  if (built_in != nullptr && built_in->kind < TypeKind::Never) {
    fail(name.position, "`{}` is a built-in type", name.text.text());
  }
  auto& names = origin == Origin::Library ? library_ : program_;
  const auto [entry, is_new] = names.try_emplace(name.text, Named{&form, origin});
  if (!is_new && to_string(*entry->second.form) != to_string(form)) {
    throw Error(name.position, fmt::format("the type `{}` is declared twice", name.text.text()),
                {{entry->second.form->position, "first declared here"}});
  }
}

void TypeReader::check(const Form& form, Origin origin) {
  note_use(declared_type_name(form), origin);
  if (form[0].is("typeset")) {
    members(form[1], origin);
  } else if (form[0].is("type")) {
    check_type_parameters(form);
  } else {
    named(form[1], origin);
  }
}

Problem TypeReader::too_large(Position position) const {
  return {position,
          fmt::format("this type has more than {} parts when written out; --max-type-size raises the limit",
                      limits_.type_size)};
}

void TypeReader::require_small(Type type, Position position) const {
  if (type.parts() > limits_.type_size) throw Error({too_large(position)});
}

Type TypeReader::measured(Type type, Position position) {
  const auto is_large = [&](Type each) { return each.parts() > limits_.type_size; };
  if (is_large(type) && std::ranges::none_of(type.operands(), is_large))
    oversized.push_back(too_large(position));
  return type;
}

TypeReader::Named* TypeReader::find(Symbol name, Origin origin) {
  if (origin != Origin::Library) {
    if (const auto found = program_.find(name); found != program_.end()) return &found->second;
  }
  const auto found = library_.find(name);
  return found != library_.end() ? &found->second : nullptr;
}

void TypeReader::note_use(const Form& name, Origin origin) {
  if (mentions == nullptr || !name.is_name()) return;
  const Named* entry = find(name.text, origin);
  mentions->type_uses.push_back({name, entry != nullptr ? entry->form : nullptr});
}

std::vector<std::string_view> TypeReader::names() const {
  std::vector<std::string_view> known;
  for (const auto& entry : constructors()) known.push_back(entry.first.text());
  for (const auto& entry : program_) known.push_back(entry.first.text());
  std::ranges::sort(known);
  return known;
}

std::size_t TypeReader::parameter_count(const Form& name, Origin origin) {
  const Named* entry = name.is_name() ? find(name.text, origin) : nullptr;
  return entry != nullptr ? type_parameters(*entry->form).size() : 0;
}

Type TypeReader::read(Slice<Form> items, Origin origin) {
  const Form& first = items[0];
  note_use(first, origin);
  if (items.size() > 1) return measured(constructed(items, origin), first.position);
  if (first.is_name()) return named(first, origin);
  if (!first.is_list() || first.size() == 0) fail(first.position, "expected a type");
  return read(first.items, origin);
}

Type TypeReader::named(const Form& name, Origin origin) {
  if (is_type_variable(name)) return Type::named(TypeKind::Variable, name.text);
  Named* entry = find(name.text, origin);
  if (entry == nullptr || parameter_count(name, origin) > 0) return constructed({&name, 1}, origin);
  if (entry->type) return entry->type;

  const Form& form = *entry->form;
  if (form[0].is("type")) return entry->type = Type::opaque(name.text);
  if (form[0].is("typeset"))
    fail(name.position, "`{}` is a typeset, which only `forall` can use", name.text.text());
  if (std::exchange(entry->being_read, true))
    fail(form.position, "the alias `{}` has no meaning", name.text.text());
  check_stack();
  const Type meaning = read(form.items.subspan(2), entry->origin);
  if (meaning.is_generic()) fail(form.position, "an alias cannot mention a type variable");
  return entry->type = meaning;
}

Type TypeReader::with_parameters(Slice<Form> items, Origin origin) {
  require_operands(items, parameter_count(items[0], origin));
  SmallVector<Type> parameters;
  for (const Form& operand : items.subspan(1))
    parameters.push_back(operand.kind == Form::Kind::Integer ? read_rank(operand) : type(operand, origin));
  return Type::opaque(items[0].text, parameters);
}

Type TypeReader::constructed(Slice<Form> items, Origin origin) {
  const Form& head = items[0];
  if (parameter_count(head, origin) > 0) return with_parameters(items, origin);
  const Constructor* constructor = constructor_named(head);
  if (constructor == nullptr) {
    if (!head.is_name() || is_type_variable(head) || find(head.text, origin) != nullptr) {
      fail(items[1].position, "expected one type; write several as (Tuple ...)");
    }
    fail(head.position, "unknown type `{}`{}", head.text.text(), suggest(head.text.text(), names()));
  }
  const auto operands = items.subspan(1);
  if (constructor->arity == any_count) return Type::make(constructor->kind, list(operands, origin));
  require_operands(items, static_cast<std::size_t>(constructor->arity));
  SmallVector<Type> parts;
  if (head.is("Vec")) parts.push_back(Type::of_rank(1));
  for (const Form& operand : operands) {
    const bool is_rank =
        parts.empty() && (constructor->kind == TypeKind::Tensor || constructor->kind == TypeKind::Index);
    parts.push_back(is_rank ? read_rank(operand) : type(operand, origin));
  }
  return Type::make(constructor->kind, parts);
}

SmallVector<Type> TypeReader::list(Slice<Form> items, Origin origin) {
  SmallVector<Type> types;
  for (std::size_t i = 0; i < items.size(); ++i) {
    types.push_back(type(items[i], origin));
    if (is_repeated(items, i)) {
      types.back() = Type::make(TypeKind::Repeat, {types.back()});
      ++i;
    }
  }
  return types;
}

Parameter TypeReader::parameter(const Form& form, Origin origin) {
  if (!is_parameter(form) || form.size() < 3 || !form[0].is_name()) {
    fail(form.position, "expected a parameter, (NAME : TYPE), with spaces around the colon");
  }
  return {form[0].text, read(form.items.subspan(2), origin), form[0].position};
}

std::vector<Parameter> TypeReader::parameters(const Form& form, Origin origin) {
  if (!form.is_list() || (form.size() > 0 && !form[0].is_list())) return {parameter(form, origin)};
  std::vector<Parameter> all;
  Set<Symbol> names;
  for (std::size_t i = 0; i < form.size(); ++i) {
    Parameter& added = all.emplace_back(parameter(form[i], origin));
    if (!names.insert(added.name).second && added.name != "_") {
      fail(added.position, "there are two parameters named `{}`", added.name.text());
    }
    added.is_sequence = is_repeated(form.items, i);
    if (added.is_sequence) ++i;
  }
  return all;
}

std::vector<Parameter> TypeReader::signature(const Form& form, Origin origin) {
  if (form.is_list() && (form.size() == 0 || is_parameter(form) || is_parameter(form[0]))) {
    return parameters(form, origin);
  }
  const Constructor* head = form.is_list() ? constructor_named(form[0]) : nullptr;
  const bool is_list_of_types =
      form.is_list() && parameter_count(form[0], origin) == 0 &&
      (head == nullptr || head->arity == 0 || find(form[0].text, origin) != nullptr);
  if (!is_list_of_types) return {{.type = type(form, origin)}};
  std::vector<Parameter> all;
  for (const Type each : list(form.items, origin)) all.push_back({.type = each});
  return all;
}

std::vector<Type> TypeReader::members(const Form& name, Origin origin) {
  note_use(name, origin);
  const Named* entry = find(name.text, origin);
  if (entry == nullptr || !(*entry->form)[0].is("typeset")) {
    fail(name.position, "`{}` is not `Type`, `Any` or a typeset", name.text.text());
  }
  const auto types = list(entry->form->items.subspan(2), entry->origin);
  return {types.begin(), types.end()};
}

std::vector<TypeConstraint> TypeReader::constraints(const Form& form, Origin origin) {
  const bool is_one = !form.is_list() || (form.size() > 0 && !form[0].is_list());
  std::vector<TypeConstraint> all;
  for (const Form& item : is_one ? std::span(&form, 1) : form.items) {
    if (!item.is_list() || item.size() < 2 || !item[0].is_name() ||
        !std::ranges::all_of(item.items.subspan(1), is_type_variable)) {
      fail(item.position, "expected (Type 't), (Any 't) or (TYPESET 't)");
    }
    const bool unrestricted = item[0].is("Type") || item[0].is("Any");
    for (const Form& variable : item.items.subspan(1)) {
      all.push_back(
          {variable.text, unrestricted ? std::vector<Type>() : members(item[0], origin), item[0].is("Any")});
    }
  }
  return all;
}

}  // namespace rewrite
