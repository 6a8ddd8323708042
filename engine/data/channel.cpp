#include "data/channel.hpp"

#include <sys/socket.h>

#include <cerrno>
#include <span>

namespace rewrite::data {
namespace {

template <class T>
void send_items(int socket, std::span<const T> items) {
  for (std::span<const std::byte> rest = std::as_bytes(items); !rest.empty();) {
    const ssize_t count = ::send(socket, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (count < 0 && (errno == EPIPE || errno == ECONNRESET)) return;
    if (count < 0 && errno != EINTR)
      fail({}, "cannot pass the data to the compiled program: {}", std::strerror(errno));
    rest = rest.subspan(std::max<ssize_t>(count, 0));
  }
}

struct ProgramEnded {};

template <class T>
void receive_items(int socket, std::span<T> items) {
  for (std::span<std::byte> rest = std::as_writable_bytes(items); !rest.empty();) {
    const ssize_t count = recv(socket, rest.data(), rest.size(), 0);
    if (count == 0 || (count < 0 && errno != EINTR)) throw ProgramEnded();
    rest = rest.subspan(std::max<ssize_t>(count, 0));
  }
}

}  // namespace

void send(int socket, const Array& array) {
  send_items<std::int64_t>(socket, array.shape);
  send_items<char>(socket, array.elements);
}

std::optional<std::string> receive(int socket, const Encoder& encoder) {
  try {
    std::size_t count = 0;
    receive_items(socket, std::span(&count, 1));
    Sizes sizes(count);
    receive_items(socket, std::span(sizes));
    return encoder.encode(sizes, [&](std::string& packed, std::size_t bytes) {
      // A block at a time, so that the zeros of resize() never leave the cache.
      constexpr std::size_t block = 1U << 17U;
      for (const std::size_t end = packed.size() + bytes; packed.size() < end;) {
        const std::size_t start = packed.size();
        packed.resize(std::min(start + block, end));
        receive_items(socket, std::span(packed).subspan(start));
      }
    });
  } catch (const ProgramEnded&) {
    return std::nullopt;
  }
}

}  // namespace rewrite::data
