#include "scope.hpp"

#include <map>
#include <stdexcept>

namespace rewrite::reference {
namespace {

using Kind = Datum::Kind;

Forms opened(Forms type) { return type.size() == 1 && type[0].is_list() ? opened(type[0].items) : type; }

std::string_view head_of(Forms type) { return type[0].text.text(); }

Kind kind_of(Forms type) {
  static const std::map<std::string_view, Kind> kinds{
      {"Integer", Kind::Integer},   {"Float", Kind::Float}, {"Bool", Kind::Bool},  {"Felt", Kind::Felt},
      {"String", Kind::String},     {"Tuple", Kind::Tuple}, {"Vec", Kind::Tensor}, {"Tensor", Kind::Tensor},
      {"Optional", Kind::Optional}, {"Lam", Kind::Function}};
  if (!kinds.contains(head_of(type))) throw std::runtime_error("unknown type " + to_string(type[0]));
  return kinds.at(head_of(type));
}

}  // namespace

Forms parameters_in(const Form& list) {
  return list.size() > 1 && list[1].is(":") ? Forms(&list, 1) : list.items;
}

Data spread(const Datum& argument, std::size_t count) {
  return count == 1 ? Data{argument} : argument.items();
}

void Scope::bind(std::string_view name, Datum value) {
  innermost_ = std::make_shared<const Link>(Link{name, std::move(value), innermost_});
}

const Datum* Scope::find(std::string_view name, bool as_function) const {
  for (const Link* link = innermost_.get(); link != nullptr; link = link->outer.get()) {
    if (link->name == name && (!as_function || link->value.is(Kind::Function))) return &link->value;
  }
  return nullptr;
}

int Scope::bind_parameters(Forms parameters, const Datum& argument) {
  const Data operands = spread(argument, parameters.size());
  if (parameters.size() != 1 && (!argument.is(Kind::Tuple) || operands.size() != parameters.size()))
    return -1;
  int fixed_parts = parameters.size() == 1 ? 0 : 1;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    if (!match(parameters[i].items.subspan(2), operands[i], fixed_parts)) return -1;
    bind(parameters[i][0].text.text(), operands[i]);
  }
  return fixed_parts;
}

bool Scope::match(Forms type, const Datum& value, int& fixed_parts) {
  type = opened(type);
  if (head_of(type).starts_with('\'')) {
    if (find(head_of(type)) == nullptr) bind(head_of(type), blank(value));
    return true;
  }
  ++fixed_parts;
  if (!value.is(kind_of(type))) return false;
  if (value.is(Kind::Tensor) && type.size() == 3 && type[1].is_name()) {
    bind(type[1].text.text(), integer(std::ssize(value.extents)));
  } else if (value.is(Kind::Tensor) && std::ssize(value.extents) != (type.size() == 3 ? type[1].bits : 1)) {
    return false;
  }
  if (value.element) return match(type.last(1), *value.element, fixed_parts);
  if (!value.is(Kind::Tuple)) return true;
  if (value.items().size() + 1 != type.size()) return false;
  for (std::size_t i = 1; i < type.size(); ++i) {
    if (!match(type.subspan(i, 1), value[i - 1], fixed_parts)) return false;
  }
  return true;
}

Datum Scope::blank_of(Forms type) const {
  type = opened(type);
  if (const Datum* bound = head_of(type).starts_with('\'') ? find(head_of(type)) : nullptr) return *bound;
  switch (kind_of(type)) {
    case Kind::Optional: return missing(blank_of(type.last(1)));
    case Kind::Tensor: {
      const std::int64_t rank = type.size() == 2    ? 1
                                : type[1].is_name() ? blank_of(type.subspan(1, 1)).whole
                                                    : type[1].bits;
      return tensor(Extents(rank), {}, blank_of(type.last(1)));
    }
    case Kind::Tuple: {
      Data components;
      for (std::size_t i = 1; i < type.size(); ++i) components.push_back(blank_of(type.subspan(i, 1)));
      return tuple(components);
    }
    default: return {kind_of(type)};
  }
}

}  // namespace rewrite::reference
