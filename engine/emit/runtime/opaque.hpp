#ifndef REWRITE_RUNTIME_OPAQUE
#define REWRITE_RUNTIME_OPAQUE

#include <memory>

#include "base.hpp"

namespace rewrite::cpp {

// A value of a type that the program only passes around. It holds whatever it was made from.
template <class Tag>
class Opaque {
 public:
  Opaque() = default;
  template <class T>
  explicit Opaque(T value) : held_(std::make_shared<const T>(std::move(value))) {}

  // False for a `$dummy`.
  bool holds_value() const { return held_ != nullptr; }
  // T must be the type that it was made from.
  template <class T>
  const T& as() const {
    return *static_cast<const T*>(held_.get());
  }

  friend bool operator==(const Opaque&, const Opaque&) = default;

 private:
  std::shared_ptr<const void> held_;
};

template <class From, class To>
using LinearMap = Opaque<To(From)>;

}  // namespace rewrite::cpp

#endif
