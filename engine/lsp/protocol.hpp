#pragma once

#include <nlohmann/json.hpp>
#include <stdexcept>

#include "editor/features.hpp"

// The vocabulary of the Language Server Protocol, version 3.17.
namespace rewrite::lsp {

using Json = nlohmann::json;

enum class Code : int {
  ParseError = -32700,
  InvalidRequest = -32600,
  MethodNotFound = -32601,
  InvalidParams = -32602,
  InternalError = -32603,
  ServerNotInitialized = -32002,
  RequestCancelled = -32800,
  ContentModified = -32801,
  RequestFailed = -32803,
};

class Refusal : public std::runtime_error {
 public:
  Refusal(Code why, const std::string& message) : std::runtime_error(message), code(why) {}

  Code code;
};

// The parts of a response that say how the request went.
Json success(Json result);
Json failure(Code code, std::string_view message);
Json failure_from_exception();

// What the client has said that it understands.
struct Abilities {
  bool markdown = false;
  bool symbol_trees = false;
  bool prepared_rename = false;
  bool lens_refresh = false;
  bool file_watching = false;
};

// The client's workspace, with the URIs by which it knows the open files.
struct Client {
  Abilities abilities;
  editor::Workspace workspace;
  std::map<editor::Path, std::string> uris;                         // by identity
  std::map<std::string, std::shared_ptr<const std::string>> texts;  // by URI

  // A file may be open under several URIs. The workspace has the text of the one that was last chosen.
  void choose(const std::string& uri);
  void close(const std::string& uri);
  std::string uri_of(const editor::Path& identity) const;
  Json location_of(const editor::Span& span) const;
};

// A buffer that has no file, such as `untitled:1`, is given a path in the working directory.
editor::Path path_of(const std::string& uri);
editor::Point point_of(const Json& position);
Json range_of(const editor::Span& span);

// On one line. What is not UTF-8 is replaced.
std::string serialise(const Json& value);

}  // namespace rewrite::lsp
