#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "support/containers.hpp"

namespace rewrite {

// A map for keys that are numbered in the order in which they were made, by `ordinal(key)`. It keeps
// neighbours together, so a walk over a large term reads it in order, where a hash table would miss the cache
// at every node. A key that has not been given a value has `Value()`.
template <class Key, class Value>
class IdMap {
 public:
  Value& operator[](Key key) {
    std::unique_ptr<Page>& page = pages_[ordinal(key) / page_size];
    if (!page) page = std::make_unique<Page>();
    return (*page)[ordinal(key) % page_size];
  }

  const Value& at(Key key) const {
    static const Value none{};
    const auto page = pages_.find(ordinal(key) / page_size);
    return page != pages_.end() ? (*page->second)[ordinal(key) % page_size] : none;
  }

 private:
  static constexpr std::size_t page_size = 32;
  using Page = std::array<Value, page_size>;

  Map<std::uint64_t, std::unique_ptr<Page>> pages_;
};

}  // namespace rewrite
