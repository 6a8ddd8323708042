#pragma once

#include <initializer_list>
#include <span>

namespace rewrite {

// A read-only span that also binds to a braced list or a small vector. For parameters only.
template <class T>
class Slice : public std::span<const T> {
 public:
  Slice() = default;
  Slice(const T* first, std::size_t count) : std::span<const T>(first, count) {}
  Slice(std::initializer_list<T> items) : Slice(items.begin(), items.size()) {}
  template <class Range>
    requires requires(const Range& range) { static_cast<const T*>(range.data()); }
  Slice(const Range& range) : Slice(range.data(), range.size()) {}
};

}  // namespace rewrite
