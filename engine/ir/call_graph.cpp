#include "ir/call_graph.hpp"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/strong_components.hpp>

namespace rewrite {

std::vector<CallComponent> call_components(const std::vector<Function*>& functions,
                                           const std::vector<std::vector<Function*>>& calls) {
  Map<const Function*, std::size_t> vertex_of;
  for (std::size_t i = 0; i < functions.size(); ++i) vertex_of[functions[i]] = i;
  boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS> graph(functions.size());
  for (std::size_t i = 0; i < functions.size(); ++i) {
    for (const Function* callee : calls[i]) {
      if (const auto found = vertex_of.find(callee); found != vertex_of.end())
        boost::add_edge(i, found->second, graph);
    }
  }

  // Tarjan's algorithm numbers a component after all those that it reaches.
  std::vector<std::size_t> component_of(functions.size());
  std::vector<CallComponent> components(boost::strong_components(graph, component_of.data()));
  for (std::size_t i = 0; i < functions.size(); ++i) {
    CallComponent& component = components[component_of[i]];
    component.functions.push_back(functions[i]);
    component.callees.insert(component.callees.end(), calls[i].begin(), calls[i].end());
    component.recursive = component.functions.size() > 1 || boost::edge(i, i, graph).second;
  }
  return components;
}

}  // namespace rewrite
