#pragma once

#include "lsp/protocol.hpp"

namespace rewrite::lsp {

// JSON-RPC messages on standard input and output, each after a header that gives its length.
class Connection {
 public:
  // Reads what has arrived; false at the end of the input.
  bool read();
  // The next whole message. One that is not JSON is answered here.
  std::optional<Json> next();

  static void respond(const Json& id, Json outcome);
  static void notify(std::string_view method, Json parameters);
  // The answer is not waited for.
  void request(std::string_view method, Json parameters = nullptr);

 private:
  std::optional<std::string_view> next_body();

  std::string received_;
  std::size_t taken_ = 0;  // of those bytes
  std::int64_t requests_ = 0;
};

// Whether it could all be written.
bool write_all(int descriptor, std::string_view bytes);
// Adds what one read gives to `bytes`; false at the end.
bool read_some(int descriptor, std::string& bytes);

}  // namespace rewrite::lsp
