#include "lsp/protocol.hpp"

#include <cctype>
#include <charconv>

#include "support/error.hpp"

namespace rewrite::lsp {
namespace {

std::string percent_encoded(std::string_view text, std::string_view kept) {
  std::string encoded;
  for (const char byte : text) {
    const auto bits = static_cast<unsigned char>(byte);
    const bool is_plain = std::isalnum(bits) != 0 || kept.find(byte) != std::string_view::npos;
    encoded += is_plain ? std::string(1, byte) : fmt::format("%{:02X}", bits);
  }
  return encoded;
}

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::string_view digits = text.substr(i + 1, 2);
    unsigned char byte = 0;
    const bool is_escape = text[i] == '%' && digits.size() == 2 &&
                           std::from_chars(digits.begin(), digits.end(), byte, 16).ptr == digits.end();
    decoded += is_escape ? static_cast<char>(byte) : text[i];
    if (is_escape) i += 2;
  }
  return decoded;
}

}  // namespace

Json success(Json result) { return Json::object({{"result", std::move(result)}}); }

Json failure(Code code, std::string_view message) {
  return Json::object({{"error", {{"code", static_cast<int>(code)}, {"message", message}}}});
}

Json failure_from_exception() {
  try {
    throw;
  } catch (const Refusal& refusal) {
    return failure(refusal.code, refusal.what());
  } catch (const Json::exception& error) {
    return failure(Code::InvalidParams, error.what());
  } catch (const Error& error) {
    return failure(Code::RequestFailed, error.what());
  } catch (const std::exception& error) {
    return failure(Code::InternalError, error.what());
  }
}

void Client::choose(const std::string& uri) {
  const auto text = texts.find(uri);
  if (text == texts.end()) return;
  const editor::Path identity = editor::identity_of(path_of(uri));
  uris[identity] = uri;
  workspace.buffers[identity] = text->second;
}

void Client::close(const std::string& uri) {
  texts.erase(uri);
  const editor::Path identity = editor::identity_of(path_of(uri));
  uris.erase(identity);
  workspace.buffers.erase(identity);
  for (const auto& open : texts) {
    if (editor::identity_of(path_of(open.first)) == identity) choose(open.first);
  }
}

std::string Client::uri_of(const editor::Path& identity) const {
  const auto open = uris.find(identity);
  return open != uris.end() ? open->second : "file://" + percent_encoded(identity.string(), "/-._~");
}

Json Client::location_of(const editor::Span& span) const {
  return {{"uri", uri_of(span.file)}, {"range", range_of(span)}};
}

editor::Path path_of(const std::string& uri) {
  for (const std::string_view start : {"file://localhost/", "file:///", "file:/"}) {
    if (uri.starts_with(start)) return percent_decoded(std::string_view(uri).substr(start.size() - 1));
  }
  std::error_code ignored;
  return std::filesystem::current_path(ignored) / ("buffer " + percent_encoded(uri, ":-"));
}

editor::Point point_of(const Json& position) {
  const auto count = [&](const char* key) {
    if (!position.at(key).is_number_unsigned())
      throw Refusal(Code::InvalidParams,
                    fmt::format("`{}` must be a whole number that is not negative", key));
    return position.at(key).get<std::size_t>();
  };
  return {count("line"), count("character")};
}

Json range_of(const editor::Span& span) {
  const auto position = [](editor::Point point) {
    return Json{{"line", point.line}, {"character", point.character}};
  };
  return {{"start", position(span.begin)}, {"end", position(span.end)}};
}

std::string serialise(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace rewrite::lsp
