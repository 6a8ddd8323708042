#include "embed/exporter.hpp"

#include "front/resolver.hpp"
#include "support/stack.hpp"

namespace rewrite::embed {
namespace {

Expr::Kind kind_of(Term term) {
  using Public = Expr::Kind;
  switch (term.kind()) {
    case Kind::Variable: return Public::Variable;
    case Kind::Dummy: return Public::Dummy;
    case Kind::Tuple: return Public::Tuple;
    case Kind::Get: return Public::Get;
    case Kind::Call: return Public::Call;
    case Kind::Apply: return Public::Apply;
    case Kind::Lambda: return Public::Lambda;
    case Kind::Let: return Public::Let;
    case Kind::Unpack: return Public::Unpack;
    case Kind::If: return Public::If;
    case Kind::Assert: return Public::Assert;
    case Kind::Loop: return Public::Loop;
    case Kind::Join: return Public::Join;
    case Kind::Jump: return Public::Jump;
    case Kind::Stage: return Public::Stage;
    case Kind::Stream: return Public::Stream;
    default: break;
  }
  switch (term.type().kind()) {
    case TypeKind::Integer: return Public::Integer;
    case TypeKind::Float: return Public::Float;
    case TypeKind::Bool: return Public::Bool;
    default: return Public::String;
  }
}

}  // namespace

Expr Exporter::expr(Term term) {
  if (const auto known = made_.find(term); known != made_.end()) return known->second;
  check_stack();
  // One by one, so that none hides its neighbour.
  for (const Term binder : term.binders()) ++in_scope_[name_for(binder)];
  const Expr result(node(term));
  for (const Term binder : term.binders()) --in_scope_[name_for(binder)];
  return made_.emplace(term, result).first->second;
}

Expr::Node Exporter::node(Term term) {
  Expr::Node node{.kind = kind_of(term), .type = term.type()};
  if (const Importer::Site* site = importer_.site_at(term.position())) node.place = site->placed->place;
  if (term.is(Kind::Call) || term.is(Kind::Stage)) {
    const FunctionName function = name_of(term.callee());
    node.name = function.name.text();
    node.qualifier = function.qualifier;
    node.origin = function.origin;
  } else if (term.is(Kind::Variable) || term.is(Kind::Jump)) {
    node.name = name_for(term.is(Kind::Jump) ? term[0] : term).text();
  } else if (term.is(Kind::Loop) || term.is(Kind::Join)) {
    node.name = name_for(term.label()).text();
  } else if (node.kind == Expr::Kind::String) {
    node.name = term.name().text();
  } else if (term.is(Kind::Literal) || term.is(Kind::Get)) {
    node.bits = term.is(Kind::Get) ? static_cast<std::int64_t>(term.component()) : term.integer();
  }
  for (const Term variable : term.variables()) node.binders.push_back(expr(variable));
  const auto operands = term.operands().subspan(term.is(Kind::Jump) ? 1 : 0);
  node.operands.reserve(operands.size());
  for (const Term operand : operands) node.operands.push_back(expr(operand));
  return node;
}

Symbol Exporter::name_for(Term variable) {
  Symbol name = variable.name();
  if (importer_.free_variable(name) == variable) return name;
  if (const auto known = names_.find(variable); known != names_.end()) return known->second;
  const std::string_view stem = name.text().substr(0, name.text().rfind('\''));
  for (bool must = renames_ == Renames::All; must || in_scope_[name] > 0 || importer_.free_variable(name);
       must = false)
    name = importer_.symbols.get(fmt::format("{}'{}", stem, ++suffixes_));
  return names_[variable] = name;
}

}  // namespace rewrite::embed
