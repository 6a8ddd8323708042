#pragma once

#include <boost/container/small_vector.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

#include "support/large_vector.hpp"

namespace rewrite {

// Iteration order is unspecified, so it must never reach the output.
template <class Key, class Value>
using Map = boost::unordered_flat_map<Key, Value, boost::hash<Key>, std::equal_to<Key>,
                                      LargeAllocator<std::pair<const Key, Value>>>;
template <class Key>
using Set = boost::unordered_flat_set<Key, boost::hash<Key>, std::equal_to<Key>, LargeAllocator<Key>>;

// Empties a table and frees its slots. `clear` keeps them, and so does `= {}` in newer Boost, which leaves
// every later emptying to pay for the largest that the table has been.
template <class Table>
void reset_table(Table& table) {
  table = Table();
}

template <class T, std::size_t Inline = 4>
using SmallVector = boost::container::small_vector<T, Inline>;

}  // namespace rewrite
