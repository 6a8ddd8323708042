#pragma once

#include "lsp/workers.hpp"

namespace rewrite::lsp {

// A request that the engine answers.
struct Method {
  Json (*answer)(const Client& client, const Json& parameters);
  Task::Lane lane = Task::Lane::Request;
  bool gives_edits = false;  // which are wrong once the text has changed
};

// Null if there is none of this name.
const Method* method_named(std::string_view name);

Json server_capabilities(const Abilities& abilities);

}  // namespace rewrite::lsp
