#include <fmt/format.h>

#include "inspect/diagram.hpp"
#include "print/printer.hpp"
#include "print/variable_names.hpp"

namespace rewrite {
namespace {

using Shape = Diagram::Shape;

// Where a term is drawn, and the last effect there.
struct Region {
  std::size_t cluster = 0;
  std::optional<std::size_t> last_effect;
};

std::string label_of(Term term) {
  if (term.is(Kind::Call) || term.is(Kind::Stage)) return std::string(term.callee().name.text());
  if (term.is(Kind::Apply)) return "apply";
  return form_name(term);
}

// Edges run from a value to its uses. A `let` is no node: its variable is the node of its value.
class FlowDrawer {
 public:
  void draw_function(const Function& function) {
    Region region{diagram.add_cluster(0, fmt::format("def {}", function.name.text()))};
    for (const Term parameter : function.body.binders()) draw_variable(parameter, region);
    const std::size_t value = draw(function.body.body(), region);
    connect(value, diagram.add_node(region.cluster, to_string(function.result), Shape::Variable));
  }

  Diagram diagram;

 private:
  std::size_t draw(Term term, Region& region) {
    switch (term.kind()) {
      case Kind::Literal:
      case Kind::Dummy: return diagram.add_node(region.cluster, to_string(term), Shape::Constant);
      case Kind::Variable: return nodes_.at(term.id());
      case Kind::Let:
      case Kind::Unpack: return draw_binding(term, region);
      case Kind::If:
      case Kind::Assert: return draw_conditional(term, region);
      case Kind::Lambda: return draw_lambda(term, region);
      case Kind::Loop: return draw_loop(term, region);
      case Kind::Join: return draw_join(term, region);
      case Kind::Jump: return draw_jump(term, region);
      default: return draw_operation(label_of(term), Shape::Operation, term, term.operands(), region);
    }
  }

  std::size_t draw_operation(std::string label, Shape shape, Term term, Slice<Term> inputs, Region& region) {
    const std::size_t node = diagram.add_node(region.cluster, std::move(label), shape);
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      connect(draw(inputs[i], region), node, inputs.size() > 1 ? std::to_string(i + 1) : "");
    }
    if (term.has_effect()) {
      if (region.last_effect) diagram.edges.push_back({*region.last_effect, node, "", true});
      region.last_effect = node;
    }
    return node;
  }

  std::size_t draw_variable(Term variable, const Region& region) {
    const std::string label = fmt::format("{} : {}", variable.name().text(), to_string(variable.type()));
    return nodes_[variable.id()] = diagram.add_node(region.cluster, label, Shape::Variable);
  }

  std::size_t draw_binding(Term term, Region& region) {
    const std::size_t value = draw(term[0], region);
    if (term.is(Kind::Let)) {
      nodes_[term.binders()[0].id()] = value;
    } else {
      for (const Term variable : term.binders()) connect(value, draw_variable(variable, region));
    }
    return draw(term.body(), region);
  }

  std::size_t draw_conditional(Term term, Region& region) {
    const std::size_t node = draw_operation(form_name(term), Shape::Control, term, {term[0]}, region);
    for (std::size_t i = 1; i < term.operands().size(); ++i) {
      const char* name = i == 1 ? "then" : "else";
      Region branch{diagram.add_cluster(region.cluster, name)};
      connect(draw(term[i], branch), node, name);
    }
    return node;
  }

  std::size_t draw_lambda(Term term, const Region& region) {
    Region body{diagram.add_cluster(region.cluster, "lam")};
    for (const Term parameter : term.binders()) draw_variable(parameter, body);
    const std::size_t node = diagram.add_node(body.cluster, "lam", Shape::Control);
    connect(draw(term.body(), body), node);
    return node;
  }

  std::size_t draw_loop(Term term, Region& region) {
    const std::string name = fmt::format("loop {}", term.label().name().text());
    const std::size_t node = draw_operation(name, Shape::Control, term, {}, region);
    Region body{diagram.add_cluster(region.cluster, name)};
    for (std::size_t i = 0; i < term.variables().size(); ++i) {
      const std::size_t initial = draw(term[i], region);
      connect(initial, draw_variable(term.variables()[i], body), "first");
    }
    connect(draw(term.body(), body), node);
    return node;
  }

  std::size_t draw_join(Term term, Region& region) {
    const std::string name = fmt::format("join {}", term.label().name().text());
    const std::size_t node = draw_operation(name, Shape::Control, term, {}, region);
    Region handler{diagram.add_cluster(region.cluster, name)};
    for (const Term variable : term.variables()) draw_variable(variable, handler);
    connect(draw(term[0], handler), node);
    Region body{region.cluster};
    connect(draw(term.body(), body), node);
    return node;
  }

  std::size_t draw_jump(Term term, Region& region) {
    return draw_operation(fmt::format("jump to {}", term[0].name().text()), Shape::Control, term,
                          term.operands().subspan(1), region);
  }

  void connect(std::size_t from, std::size_t to, std::string label = {}) {
    diagram.edges.push_back({from, to, std::move(label)});
  }

  Map<VariableId, std::size_t> nodes_;
};

}  // namespace

Diagram flow_diagram(const std::vector<const Function*>& functions) {
  FlowDrawer drawer;
  for (const Function* function : functions) drawer.draw_function(*function);
  return std::move(drawer.diagram);
}

}  // namespace rewrite
