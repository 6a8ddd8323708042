#ifndef REWRITE_RUNTIME_OWNED
#define REWRITE_RUNTIME_OWNED

#include <cstring>

#include "tensor.hpp"

namespace rewrite::runtime {

// In lasting.hpp, which only a header with strings holds.
template <class String>
String lasting(String text);

template <class T>
void replace_views(T& value) {
  if (!holds_view(value)) return;
  if constexpr (requires { T::rank; }) {
    value.unshare();
    using Element = typename T::value_type;
    if constexpr (may_hold_view<Element>) {
      Element* elements = const_cast<Element*>(value.data());
      for (Int i = 0; i < value.size();) {
        const Element original = elements[i];
        replace_views(elements[i]);
        // A row that is repeated is copied once.
        for (++i; i < value.size() && std::memcmp(&elements[i], &original, sizeof original) == 0; ++i)
          elements[i] = elements[i - 1];
      }
      value.mark_free_of_views();
    }
  } else if constexpr (is_string<T>) {
    value = lasting(value);
  } else if constexpr (requires { value.present; }) {
    replace_views(value.value);
  } else if constexpr (requires { T::arity; }) {
    value.each([]<class Part>(const Part& part) { replace_views(const_cast<Part&>(part)); });
  }
}

// The same value, with a copy in place of each view of someone else's memory.
template <class T>
T owned(T value) {
  replace_views(value);
  return value;
}

}  // namespace rewrite::runtime

#endif
