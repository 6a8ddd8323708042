#ifndef REWRITE_RUNTIME_BASE
#define REWRITE_RUNTIME_BASE

#include <cstdint>
#include <utility>

// The types are apart from the functions, so that argument-dependent lookup never finds one of these
// functions in place of a program's own.
namespace rewrite::cpp {
using Int = std::int64_t;
// A tuple is an aggregate with the members _1, _2 and so on.
template <class... Components>
struct Tuple;
}  // namespace rewrite::cpp

namespace rewrite::runtime {
using namespace cpp;
using Unsigned = std::uint64_t;

// For components whose types have no name.
template <class... Components>
Tuple<Components...> tuple(Components... components) {
  return {std::move(components)...};
}
}  // namespace rewrite::runtime

#endif
