#include "lsp/checks.hpp"

#include <thread>

namespace rewrite::lsp {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view waiting_title = "checking...";
constexpr auto pause_in_typing = 200ms;
constexpr auto between_announcements = 100ms;

Json diagnostic_of(const Client& client, const editor::Finding& finding) {
  Json diagnostic{{"range", range_of(finding.remark.span)},
                  {"severity", finding.is_warning ? 2 : 1},
                  {"source", "rewrite"},
                  {"message", finding.remark.text}};
  for (const auto& [span, text] : finding.notes)
    diagnostic["relatedInformation"].push_back({{"location", client.location_of(span)}, {"message", text}});
  return diagnostic;
}

Json diagnosis_of(const Client& client, const std::string& uri) {
  const editor::Path identity = editor::identity_of(path_of(uri));
  editor::Diagnosis diagnosis;
  try {
    diagnosis = editor::diagnose(client.workspace, path_of(uri));
  } catch (const std::exception& error) {
    diagnosis.findings.push_back({{{identity}, error.what()}});
  }
  Json result{{"diagnostics", Json::object()},
              {"files", Json::array()},
              {"claims", Json::array()},
              {"can_judge", diagnosis.can_judge}};
  for (const editor::Finding& finding : diagnosis.findings) {
    const editor::Path& file = finding.remark.span.file;
    result["diagnostics"][file == identity ? uri : client.uri_of(file)].push_back(
        diagnostic_of(client, finding));
  }
  for (const editor::Path& file : diagnosis.files) result["files"].push_back(file.string());
  for (const editor::Span& claim : diagnosis.claims) result["claims"].push_back(range_of(claim));
  return result;
}

Json failed_diagnosis(const std::string& uri) {
  const editor::Finding finding{{{}, "the check of this file stopped; run `rewrite check` on it to see why"}};
  Json result{{"can_judge", false}};
  result["diagnostics"][uri].push_back(diagnostic_of({}, finding));
  return result;
}

}  // namespace

void Checks::edited(const std::string& uri, std::optional<std::int64_t> version) {
  documents_[uri].version = version;
  documents_[uri].files.clear();
  changed(editor::identity_of(path_of(uri)));
}

void Checks::closed(const std::string& uri) {
  const auto node = documents_.extract(uri);
  if (!node) return;
  workers_.cancel(node.mapped().task);
  publish(uri);
  for (const auto& each : node.mapped().diagnostics.items()) {
    if (!documents_.contains(each.key()) && each.key() != uri) publish(each.key());
  }
}

void Checks::changed(const editor::Path& identity) {
  for (const auto& [uri, document] : documents_) {
    if (document.files.empty() || document.files.contains(identity.string())) diagnose(uri);
  }
}

void Checks::diagnose(const std::string& uri) {
  Document& document = documents_.at(uri);
  workers_.cancel(document.task);
  document.files.clear();
  for (auto& lens : document.lenses) lens.second["command"]["title"] = waiting_title;
  const auto take = [this, uri](Json& diagnosis) { take_diagnosis(uri, diagnosis); };
  document.task = workers_.add(
      {Task::Lane::Diagnosis,
       [client = client_, uri](const Task::Send& send) { send(diagnosis_of(client, uri)); }, take,
       [take, uri] {
         Json diagnosis = failed_diagnosis(uri);
         take(diagnosis);
       }});
}

void Checks::take_diagnosis(const std::string& uri, Json& diagnosis) {
  Document& document = documents_.at(uri);
  workers_.cancel(document.task);
  for (const Json& file : diagnosis["files"]) document.files.insert(file.get<std::string>());

  Json touched = std::exchange(document.diagnostics, std::move(diagnosis["diagnostics"]));
  touched.update(document.diagnostics);
  for (const auto& each : touched.items()) {
    if (!documents_.contains(each.key())) publish(each.key());
  }
  publish(uri);

  has_new_lenses_ = has_new_lenses_ || !document.lenses.empty();
  document.lenses.clear();
  for (const Json& range : diagnosis["claims"]) set_lens(document, range, waiting_title);
  if (diagnosis["can_judge"]) {
    judge(uri);
  } else {
    retitle_waiting(document, "not checked: the program has errors");
  }
}

void Checks::judge(const std::string& uri) {
  const auto work = [client = client_, uri](const Task::Send& send) {
    std::this_thread::sleep_for(pause_in_typing);
    editor::judge(client.workspace, path_of(uri),
                  [&](const editor::Remark& verdict, const std::optional<editor::Finding>& failure) {
                    send({{"range", range_of(verdict.span)},
                          {"title", verdict.text},
                          {"failure", failure ? diagnostic_of(client, *failure) : Json()}});
                  });
  };
  const auto take = [this, uri](Json& verdict) {
    Document& document = documents_.at(uri);
    set_lens(document, verdict["range"], verdict["title"].get<std::string>());
    if (verdict["failure"].is_null()) return;
    document.diagnostics[uri].push_back(std::move(verdict["failure"]));
    publish(uri);
  };
  const auto end = [this, uri] {
    retitle_waiting(documents_.at(uri), "not checked: the run stopped; try `rewrite test`");
  };
  documents_.at(uri).task = workers_.add({Task::Lane::Background, work, take, end});
}

void Checks::set_lens(Document& document, const Json& range, std::string_view title) {
  document.lenses[point_of(range.at("start"))] = {{"range", range},
                                                  {"command", {{"title", title}, {"command", ""}}}};
  has_new_lenses_ = true;
}

void Checks::retitle_waiting(Document& document, std::string_view title) {
  for (auto& lens : document.lenses) {
    Json& shown = lens.second["command"]["title"];
    if (shown.get<std::string>() != waiting_title) continue;
    shown = title;
    has_new_lenses_ = true;
  }
}

// An open document speaks for itself. Any other file has what the documents that import it have found.
void Checks::publish(const std::string& uri) const {
  Json parameters{{"uri", uri}, {"diagnostics", Json::array()}};
  Json& all = parameters["diagnostics"];
  if (const auto open = documents_.find(uri); open != documents_.end()) {
    all = open->second.diagnostics.value(uri, Json::array());
    if (open->second.version) parameters["version"] = *open->second.version;
  } else {
    for (const auto& importer : documents_) {
      for (const Json& diagnostic : importer.second.diagnostics.value(uri, Json::array())) {
        if (std::find(all.begin(), all.end(), diagnostic) == all.end()) all.push_back(diagnostic);
      }
    }
  }
  Connection::notify("textDocument/publishDiagnostics", std::move(parameters));
}

Json Checks::lenses(const std::string& uri) const {
  Json all = Json::array();
  if (const auto open = documents_.find(uri); open != documents_.end()) {
    for (const auto& lens : open->second.lenses) all.push_back(lens.second);
  }
  return all;
}

int Checks::announce_lenses() {
  if (!has_new_lenses_ || !client_.abilities.lens_refresh) return -1;
  const auto now = std::chrono::steady_clock::now();
  if (now < next_announcement_)
    return static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(next_announcement_ - now).count());
  connection_.request("workspace/codeLens/refresh");
  has_new_lenses_ = false;
  next_announcement_ = now + between_announcements;
  return -1;
}

}  // namespace rewrite::lsp
