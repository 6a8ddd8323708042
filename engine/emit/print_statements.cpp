#include <algorithm>

#include "emit/printer.hpp"

namespace rewrite::backend {
namespace {

using Form = Statement::Kind;

bool is_one_line(const Statement& statement) {
  return !statement.is(Form::Closure) && !statement.is(Form::Unshare) &&
         (statement.kind < Form::If || statement.kind > Form::Loop);
}

bool declares(const Statement& statement) {
  return statement.is(Form::Declare) || statement.is(Form::Closure);
}

}  // namespace

DefinitionPrinter::DefinitionPrinter(Unit& unit, const Definition& definition)
    : unit_(unit),
      definition_(definition),
      runtime_(unit.runtime),
      mentions_(count_mentions(definition)),
      names_(&unit.names),
      variables_(definition.variables.size()) {}

std::string DefinitionPrinter::text() && {
  const Routine& routine = *definition_.routine;
  std::string given = parameters(definition_.parameters);
  if (routine.takes_position) {
    position_parameter_ = names_.unique("where");
    given += fmt::format("{}[[maybe_unused]] const char* {}", given.empty() ? "" : ", ", position_parameter_);
  }
  line(fmt::format("{}({}) {{", unit_.heading(routine, unit_.name(routine).own), given));
  if (routine.called_early && !unit_.options.python.empty())
    line(fmt::format("  {};", runtime_call("depth", "check_depth", {}, routine.lambda).text));
  if (unit_.opens_pool(routine)) {
    runtime_.need("pool");
    line(fmt::format("  const rt::Pool {};", names_.unique("pool")));
  }
  nested(definition_.body);
  line("}");
  return std::move(text_);
}

void DefinitionPrinter::line(std::string_view text) {
  constexpr std::size_t deepest_indent = 80;
  text_.append(std::min(2 * depth_, deepest_indent), ' ').append(text).push_back('\n');
}

void DefinitionPrinter::list(const Statements& statements) {
  for (const Statement& each : statements) statement(each);
}

void DefinitionPrinter::nested(const Statements& statements) {
  const std::size_t outer_names = names_.mark();
  ++depth_;
  list(statements);
  --depth_;
  names_.release(outer_names);
}

// An `if` or a loop, on one line if it is short.
void DefinitionPrinter::compound(const std::string& head, const Statements& body) {
  constexpr std::size_t width = 110;
  if (body.size() != 1 || !is_one_line(body.front()) || declares(body.front())) {
    line(head + " {");
    nested(body);
  } else if (const std::string only = simple(body.front()); 2 * depth_ + head.size() + only.size() < width) {
    return line(fmt::format("{} {};", head, only));
  } else {
    line(head + " {");
    line(fmt::format("  {};", only));
  }
  line("}");
}

void DefinitionPrinter::statement(const Statement& statement) {
  switch (statement.kind) {
    case Form::Closure: return closure(statement);
    case Form::If: return branch(statement);
    case Form::Block: return block(statement);
    case Form::Loop: return loop(statement);
    case Form::Unshare:
      return line(fmt::format("if ({}) {}.unshare();",
                              condition(statement.operands[0], statement.is_negated).text,
                              variables_[statement.variable->index]));
    default: return line(simple(statement) + ";");
  }
}

std::string DefinitionPrinter::simple(const Statement& statement) {
  switch (statement.kind) {
    case Form::Declare: return declaration(statement);
    case Form::Update: return update(statement);
    case Form::Assign: return assignment(statement);
    case Form::Resize:
      return method({variables_[statement.variable->index]}, "resize",
                    {braced("", operands(statement.operands)), where(statement.source)})
          .text;
    case Form::Release: return expression(statement.operands[0]).text + " = {}";
    case Form::Break: return "break";
    case Form::Continue: return "continue";
    case Form::Goto: return "goto " + name_of(statement.label);
    case Form::Return: {
      const Expression& value = statement.operands[0];
      return "return " + (value.is(Expression::Kind::Variable) && value.moves
                              ? variables_[value.variable->index]
                              : expression(value).text);
    }
    default: {
      const Expression& call = statement.operands[0];
      const std::string text = expression(call).text;
      const bool is_value = call.primitive() == Primitive::Index && call.operands.size() == 1;
      return is_value ? fmt::format("static_cast<void>({})", text) : text;
    }
  }
}

std::string DefinitionPrinter::declared(const Variable* variable, const std::string& type) {
  std::string& name = variables_[variable->index];
  name = names_.scoped(variable->name ? readable_name(variable->name.text()) : "t");
  return fmt::format("{}{} {}", mentions_[variable->index] == 0 ? "[[maybe_unused]] " : "", type, name);
}

std::string DefinitionPrinter::parameters(const std::vector<Variable*>& variables) {
  std::string text;
  for (const Variable* variable : variables) {
    const std::string type = unit_.parameter_type(variable->type, variable->mode == Variable::Mode::Value);
    text += (text.empty() ? "" : ", ") + declared(variable, type);
  }
  return text;
}

std::string DefinitionPrinter::declaration(const Statement& statement) {
  const Variable* variable = statement.variable;
  if (statement.operands.empty()) return declared(variable, runtime_.spell(variable->type));
  const Expression& value = statement.operands[0];
  const Primitive primitive = value.primitive();
  Code code = expression(value);
  const bool is_value = variable->mode == Variable::Mode::Value;
  if (is_value && primitive == Primitive::Slice) code = method(code, "copy", {});
  if (is_value && value.is(Expression::Kind::Take)) code = call("std::move", {code});

  const bool spells_type = value.is(Expression::Kind::Tuple) || primitive == Primitive::Allocate ||
                           primitive == Primitive::VecInit || primitive == Primitive::Reserve ||
                           primitive == Primitive::Some ||
                           (value.is(Expression::Kind::Constant) && !is_scalar(value.type));
  const std::string type = spells_type ? "auto" : runtime_.spell(variable->type);
  // GCC keeps a const aggregate on the stack, where it would put the members of another in registers.
  const bool is_constant =
      variable->mode == Variable::Mode::Reference || (!variable->is_changed && is_scalar(variable->type));
  const bool refers = !is_value && primitive != Primitive::Slice;
  return fmt::format(
      "{} = {}",
      declared(variable, fmt::format("{}{}{}", is_constant ? "const " : "", type, refers ? "&" : "")),
      code.text);
}

std::string DefinitionPrinter::update(const Statement& statement) {
  const Code tensor{variables_[statement.variable->index]};
  const Codes given = operands(statement.operands);
  const Primitive primitive = statement.source.primitive();
  if (primitive != Primitive::Set)
    return method(tensor, primitive == Primitive::Push ? "push" : "extend", given).text;
  Codes arguments{braced("", {given.data(), given.size() - 1}), given.back()};
  if (proof_of(statement.source) == Proof::None) arguments.push_back(where(statement.source));
  return method(tensor, statement.is_alone || is_small(statement.variable->type) ? "put" : "set", arguments)
      .text;
}

std::string DefinitionPrinter::assignment(const Statement& statement) {
  const std::string& name = variables_[statement.variable->index];
  const Expression& value = statement.operands[0];
  const std::string_view symbol = value.type.is(TypeKind::Felt) ? "" : operator_of(value);
  if (symbol.empty() || !value.operands[0].is(statement.variable))
    return fmt::format("{} = {}", name, expression(value).text);
  const Term amount = value.operands[1].is(Expression::Kind::Constant) ? value.operands[1].source : Term();
  const bool is_one =
      amount && amount.is(Kind::Literal) && amount.type().is(TypeKind::Integer) && amount.integer() == 1;
  if (is_one && (symbol == "+" || symbol == "-")) return fmt::format("{0}{0}{1}", symbol, name);
  return fmt::format("{} {}= {}", name, symbol, expression(value.operands[1]).text);
}

void DefinitionPrinter::branch(const Statement& choice) {
  const std::string head = fmt::format("if ({})", condition(choice.operands[0], choice.is_negated).text);
  if (choice.otherwise.empty()) return compound(head, choice.body);
  line(head + " {");
  nested(choice.body);
  line("} else {");
  nested(choice.otherwise);
  line("}");
}

// A `goto` may not pass a declaration that is still in scope at its label.
void DefinitionPrinter::block(const Statement& block) {
  if (std::ranges::any_of(block.body, declares)) {
    line("{");
    nested(block.body);
    line("}");
  } else {
    list(block.body);
  }
  if (block.label->is_used) line(name_of(block.label) + ":;");
}

void DefinitionPrinter::loop(const Statement& loop) {
  const std::size_t outer_names = names_.mark();
  std::string start;
  if (loop.step.size() == 2) {
    const std::string first = expression(loop.step.back().operands[0]).text;
    variables_[loop.variable->index] = names_.scoped(readable_name(loop.variable->name.text()));
    start = fmt::format("Int {} = {}", variables_[loop.variable->index], first);
  }
  const std::string test = loop.operands.empty() ? "" : condition(loop.operands[0], loop.is_negated).text;
  const std::string head = loop.step.empty()
                               ? fmt::format("while ({})", test.empty() ? "true" : test)
                               : fmt::format("for ({}; {}; {})", start, test, assignment(loop.step.front()));
  if (loop.label->unrolled > 0 && !test.empty()) {
    runtime_.need("unroll");
    line(fmt::format("REWRITE_UNROLL_{}", loop.label->unrolled));
  }
  if (loop.label->is_used) {
    line(head + " {");
    ++depth_;
    block(loop);
    --depth_;
    line("}");
  } else {
    compound(head, loop.body);
  }
  names_.release(outer_names);
}

void DefinitionPrinter::closure(const Statement& closure) {
  const std::string name = declared(closure.variable, "const auto");
  const std::size_t outer_names = names_.mark();
  line(fmt::format("{} = [{}]({}) -> {} {{", name, closure.by_reference ? "&" : "=",
                   parameters(closure.label->variables), runtime_.spell(closure.source.body().type())));
  nested(closure.body);
  names_.release(outer_names);
  line("};");
}

const std::string& DefinitionPrinter::name_of(const Label* label) {
  std::string& name = labels_[label];
  if (name.empty()) name = names_.unique(readable_name(label->name.text()));
  return name;
}

}  // namespace rewrite::backend
