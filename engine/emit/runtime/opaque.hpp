#ifndef REWRITE_RUNTIME_OPAQUE
#define REWRITE_RUNTIME_OPAQUE

#include <any>
#include <memory>

#include "trap.hpp"

namespace rewrite::cpp {

// A value of a type that the program only passes around. It holds whatever it was made from.
template <class Tag>
class Opaque {
 public:
  Opaque() = default;
  template <class T>
  explicit Opaque(T value)
      : held_(std::make_shared<const T>(std::move(value))), typed_(static_cast<const T*>(held_.get())) {}

  // False for a `$dummy`.
  bool holds_value() const { return held_ != nullptr; }
  // Throws a Trap unless T is the type that it was made from.
  template <class T>
  const T& as(const char* where = __builtin_FILE()) const {
    const auto* pointer = std::any_cast<const T*>(&typed_);
    if (held_ == nullptr) runtime::trap(where, "the handle holds no value");
    if (pointer == nullptr) runtime::trap(where, "the handle holds a value of another type");
    return **pointer;
  }

  friend bool operator==(const Opaque& a, const Opaque& b) { return a.held_ == b.held_; }

 private:
  std::shared_ptr<const void> held_;
  std::any typed_;  // the same pointer
};

template <class From, class To>
using LinearMap = Opaque<To(From)>;

}  // namespace rewrite::cpp

#endif
