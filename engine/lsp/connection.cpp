#include "lsp/connection.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <charconv>

#include "support/text.hpp"
#include "support/utf8.hpp"

namespace rewrite::lsp {
namespace {

constexpr std::size_t longest_header = 4096;
constexpr std::size_t longest_body = std::size_t{1} << 30U;

void send(Json message) {
  message["jsonrpc"] = "2.0";
  const std::string body = serialise(message);
  write_all(STDOUT_FILENO, fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body));
}

// Whatever comes before the field is passed over, so that reading recovers from a wrong length.
std::optional<std::size_t> content_length(std::string_view written) {
  constexpr std::string_view field = "content-length:";
  const std::string header = lower_case(written);
  const std::size_t at = header.rfind(field);
  if (at == std::string::npos) return std::nullopt;
  const std::size_t digits = std::min(header.find_first_not_of(" \t", at + field.size()), header.size());
  std::size_t length = 0;
  const bool is_number =
      std::from_chars(header.data() + digits, header.data() + header.size(), length).ec == std::errc();
  return is_number && length <= longest_body ? std::optional(length) : std::nullopt;
}

// Of the escape that the text starts with, as in `\uD83D`; else 0.
unsigned escaped_unit(std::string_view text) {
  unsigned unit = 0;
  if (text.starts_with("\\u") && text.size() >= 6)
    std::from_chars(text.data() + 2, text.data() + 6, unit, 16);
  return unit;
}

// A buffer may hold bytes that are not UTF-8, or half of a surrogate pair. Were the message dropped, the
// server would go on to edit an older text. So each becomes a zero byte, which the reader reports.
std::string with_only_characters(std::string_view body) {
  const auto is_half = [](std::string_view text, unsigned first) {
    return (escaped_unit(text) & 0xFC00U) == first;
  };
  std::string mended;
  while (!body.empty()) {
    std::string_view valid = utf8_prefix(body);
    const bool is_all = valid.size() == body.size();
    body.remove_prefix(valid.size() + (is_all ? 0 : 1));
    while (!valid.empty()) {
      const bool is_pair = is_half(valid, 0xD800) && is_half(valid.substr(6), 0xDC00);
      const bool is_lone = !is_pair && (is_half(valid, 0xD800) || is_half(valid, 0xDC00));
      const std::string_view piece = valid.substr(0, is_pair            ? 12
                                                     : is_lone          ? 6
                                                     : valid[0] == '\\' ? 2
                                                                        : valid.find('\\'));
      mended += is_lone ? "\\u0000" : piece;
      valid.remove_prefix(piece.size());
    }
    if (!is_all) mended += "\\u0000";
  }
  return mended;
}

}  // namespace

bool Connection::read() {
  received_.erase(0, std::exchange(taken_, 0));
  return read_some(STDIN_FILENO, received_);
}

std::optional<std::string_view> Connection::next_body() {
  constexpr std::string_view blank_line = "\r\n\r\n";
  while (true) {
    const std::string_view rest = std::string_view(received_).substr(taken_);
    const std::size_t end = rest.find(blank_line);
    if (end == std::string_view::npos) {
      taken_ += rest.size() - std::min(rest.size(), longest_header);
      return std::nullopt;
    }
    const std::size_t start = end + blank_line.size();
    const auto length = content_length(rest.substr(0, end));
    if (length && rest.size() - start < *length) return std::nullopt;
    taken_ += start + length.value_or(0);
    if (length) return rest.substr(start, *length);
    respond(nullptr, failure(Code::ParseError, "a message needs a Content-Length of at most 1 GB"));
  }
}

std::optional<Json> Connection::next() {
  while (const auto body = next_body()) {
    try {
      return Json::parse(with_only_characters(*body));
    } catch (const Json::exception& error) {
      respond(nullptr, failure(Code::ParseError, abridged(error.what(), 200)));
    }
  }
  return std::nullopt;
}

void Connection::respond(const Json& id, Json outcome) {
  outcome["id"] = id;
  send(std::move(outcome));
}

void Connection::notify(std::string_view method, Json parameters) {
  send({{"method", method}, {"params", std::move(parameters)}});
}

void Connection::request(std::string_view method, Json parameters) {
  Json message{{"id", ++requests_}, {"method", method}};
  if (!parameters.is_null()) message["params"] = std::move(parameters);
  send(std::move(message));
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    pollfd ready{descriptor, POLLOUT, 0};
    poll(&ready, 1, -1);  // a client may hand over a descriptor that does not block
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR && errno != EAGAIN) return false;
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
  return true;
}

bool read_some(int descriptor, std::string& bytes) {
  std::array<char, 1U << 16U> block{};
  const ssize_t count = ::read(descriptor, block.data(), block.size());
  if (count > 0) bytes.append(block.data(), static_cast<std::size_t>(count));
  return count > 0 || (count < 0 && (errno == EINTR || errno == EAGAIN));
}

}  // namespace rewrite::lsp
