#include "data/channel.hpp"

#include <sys/socket.h>

#include <cerrno>
#include <span>

#include "support/error.hpp"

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
  send_items<char>(socket, array.elements.bytes);
}

std::optional<Array> receive(int socket, const Layout& layout) {
  try {
    std::size_t count = 0;
    receive_items(socket, std::span(&count, 1));
    Sizes sizes(count);
    receive_items(socket, std::span(sizes));
    const Shape shape = shape_of(layout, sizes);
    const std::size_t bytes = layout.bytes_for(shape);
    return Array{layout, shape,
                 make_bytes(bytes, [&](char* to) { receive_items(socket, std::span(to, bytes)); })};
  } catch (const ProgramEnded&) {
    return std::nullopt;
  }
}

}  // namespace rewrite::data
