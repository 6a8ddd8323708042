#ifndef REWRITE_RUNTIME_CHANNEL
#define REWRITE_RUNTIME_CHANNEL

#include <stdio.h>
#include <sys/mman.h>

#include <cstdlib>
#include <tuple>
#include <type_traits>

#include "tensor.hpp"

// The data files of `rewrite run --native`, which come and go through a socket. An argument is its shape and
// its elements. The result is the number of its sizes, the sizes of each tensor in it, and its elements.
namespace rewrite::runtime {

inline void require_channel(bool is_well) {
  if (is_well) return;
  std::fputs("error: the program's data was cut off\n", stderr);
  std::exit(1);
}

inline FILE* open_channel(const char* mode) {
  const char* descriptor = std::getenv("REWRITE_CHANNEL");
  FILE* stream = descriptor != nullptr ? fdopen(std::atoi(descriptor), mode) : nullptr;
  require_channel(stream != nullptr);
  return stream;
}

inline void receive_bytes(void* start, std::size_t count) {
  static FILE* const stream = open_channel("rb");
  // With small pages, the faults would take longer than the copy.
  constexpr std::size_t huge_page = 2 << 20;
  if (count > 2 * huge_page) {
    const std::size_t skipped = -reinterpret_cast<std::uintptr_t>(start) % huge_page;
    madvise(static_cast<char*>(start) + skipped, count - skipped, MADV_HUGEPAGE);
  }
  require_channel(count == 0 || std::fread(start, 1, count, stream) == count);
}

template <class T>
inline constexpr int nested_rank = 0;
template <class T, int Rank>
inline constexpr int nested_rank<Tensor<T, Rank>> = Rank + nested_rank<T>;

// `shape` is null outside any tensor, where a tuple may hold several arguments.
template <class T>
T receive(const Int* shape = nullptr) {
  T value{};
  if constexpr (requires { T::rank; }) {
    using Element = typename T::value_type;
    Int whole_shape[nested_rank<T> + 1] = {};
    if (shape == nullptr) {
      receive_bytes(whole_shape, nested_rank<T> * sizeof(Int));
      shape = whole_shape;
    }
    Int sizes[T::rank > 0 ? T::rank : 1] = {};
    for (int d = 0; d < T::rank; ++d) sizes[d] = shape[d];
    value = T::of_size(sizes);
    auto* elements = const_cast<Element*>(value.data());
    if constexpr (std::is_arithmetic_v<Element>) {
      receive_bytes(elements, std::size_t(value.size()) * sizeof(Element));
    } else {
      for (Int i = 0; i < value.size(); ++i) elements[i] = receive<Element>(shape + T::rank);
    }
  } else if constexpr (requires { T::arity; }) {
    value.each([]<class Part>(const Part& part) { const_cast<Part&>(part) = receive<Part>(); });
  } else {
    receive_bytes(&value, sizeof value);
  }
  return value;
}

template <class Result, class... Parameters>
Result call_on_received(Result (*function)(Parameters...)) {
  // Braces keep them in order. They are static since the result may view them.
  static std::tuple<std::remove_cvref_t<Parameters>...> operands{
      receive<std::remove_cvref_t<Parameters>>()...};
  return std::apply(function, std::move(operands));
}

// Shows `size` each extent in the value, and `bytes` each run of its elements.
template <class T>
void unfold(const T& value, const auto& size, const auto& bytes) {
  if constexpr (requires { T::rank; }) {
    for (int d = 0; d < T::rank; ++d) size(value.size(d));
    if constexpr (std::is_arithmetic_v<typename T::value_type>) {
      bytes(value.data(), std::size_t(value.size()) * sizeof(typename T::value_type));
    } else {
      for (const auto& element : value) unfold(element, size, bytes);
    }
  } else if constexpr (requires { T::arity; }) {
    value.each([&](const auto& part) { unfold(part, size, bytes); });
  } else {
    bytes(&value, sizeof value);
  }
}

template <class T>
void send_result(const T& value) {
  std::fflush(stdout);
  FILE* const stream = open_channel("wb");
  const auto send_bytes = [&](const void* start, std::size_t count) {
    require_channel(count == 0 || std::fwrite(start, 1, count, stream) == count);
  };
  const auto send_count = [&](Int count) { send_bytes(&count, sizeof count); };
  const auto skip = [](auto...) {};
  Int sizes = 0;
  unfold(value, [&](Int) { ++sizes; }, skip);
  send_count(sizes);
  unfold(value, send_count, skip);
  unfold(value, skip, send_bytes);
  require_channel(std::fflush(stream) == 0);
}

}  // namespace rewrite::runtime

#endif
