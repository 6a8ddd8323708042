#pragma once

#include <cstddef>
#include <memory_resource>
#include <vector>

namespace rewrite {

void* allocate_large(std::size_t bytes);
void free_large(void* memory, std::size_t bytes);
// The same two as a resource.
std::pmr::memory_resource* large_resource();
// For memory from elsewhere that is about to be filled. It does nothing to a small block.
void prefer_huge_pages(void* memory, std::size_t bytes);

// Takes big blocks straight from the system, in huge pages where it has them. Large tables are
// written once and read at random, so with small pages they would spend their time on faults and TLB misses.
template <class T>
struct LargeAllocator {
  using value_type = T;

  LargeAllocator() = default;
  template <class Other>
  LargeAllocator(const LargeAllocator<Other>& /*other*/) {}

  // NOLINTBEGIN(bugprone-sizeof-expression): T may well be a pointer.
  T* allocate(std::size_t count) { return static_cast<T*>(allocate_large(count * sizeof(T))); }
  void deallocate(T* memory, std::size_t count) { free_large(static_cast<void*>(memory), count * sizeof(T)); }
  // NOLINTEND(bugprone-sizeof-expression)
  friend bool operator==(LargeAllocator, LargeAllocator) { return true; }
};

template <class T>
using LargeVector = std::vector<T, LargeAllocator<T>>;

}  // namespace rewrite
