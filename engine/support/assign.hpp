#pragma once

#include <type_traits>
#include <utility>

namespace rewrite {

// Gives a variable a value until the end of the scope.
template <class T>
class Assign {
 public:
  Assign(T& variable, std::type_identity_t<T> value)
      : variable_(variable), old_(std::exchange(variable, std::move(value))) {}
  ~Assign() { variable_ = std::move(old_); }
  Assign(const Assign&) = delete;
  Assign& operator=(const Assign&) = delete;

 private:
  T& variable_;
  T old_;
};

}  // namespace rewrite
