#include "inspect/json.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

namespace rewrite {

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

// There may be millions of nodes, so it is written as it goes. A child is a node, which stands for its class.
std::string to_json(const EGraphSnapshot& snapshot) {
  std::string nodes;
  std::string classes;
  for (std::size_t id = 0; id < snapshot.classes.size(); ++id) {
    std::size_t index = 0;
    for (const EGraphSnapshot::Node& node : snapshot.classes[id].nodes) {
      std::vector<std::string> children;
      children.reserve(node.operands.size());
      for (const std::size_t operand : node.operands) children.push_back(fmt::format("\"{}.0\"", operand));
      nodes += fmt::format(R"({}    "{}.{}": {{"op": {}, "children": [{}], "eclass": "{}", "cost": {}{}}})",
                           nodes.empty() ? "\n" : ",\n", id, index++, json_string(node.label),
                           fmt::join(children, ", "), id, node.cost,
                           node.is_subsumed ? R"(, "subsumed": true)" : "");
    }
    classes += fmt::format(R"({}    "{}": {{"type": {}}})", id == 0 ? "\n" : ",\n", id,
                           json_string(snapshot.classes[id].type));
  }
  std::vector<std::string> roots;
  roots.reserve(snapshot.roots.size());
  for (const std::size_t root : snapshot.roots) roots.push_back(fmt::format("\"{}\"", root));
  return fmt::format(
      "{{\n  \"nodes\": {{{}\n  }},\n  \"root_eclasses\": [{}],\n  \"class_data\": {{{}\n  }}\n}}\n", nodes,
      fmt::join(roots, ", "), classes);
}

}  // namespace rewrite
