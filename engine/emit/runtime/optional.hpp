#ifndef REWRITE_RUNTIME_OPTIONAL
#define REWRITE_RUNTIME_OPTIONAL

#include "base.hpp"

namespace rewrite::cpp {

// `Optional<T>{}` is missing, and `Optional<T>{true, x}` holds x.
template <class T>
struct Optional {
  bool present;
  T value;

  bool has_value() const { return present; }
  const T& operator*() const { return value; }
  T value_or(T other) const& { return present ? value : std::move(other); }
  T value_or(T other) && { return std::move(present ? value : other); }

  friend bool operator==(const Optional& a, const Optional& b) {
    return a.present == b.present && (!a.present || a.value == b.value);
  }
};

}  // namespace rewrite::cpp

#endif
