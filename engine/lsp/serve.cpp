#include "lsp/serve.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>

#include "lsp/checks.hpp"
#include "lsp/requests.hpp"
#include "rewrite/rewrite.hpp"
#include "support/stack.hpp"

namespace rewrite::lsp {
namespace {

// Null where any part of the path is missing.
const Json& member(const Json& value, std::initializer_list<const char*> path) {
  static const Json nothing;
  const Json* inner = &value;
  for (const char* key : path) inner = inner->contains(key) ? &(*inner)[key] : &nothing;
  return *inner;
}

Abilities abilities_of(const Json& capabilities) {
  const auto has = [&](std::initializer_list<const char*> path) {
    return member(capabilities, path) == true;
  };
  const Json& formats = member(capabilities, {"textDocument", "hover", "contentFormat"});
  return {.markdown = std::find(formats.begin(), formats.end(), "markdown") != formats.end(),
          .symbol_trees = has({"textDocument", "documentSymbol", "hierarchicalDocumentSymbolSupport"}),
          .prepared_rename = has({"textDocument", "rename", "prepareSupport"}),
          .lens_refresh = has({"workspace", "codeLens", "refreshSupport"}),
          .file_watching = has({"workspace", "didChangeWatchedFiles", "dynamicRegistration"})};
}

class Server {
 public:
  explicit Server(const Job& job) { client_.workspace.job = job; }

  bool run() {
    while (true) {
      if (!workers_.wait(STDIN_FILENO, state_ == State::Running ? checks_.announce_lenses() : -1)) continue;
      if (!connection_.read()) return state_ == State::ShutDown;
      while (auto message = connection_.next()) {
        if (member(*message, {"method"}) == "exit") return state_ == State::ShutDown;
        handle(*message);
      }
    }
  }

 private:
  enum class State : std::uint8_t { New, Running, ShutDown };

  struct Pending {
    Workers::Id task;
    bool gives_edits;
  };

  void handle(Json& message) {
    const Json& method = member(message, {"method"});
    const Json& id = member(message, {"id"});
    const bool has_id = id.is_number() || id.is_string();
    if (method.is_null() && (message.contains("result") || message.contains("error"))) return;
    if (!method.is_string() || has_id != message.contains("id"))
      return Connection::respond(has_id ? id : Json(),
                                 failure(Code::InvalidRequest, "this is not a request or a notification"));
    try {
      if (has_id) {
        request(id, method, std::move(message["params"]));
      } else if (state_ == State::Running) {
        notification(method, member(message, {"params"}));
      }
    } catch (const std::exception& error) {
      if (has_id) return Connection::respond(id, failure_from_exception());
      Connection::notify(
          "window/logMessage",
          {{"type", 1}, {"message", fmt::format("{}: {}", method.get<std::string>(), error.what())}});
    }
  }

  void request(const Json& id, const std::string& name, Json parameters) {
    if (state_ == State::New && name == "initialize")
      return Connection::respond(id, success(initialize(parameters)));
    if (state_ == State::New) throw Refusal(Code::ServerNotInitialized, "`initialize` must come first");
    if (state_ == State::ShutDown) throw Refusal(Code::InvalidRequest, "the server has shut down");
    if (name == "initialize") throw Refusal(Code::InvalidRequest, "the server is initialised already");
    if (name == "shutdown") return shut_down(id);
    if (name == "textDocument/codeLens")
      return Connection::respond(id, success(checks_.lenses(parameters.at("textDocument").at("uri"))));
    const Method* method = method_named(name);
    if (method == nullptr) throw Refusal(Code::MethodNotFound, "there is no method " + name);
    if (pending_.contains(id)) throw Refusal(Code::InvalidRequest, "a request with this id is still at work");
    if (const Json& uri = member(parameters, {"textDocument", "uri"}); uri.is_string()) client_.choose(uri);

    const auto work = [method, client = client_,
                       given = std::make_shared<Json>(std::move(parameters))](const Task::Send& send) {
      try {
        send(success(method->answer(client, *given)));
      } catch (const std::exception&) {
        send(failure_from_exception());
      }
    };
    const Workers::Id task = workers_.add(
        {method->lane, work, [this, id](Json& outcome) { finish(id, std::move(outcome)); },
         [this, id] { finish(id, failure(Code::InternalError, "the work on this request stopped")); }});
    pending_[id] = {task, method->gives_edits};
  }

  void finish(const Json& id, Json outcome) {
    const auto node = pending_.extract(id);
    if (!node) return;
    workers_.cancel(node.mapped().task);
    Connection::respond(node.key(), std::move(outcome));
  }

  void notification(const std::string& name, const Json& parameters) {
    if (name == "initialized") {
      watch_files();
    } else if (name == "$/cancelRequest") {
      finish(parameters.at("id"), failure(Code::RequestCancelled, "cancelled"));
    } else if (name == "textDocument/didOpen") {
      edit(parameters.at("textDocument"), parameters.at("textDocument").at("text"));
    } else if (name == "textDocument/didChange") {
      for (const Json& change : parameters.at("contentChanges")) {
        if (!member(change, {"range"}).is_null())
          throw Refusal(Code::InvalidParams, "the server asked for whole texts");
        edit(parameters.at("textDocument"), change.at("text"));
      }
    } else if (name == "textDocument/didClose") {
      close_document(parameters.at("textDocument").at("uri"));
    } else if (name == "workspace/didChangeWatchedFiles") {
      for (const Json& change : parameters.at("changes")) {
        const editor::Path identity = editor::identity_of(path_of(change.at("uri")));
        if (!client_.uris.contains(identity)) checks_.changed(identity);
      }
    } else if (name == "workspace/didChangeWorkspaceFolders") {
      for (const Json& folder : parameters.at("event").at("removed"))
        std::erase(client_.workspace.folders, path_of(folder.at("uri")));
      add_folders(parameters.at("event").at("added"));
    }
  }

  Json initialize(const Json& parameters) {
    client_.abilities = abilities_of(member(parameters, {"capabilities"}));
    add_folders(member(parameters, {"workspaceFolders"}));
    if (const Json& root = member(parameters, {"rootUri"});
        root.is_string() && client_.workspace.folders.empty())
      client_.workspace.folders.push_back(path_of(root));
    state_ = State::Running;
    return {{"capabilities", server_capabilities(client_.abilities)},
            {"serverInfo", {{"name", "rewrite"}, {"version", version()}}}};
  }

  void add_folders(const Json& folders) {
    for (const Json& folder : folders) client_.workspace.folders.push_back(path_of(folder.at("uri")));
  }

  void watch_files() {
    if (!client_.abilities.file_watching) return;
    connection_.request("client/registerCapability", Json::parse(R"({"registrations": [{
      "id": "files", "method": "workspace/didChangeWatchedFiles",
      "registerOptions": {"watchers": [{"globPattern": "**/*.{ks,kso,rules,toml}"}]}}]})"));
  }

  void edit(const Json& document, std::string text) {
    const auto uri = document.at("uri").get<std::string>();
    const Json& version = member(document, {"version"});
    const bool was_open =
        !client_.texts.insert_or_assign(uri, std::make_shared<const std::string>(std::move(text))).second;
    client_.choose(uri);
    checks_.edited(uri,
                   version.is_number_integer() ? std::optional(version.get<std::int64_t>()) : std::nullopt);
    for (const auto& [id, pending] : std::map(pending_)) {
      if (was_open && pending.gives_edits)
        finish(id, failure(Code::ContentModified, "the text has changed meanwhile"));
    }
  }

  void close_document(const std::string& uri) {
    client_.close(uri);
    checks_.closed(uri);
    checks_.changed(editor::identity_of(path_of(uri)));
  }

  // What the client has asked for gets a moment to finish. Verdicts get none.
  void shut_down(const Json& id) {
    constexpr int slice_milliseconds = 20;
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(1);
    while (workers_.has_urgent_work() && std::chrono::steady_clock::now() < deadline)
      workers_.wait(-1, slice_milliseconds);
    while (!pending_.empty())
      finish(pending_.begin()->first, failure(Code::RequestCancelled, "the server is shutting down"));
    workers_.cancel_all();
    state_ = State::ShutDown;
    Connection::respond(id, success(nullptr));
  }

  Connection connection_;
  Client client_;
  Workers workers_;
  Checks checks_{connection_, client_, workers_};
  std::map<Json, Pending> pending_;  // by the id of the request
  State state_ = State::New;
};

}  // namespace

bool serve(const Job& job) {
  std::signal(SIGPIPE, SIG_IGN);  // the input ends too when the client goes
  bool was_shut_down = false;
  on_large_stack([&] { was_shut_down = Server(job).run(); });
  return was_shut_down;
}

}  // namespace rewrite::lsp
