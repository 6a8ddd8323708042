#include "embed/importer.hpp"

#include <charconv>
#include <ranges>

#include "front/program.hpp"
#include "support/assign.hpp"
#include "support/stack.hpp"
#include "support/text.hpp"

namespace rewrite::embed {
namespace {

// A term may be about as large as a file could hold.
constexpr std::int64_t bytes_per_node = 64;

Form form_of(const ExprType& type, Position at, Arena& arena) {
  check_stack();
  Form head{.kind = Form::Kind::Integer, .position = at};
  const char* end = type.name.data() + type.name.size();
  if (type.name.empty() || std::from_chars(type.name.data(), end, head.bits).ptr != end)
    head = {.kind = Form::Kind::Name, .position = at, .text = Symbol(type.name)};
  if (type.operands.empty()) return head;
  std::vector<Form> items{head};
  for (const ExprType& operand : type.operands) items.push_back(form_of(operand, at, arena));
  return {.position = at, .items = arena.copy(Slice<Form>(items))};
}

FunctionName function_of(const Expr& call) {
  return {Symbol(call.name()), call.node().qualifier, call.node().origin};
}

std::vector<Builder::Part> as_parts(Slice<Term> terms) { return {terms.begin(), terms.end()}; }

}  // namespace

// The names that one node binds.
class Importer::Scope {
 public:
  explicit Scope(Importer& importer) : bound_(importer.bound_) {}
  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;
  ~Scope() {
    for (const auto& [name, hidden] : std::views::reverse(hidden_)) bound_[name] = hidden;
  }

  Term bind(Term variable) {
    hidden_.emplace_back(variable.name(), std::exchange(bound_[variable.name()], variable));
    return variable;
  }

 private:
  Map<Symbol, Term>& bound_;
  SmallVector<std::pair<Symbol, Term>, 1> hidden_;
};

Term Importer::import(const Expr& expr) {
  const Expr& root = roots_.emplace_back(expr);
  const auto most = static_cast<std::uint64_t>(program_.limits.file_bytes / bytes_per_node);
  if (root.node().size > most) {
    fail(position_for(root, &root.node()),
         "this term has more than {} nodes when written out; give what it shares a `let`, or raise "
         "Limits::file_bytes",
         most);
  }
  const std::size_t declared = free_.size();
  try {
    const Term term = build(root, &root.node());
    if (term.type().is(TypeKind::Never)) fail(term.position(), "this term never gives a value");
    if (!term.type().holds_function()) return term;
    fail(position_for(root, &root.node()),
         "a term must give data, not {}; pass a function's body, with its parameters as free variables",
         to_string(term.type()));
  } catch (const Error&) {
    for (; free_.size() > declared; free_.pop_back()) free_by_name_.erase(free_.back().name());
    throw;
  }
}

Term Importer::literal(const Expr& expr, Position at) {
  Graph& graph = program_.graph;
  if (const auto value = expr.as_integer()) return graph.integer(*value, at);
  if (const auto value = expr.as_bool()) return graph.boolean(*value, at);
  if (const auto value = expr.as_float())
    return graph.floating(program_.single_precision ? static_cast<float>(*value) : *value, at);
  return graph.string(symbols.get(expr.name()), at);
}

Term Importer::closed(Term body, VariableSet others) const {
  Arena arena;
  Terms variables;
  body.free_variables().merged(others, arena).any_of([&](VariableId id) {
    variables.push_back(free_by_id_.at(id));
    return false;
  });
  return program_.graph.lambda(variables, body, body.position());
}

bool Importer::declares(VariableSet variables) const {
  return !variables.any_of([&](VariableId id) { return !free_by_id_.contains(id); });
}

Term Importer::free_variable(Symbol name) const {
  const auto found = free_by_name_.find(name);
  return found != free_by_name_.end() ? found->second : Term();
}

const Importer::Site* Importer::site_at(Position position) const {
  return position.offset >= first_position ? &sites_[position.offset - first_position] : nullptr;
}

Position Importer::position_for(const Expr& expr, const Expr::Node* placed) {
  sites_.push_back({&expr, expr.place() != nullptr ? &expr.node() : placed});
  return {static_cast<std::uint32_t>(first_position + sites_.size() - 1)};
}

Term Importer::build(const Expr& expr, const Expr::Node* placed) {
  check_stack();
  const Position at = position_for(expr, placed);
  const Assign deeper(depth_, depth_ + 1);
  if (depth_ > program_.limits.nesting)
    fail(at, "this term is nested more than {} deep; Limits::nesting raises the limit", depth_ - 1);
  const Term term = node(expr, at);
  if (term.strays()) fail(at, "a jump must stand in tail position, and cannot leave a `lam`");
  program_.declared.type_reader.require_small(term.type(), at);
  return term;
}

Terms Importer::build_all(Slice<Expr> operands, Position around) {
  Terms terms;
  for (const Expr& operand : operands) terms.push_back(build_in(operand, around));
  return terms;
}

Term Importer::node(const Expr& expr, Position at) {
  using enum Expr::Kind;
  switch (expr.kind()) {
    case Variable: return variable(expr, at);
    case Dummy: return builder_.dummy(type_of(expr, {}, at), at);
    case Tuple: return program_.graph.tuple(build_all(expr.operands(), at), at);
    case Get: return get(expr, at);
    case Call: return builder_.call(function_of(expr), build_all(expr.operands(), at), at);
    case Apply: {
      const Terms operands = build_all(expr.operands(), at);
      return builder_.apply(operands[0], Slice<Term>(operands).subspan(1), at);
    }
    case Lambda: {
      Scope scope(*this);
      const Terms parameters = bind(scope, expr.binders(), {}, {}, at);
      return builder_.lambda(parameters, build_in(expr.operands()[0], at), at);
    }
    case Let:
    case Unpack: return let(expr, at);
    case If: {
      const Terms operands = build_all(expr.operands(), at);
      return builder_.branch(operands[0], operands[1], operands[2], at);
    }
    case Assert: {
      const Terms operands = build_all(expr.operands(), at);
      return builder_.assertion(operands[0], operands[1], at);
    }
    case Loop: return loop(expr, at);
    case Join: return join(expr, at);
    case Jump: return jump(expr, at);
    case Stage: return stage(expr, at);
    case Stream: return builder_.stream(as_parts(build_all(expr.operands(), at)), at);
    default: return literal(expr, at);
  }
}

Term Importer::variable(const Expr& expr, Position at) {
  const Symbol name = symbols.get(expr.name());
  const auto bound = bound_.find(name);
  const Term known = bound != bound_.end() && bound->second ? bound->second : free_variable(name);
  const Type type = type_of(expr, known ? known.type() : Type(), at);
  if (type.is(TypeKind::Label)) fail(at, "`{}` names a loop, which is not a value", expr.name());
  if (known) return known;
  const Term declared = free_.emplace_back(program_.graph.variable(name, type, at));
  return free_by_name_[name] = free_by_id_[declared.id()] = declared;
}

Term Importer::get(const Expr& expr, Position at) {
  const Term tuple = build_in(expr.operands()[0], at);
  if (!tuple.type().is(TypeKind::Tuple)) fail(at, "expected a tuple, not {}", to_string(tuple.type()));
  return builder_.get(tuple, *expr.component(), tuple.type().size(), at);
}

// Only an engine makes a stage, so its type says what comes before it.
Term Importer::stage(const Expr& expr, Position at) {
  const Type type = expr.node().type;
  const Term upstream =
      type.is(TypeKind::Producer) ? Term() : program_.graph.dummy(Type::make(TypeKind::Producer, {type[0]}));
  return builder_.stage(function_of(expr), build_all(expr.operands(), at), upstream, at);
}

Term Importer::let(const Expr& expr, Position at) {
  const Term value = build_in(expr.operands()[0], at);
  const Type type = value.type();
  const bool unpacks = expr.kind() == Expr::Kind::Unpack;
  if (unpacks) builder_.check_unpacking(value, expr.binders().size(), 0);
  Scope scope(*this);
  const Terms variables =
      bind(scope, expr.binders(), unpacks ? type.operands() : std::span(&type, 1), value, at);
  const Term body = build_in(expr.operands()[1], at);
  return unpacks ? program_.graph.unpack(variables, value, body, at)
                 : program_.graph.let(variables[0], value, body, at);
}

Term Importer::loop(const Expr& expr, Position at) {
  const Terms initial = build_all(Slice<Expr>(expr.operands()).first(expr.operands().size() - 1), at);
  if (initial.size() != expr.binders().size()) {
    fail(at, "this loop has {}, but {}", counted(expr.binders().size(), "variable"),
         counted(initial.size(), "initial value"));
  }
  Scope scope(*this);
  const Terms variables = bind(scope, expr.binders(), types_of(initial), {}, at);
  const Term label = scope.bind(program_.graph.label(symbols.get(expr.name()), variables, at));
  const Term body = build_in(expr.operands().back(), at);
  return builder_.loop(label, variables, as_parts(initial), body, expr.node().type, at);
}

Term Importer::join(const Expr& expr, Position at) {
  Terms variables;
  Term handler;
  {
    Scope scope(*this);
    variables = bind(scope, expr.binders(), {}, {}, at);
    handler = build_in(expr.operands()[0], at);
  }
  Scope scope(*this);
  const Term label = scope.bind(program_.graph.label(symbols.get(expr.name()), variables, at));
  return builder_.join(label, variables, handler, build_in(expr.operands()[1], at), at);
}

Term Importer::jump(const Expr& expr, Position at) {
  const Term label = bound_[symbols.get(expr.name())];
  if (!label || !label.type().is(TypeKind::Label))
    fail(at, "no loop named `{}` is around this jump", expr.name());
  return builder_.jump(label, as_parts(build_all(expr.operands(), at)), at);
}

Terms Importer::bind(Scope& scope, Slice<Expr> binders, Slice<Type> types, Term value, Position around) {
  Terms variables;
  for (const Expr& binder : binders) {
    const Position at = position_for(binder, site_at(around)->placed);
    if (binder.kind() != Expr::Kind::Variable) fail(at, "only a variable can be bound");
    const Type type = type_of(binder, types.empty() ? Type() : types[variables.size()], at);
    const Symbol name = symbols.get(binder.name());
    variables.push_back(scope.bind(value ? program_.graph.variable_for(value, name, type, at)
                                         : program_.graph.variable(name, type, at)));
  }
  return variables;
}

Type Importer::type_of(const Expr& expr, Type known, Position at) {
  Type type = expr.node().type;
  if (const ExprType& written = expr.node().written; !written.name.empty()) {
    Arena forms;
    type = program_.declared.type_reader.type(form_of(written, at, forms), Origin::Program);
    if (type.is_generic() || type.kind() >= TypeKind::Rank)
      fail(at, "no value has the type {}", to_string(type));
  }
  if (!type && !known) fail(at, "`{}` needs a type", to_string(expr));
  if (type && known && type != known)
    fail(at, "`{}` is {} here, but {} where it is first given", expr.name(), to_string(type),
         to_string(known));
  return known ? known : type;
}

}  // namespace rewrite::embed
