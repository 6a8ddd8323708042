#ifndef REWRITE_RUNTIME_REMEMBERED
#define REWRITE_RUNTIME_REMEMBERED

#include "optional.hpp"
#include "tensor.hpp"

namespace rewrite::runtime {

// Takes the value's elements from `room`, and stops once that is negative.
template <class T>
void count_elements(const T& value, Int& room) {
  if constexpr (requires { T::rank; }) {
    room -= value.size();
    if constexpr (may_hold_view<typename T::value_type>) {
      for (Int i = 0; room >= 0 && i < value.size(); ++i) count_elements(value[i], room);
    }
  } else if constexpr (requires { value.present; }) {
    count_elements(value.value, room);
  } else if constexpr (requires { T::arity; }) {
    value.each([&](const auto& component) { count_elements(component, room); });
  }
}

// What make() gives, which is always the same. It is kept from the first call, unless it is large.
template <class Make>
auto remembered(const Make& make) {
  using T = decltype(make());
  Optional<T> too_large{};
  static const Optional<T> kept = [&] {
    Optional<T> first{true, make()};
    Int room = 1 << 20;
    count_elements(first.value, room);
    if (room < 0) std::swap(first, too_large);
    return first;
  }();
  if (!kept.present) return too_large.present ? std::move(too_large.value) : make();
  if constexpr (requires { T::rank; }) {
    return kept.value.view();
  } else {
    return kept.value;
  }
}

}  // namespace rewrite::runtime

#endif
