#pragma once

#include <memory>
#include <memory_resource>
#include <span>

#include "support/large_vector.hpp"
#include "support/slice.hpp"

namespace rewrite {

// Memory for trivially destructible objects that all die together.
class Arena {
 public:
  void* allocate(std::size_t bytes) { return memory_.allocate(bytes, alignof(void*)); }

  template <class T>
  T* make(const T& value) {
    return new (allocate(sizeof(T))) T(value);
  }

  template <class T>
  std::span<const T> copy(Slice<T> items) {
    if (items.empty()) return {};
    auto* first = static_cast<T*>(allocate(items.size_bytes()));
    std::uninitialized_copy(items.begin(), items.end(), first);
    return {first, items.size()};
  }

 private:
  std::pmr::monotonic_buffer_resource memory_{large_resource()};
};

}  // namespace rewrite
