#include "eval/format.hpp"

#include <cmath>

#include "eval/felt.hpp"
#include "front/program.hpp"
#include "print/unparser.hpp"

namespace rewrite {
namespace {

using Tag = Value::Tag;

void write(std::string& text, const Value& value);

// Of the part of the tensor that has these extents, and starts at `next`.
void write_rows(std::string& text, const Value& tensor, std::span<const std::int64_t> extents,
                std::size_t& next) {
  if (extents.empty()) return write(text, tensor[next++]);
  text += '[';
  for (std::int64_t row = 0; row < extents[0]; ++row) {
    if (row > 0) text += ", ";
    write_rows(text, tensor, extents.subspan(1), next);
  }
  text += ']';
}

void write(std::string& text, const Value& value) {
  if (value.is_some()) {
    write(text, value.unwrapped());
    return;
  }
  switch (value.tag()) {
    case Tag::Integer: text += std::to_string(value.integer()); break;
    case Tag::Float:
      text += std::isnan(value.floating()) ? "nan" : fmt::format("{:g}", value.floating());
      break;
    case Tag::Bool: text += value.boolean() ? '1' : '0'; break;
    case Tag::Felt: text += std::to_string(value.felt()); break;
    case Tag::String: text += value.string().text(); break;
    case Tag::Missing: text += "missing"; break;
    case Tag::Tensor: {
      std::size_t next = 0;
      write_rows(text, value, value.extents(), next);
      break;
    }
    case Tag::Tuple:
      for (std::string_view separator; const Value& component : value.items()) {
        text += std::exchange(separator, ",");
        write(text, component);
      }
      break;
    default: break;
  }
}

class TermMaker {
 public:
  TermMaker(Program& program, Position at) : program_(program), graph_(program.graph), at_(at) {}

  Term make(const Value& value, Type type) {
    if (value.is_some()) return call("some", {make(value.unwrapped(), type.element())});
    switch (type.kind()) {
      case TypeKind::Integer: return graph_.integer(value.integer(), at_);
      case TypeKind::Float: return graph_.floating(value.floating(), at_);
      case TypeKind::Bool: return graph_.boolean(value.boolean(), at_);
      case TypeKind::String: return graph_.string(value.string(), at_);
      case TypeKind::Felt: return call("felt", {graph_.integer(felt::to_integer(value.felt()), at_)});
      case TypeKind::Tuple: {
        Terms components;
        for (std::size_t i = 0; i < type.size(); ++i) components.push_back(make(value[i], type[i]));
        return graph_.tuple(components, at_);
      }
      case TypeKind::Tensor:
        return type.rank() == 1 ? vector(value, type.element()) : tensor(value, type.element());
      default: return graph_.dummy(type, at_);
    }
  }

 private:
  Term call(std::string_view name, Slice<Term> operands) {
    return program_.call(name, operands, Origin::Library, at_);
  }

  Term vector(const Value& value, Type element) {
    if (value.size() == 0) return graph_.dummy(Type::tensor(1, element), at_);
    Terms elements;
    for (const Value& item : value.items()) elements.push_back(make(item, element));
    return call("Vec_init", elements);
  }

  Term tensor(const Value& value, Type element) {
    Terms extents;
    for (const std::int64_t extent : value.extents()) extents.push_back(graph_.integer(extent, at_));
    const Term size = graph_.tuple(extents, at_);
    if (value.size() == 0) return call("constVec", {size, graph_.dummy(element, at_)});
    if (extents.empty()) return call("constVec", {size, make(value[0], element)});
    return call("$reshape", {size, vector(value, element)});
  }

  Program& program_;
  Graph& graph_;
  Position at_;
};

}  // namespace

std::string to_string(const Value& value) {
  std::string text;
  write(text, value);
  return text;
}

std::optional<Term> to_term(Program& program, const Value& value, Type type, Position at) {
  if (type.holds_function()) return std::nullopt;
  return TermMaker(program, at).make(value, type);
}

std::string to_expression(Program& program, const Value& value, Type type) {
  const std::optional<Term> term = to_term(program, value, type);
  if (!term) fail({}, "a value of type {} holds a function, which cannot be written out", to_string(type));
  const Spelling plain;
  return to_string(Unparser(*term, plain, {.single_precision = program.single_precision}).expression());
}

}  // namespace rewrite
