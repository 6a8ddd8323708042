#pragma once

#include <chrono>

#include "lsp/connection.hpp"
#include "lsp/workers.hpp"

namespace rewrite::lsp {

// Keeps the diagnostics and the code lenses of the open documents up to date.
class Checks {
 public:
  Checks(Connection& connection, const Client& client, Workers& workers)
      : connection_(connection), client_(client), workers_(workers) {}

  // The client's workspace has the new state already.
  void edited(const std::string& uri, std::optional<std::int64_t> version);
  void closed(const std::string& uri);
  // Checks again the documents whose programs read this file.
  void changed(const editor::Path& identity);

  Json lenses(const std::string& uri) const;
  // Tells the client of new lenses, but not at every verdict. Gives the milliseconds until it should be
  // called again, or -1.
  int announce_lenses();

 private:
  struct Document {
    std::optional<std::int64_t> version;
    Workers::Id task = 0;
    std::set<std::string> files;        // of its program; empty until they are known
    Json diagnostics = Json::object();  // by URI, its own and its imports'
    std::map<editor::Point, Json> lenses;
  };

  void diagnose(const std::string& uri);
  void take_diagnosis(const std::string& uri, Json& diagnosis);
  void judge(const std::string& uri);
  void set_lens(Document& document, const Json& range, std::string_view title);
  void retitle_waiting(Document& document, std::string_view title);
  void publish(const std::string& uri) const;

  Connection& connection_;
  const Client& client_;
  Workers& workers_;
  std::map<std::string, Document> documents_;  // by URI
  bool has_new_lenses_ = false;
  std::chrono::steady_clock::time_point next_announcement_;
};

}  // namespace rewrite::lsp
