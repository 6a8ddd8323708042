#ifndef REWRITE_RUNTIME_TUPLE
#define REWRITE_RUNTIME_TUPLE

#include <cstddef>
#include <type_traits>
#include <utility>

#include "base.hpp"

// What lets a Tuple pass for a std::tuple. <utility> declares enough of that, and <tuple> is slow to compile.
namespace rewrite::runtime {

template <std::size_t Index, class First, class... Rest>
constexpr auto& nth(First& first, Rest&... rest) {
  if constexpr (Index == 0) {
    return first;
  } else {
    return nth<Index - 1>(rest...);
  }
}

template <class Wanted>
concept is_ignore = std::is_empty_v<std::remove_reference_t<Wanted>> &&
                    std::is_const_v<std::remove_reference_t<Wanted>> && std::is_reference_v<Wanted>;

template <class Wanted, class Component>
concept accepts = is_ignore<Wanted> || std::is_same_v<Wanted, Component&> ||
                  (!std::is_reference_v<Wanted> && std::is_convertible_v<const Component&, Wanted>);

template <class From, class To>
inline constexpr bool converts = false;
template <class... T, class... U>
  requires(sizeof...(T) == sizeof...(U))
inline constexpr bool converts<Tuple<T...>, std::tuple<U...>> = (accepts<U, T> && ...);
template <class T1, class T2, class U1, class U2>
inline constexpr bool converts<Tuple<T1, T2>, std::pair<U1, U2>> = accepts<U1, T1> && accepts<U2, T2>;

// The tuple of references from std::tie is assigned only from its own type, and only reads from that.
template <class Wanted, class Component>
Wanted accepted(const Component& component) {
  if constexpr (is_ignore<Wanted> && !std::is_same_v<Wanted, const Component&>) {
    static constexpr std::remove_cvref_t<Wanted> ignored{};
    return ignored;
  } else if constexpr (std::is_reference_v<Wanted>) {
    return const_cast<Component&>(component);
  } else {
    return component;
  }
}

template <template <class...> class Other, class... U, class... T>
Other<U...> converted(const Tuple<T...>& tuple) {
  return tuple.apply([](const T&... components) { return Other<U...>(accepted<U>(components)...); });
}

}  // namespace rewrite::runtime

namespace rewrite::cpp {

template <std::size_t Index, class... T>
constexpr const auto& get(const Tuple<T...>& tuple) {
  return tuple.apply([](const T&... components) -> auto& { return runtime::nth<Index>(components...); });
}
template <std::size_t Index, class... T>
constexpr auto& get(Tuple<T...>& tuple) {
  const auto& component = cpp::get<Index>(std::as_const(tuple));
  return const_cast<std::remove_cvref_t<decltype(component)>&>(component);
}
template <std::size_t Index, class... T>
constexpr auto&& get(Tuple<T...>&& tuple) {
  return std::move(cpp::get<Index>(tuple));
}

}  // namespace rewrite::cpp

namespace std {

using rewrite::cpp::get;

template <class... T>
struct tuple_size<rewrite::cpp::Tuple<T...>> : integral_constant<size_t, sizeof...(T)> {};
template <size_t Index, class... T>
struct tuple_element<Index, rewrite::cpp::Tuple<T...>> {
  using type = remove_reference_t<decltype(rewrite::runtime::nth<Index>(declval<T&>()...))>;
};

}  // namespace std

#endif
