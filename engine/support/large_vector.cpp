#include "support/large_vector.hpp"

#include <sys/mman.h>

#include <memory>
#include <new>

namespace rewrite {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20U;

bool is_large(std::size_t bytes) { return bytes >= huge_page / 2; }
std::size_t whole_pages(std::size_t bytes) { return (bytes + huge_page - 1) / huge_page * huge_page; }

class LargeResource : public std::pmr::memory_resource {
  void* do_allocate(std::size_t bytes, std::size_t /*alignment*/) override { return allocate_large(bytes); }
  void do_deallocate(void* memory, std::size_t bytes, std::size_t /*alignment*/) override {
    free_large(memory, bytes);
  }
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

}  // namespace

std::pmr::memory_resource* large_resource() {
  static LargeResource resource;
  return &resource;
}

void* allocate_large(std::size_t bytes) {
  if (!is_large(bytes)) return ::operator new(bytes);
  void* memory =
      mmap(nullptr, whole_pages(bytes), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  madvise(memory, whole_pages(bytes), MADV_HUGEPAGE);
  return memory;
}

void prefer_huge_pages(void* memory, std::size_t bytes) {
  if (std::align(huge_page, huge_page, memory, bytes) != nullptr) madvise(memory, bytes, MADV_HUGEPAGE);
}

void free_large(void* memory, std::size_t bytes) {
  if (is_large(bytes)) {
    munmap(memory, whole_pages(bytes));
  } else {
    ::operator delete(memory);
  }
}

}  // namespace rewrite
