#include "lsp/requests.hpp"

#include <fmt/format.h>

namespace rewrite::lsp {
namespace {

constexpr std::string_view show_optimised = "rewrite.showOptimised";

struct Kinds {
  int completion;  // CompletionItemKind
  int symbol;      // SymbolKind
};

Kinds kinds_of(editor::Sort sort) {
  switch (sort) {
    case editor::Sort::Variable: return {6, 13};
    case editor::Sort::Function: return {3, 12};
    case editor::Sort::Type: return {7, 5};
    case editor::Sort::Fact: return {10, 7};
    case editor::Sort::Rule: return {2, 6};
    case editor::Sort::Test: return {12, 17};
    case editor::Sort::Keyword: break;
  }
  return {14, 14};
}

editor::Path document_of(const Json& parameters) { return path_of(parameters.at("textDocument").at("uri")); }
editor::Point cursor_of(const Json& parameters) { return point_of(parameters.at("position")); }

Json locations(const Client& client, const std::vector<editor::Span>& spans) {
  Json all = Json::array();
  for (const editor::Span& span : spans) all.push_back(client.location_of(span));
  return all;
}

Json text_edit(const editor::Span& span, std::string_view text) {
  return {{"range", range_of(span)}, {"newText", text}};
}

// The fence is longer than any in the code, so all of that stays text.
std::string fenced(const std::string& code) {
  std::string fence = "```";
  while (code.find(fence) != std::string::npos) fence += fence;
  return fmt::format("{0}lisp\n{1}\n{0}", fence, code);
}

Json answer_hover(const Client& client, const Json& parameters) {
  const auto remark = editor::hover(client.workspace, document_of(parameters), cursor_of(parameters));
  if (!remark) return nullptr;
  const bool markdown = client.abilities.markdown;
  return {{"contents",
           {{"kind", markdown ? "markdown" : "plaintext"},
            {"value", markdown ? fenced(remark->text) : remark->text}}},
          {"range", range_of(remark->span)}};
}

Json answer_definition(const Client& client, const Json& parameters) {
  return locations(client,
                   editor::definitions(client.workspace, document_of(parameters), cursor_of(parameters)));
}

Json answer_references(const Client& client, const Json& parameters) {
  const bool with_definitions = parameters.value("/context/includeDeclaration"_json_pointer, true);
  return locations(client, editor::references(client.workspace, document_of(parameters),
                                              cursor_of(parameters), with_definitions));
}

Json answer_completion(const Client& client, const Json& parameters) {
  const auto [replaced, items] =
      editor::complete(client.workspace, document_of(parameters), cursor_of(parameters));
  Json all = Json::array();
  for (const auto& [name, sort, detail] : items) {
    all.push_back({{"label", name},
                   {"kind", kinds_of(sort).completion},
                   {"detail", detail},
                   {"sortText", fmt::format("{:07}", all.size())},
                   {"textEdit", text_edit(replaced, name)}});
  }
  return all;
}

Json answer_prepare_rename(const Client& client, const Json& parameters) {
  return range_of(editor::renameable(client.workspace, document_of(parameters), cursor_of(parameters)));
}

Json answer_rename(const Client& client, const Json& parameters) {
  const auto name = parameters.at("newName").get<std::string>();
  Json changes = Json::object();
  for (const editor::Span& span :
       editor::rename(client.workspace, document_of(parameters), cursor_of(parameters), name))
    changes[client.uri_of(span.file)].push_back(text_edit(span, name));
  return Json::object({{"changes", std::move(changes)}});
}

Json answer_symbols(const Client& client, const Json& parameters) {
  Json all = Json::array();
  for (const auto& [name, sort, keyword, whole, title] :
       editor::outline(client.workspace, document_of(parameters))) {
    Json symbol =
        client.abilities.symbol_trees
            ? Json{{"detail", keyword}, {"range", range_of(whole)}, {"selectionRange", range_of(title)}}
            : Json::object({{"location", client.location_of(whole)}});
    symbol["name"] = name;
    symbol["kind"] = kinds_of(sort).symbol;
    all.push_back(std::move(symbol));
  }
  return all;
}

Json answer_formatting(const Client& client, const Json& parameters) {
  const auto edit = editor::formatted(client.workspace, document_of(parameters));
  return edit ? Json::array({text_edit(edit->span, edit->text)}) : Json::array();
}

Json answer_command(const Client& client, const Json& parameters) {
  if (parameters.at("command").get<std::string>() != show_optimised)
    throw Refusal(Code::InvalidParams, fmt::format("the only command is {}", show_optimised));
  const Json& location = parameters.at("arguments").at(0);
  const Json& range = location.at("range");
  const auto [span, text] = editor::optimised(client.workspace, path_of(location.at("uri")),
                                              point_of(range.at("start")), point_of(range.at("end")));
  return {{"range", range_of(span)}, {"text", text}};
}

}  // namespace

const Method* method_named(std::string_view name) {
  static const std::map<std::string_view, Method> methods{
      {"textDocument/hover", {answer_hover}},
      {"textDocument/definition", {answer_definition}},
      {"textDocument/references", {answer_references}},
      {"textDocument/completion", {answer_completion}},
      {"textDocument/prepareRename", {answer_prepare_rename}},
      {"textDocument/rename", {.answer = answer_rename, .gives_edits = true}},
      {"textDocument/documentSymbol", {answer_symbols}},
      {"textDocument/formatting", {.answer = answer_formatting, .gives_edits = true}},
      {"workspace/executeCommand", {answer_command, Task::Lane::Optimisation}},
  };
  const auto found = methods.find(name);
  return found != methods.end() ? &found->second : nullptr;
}

Json server_capabilities(const Abilities& abilities) {
  Json capabilities = Json::parse(R"json({
    "positionEncoding": "utf-16",
    "textDocumentSync": {"openClose": true, "change": 1},
    "hoverProvider": true,
    "definitionProvider": true,
    "referencesProvider": true,
    "completionProvider": {"triggerCharacters": ["$"]},
    "documentSymbolProvider": true,
    "documentFormattingProvider": true,
    "codeLensProvider": {"resolveProvider": false},
    "workspace": {"workspaceFolders": {"supported": true, "changeNotifications": true}}
  })json");
  capabilities["executeCommandProvider"]["commands"].push_back(show_optimised);
  capabilities["renameProvider"] = abilities.prepared_rename ? Json{{"prepareProvider", true}} : Json(true);
  return capabilities;
}

}  // namespace rewrite::lsp
