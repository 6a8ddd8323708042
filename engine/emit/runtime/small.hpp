#ifndef REWRITE_RUNTIME_SMALL
#define REWRITE_RUNTIME_SMALL

#include "bounds.hpp"

// A namespace of its own keeps argument-dependent lookup away from the runtime's functions.
namespace rewrite::runtime::small {

template <int Least, int Most>
struct Length {
  Int value;
};
template <int Size>
struct Length<Size, Size> {
  static constexpr Int value = Size;
};

// A vector of `Least` to `Most` elements that holds them itself, so that they can live in registers.
template <class T, int Least, int Most>
struct Small {
  static Small of_size([[maybe_unused]] const Int (&sizes)[1], const char* = "") {
    Small result{};
    if constexpr (Least != Most) result.length.value = sizes[0];
    return result;
  }
  template <int Count>
  static Small of(const T (&given)[Count]) {
    Small result = of_size({Count});
    for (int i = 0; i < Count; ++i) result.items[i] = given[i];
    return result;
  }

  Int size() const { return length.value; }
  const T& operator[](Int index) const { return items[index]; }
  const T& at(Int index, const char* where) const {
    check_element(index, size(), where);
    return items[index];
  }
  T& slot(Int index) { return items[index]; }
  void put(const Int (&index)[1], T value) { items[index[0]] = value; }
  void put(const Int (&index)[1], T value, const char* where) {
    at(index[0], where);
    put(index, value);
  }

  friend bool operator==(const Small& a, const Small& b) {
    bool same = a.size() == b.size();
    for (Int i = 0; same && i < a.size(); ++i) same = a[i] == b[i];
    return same;
  }

  T items[Most];
  [[no_unique_address]] Length<Least, Most> length;
};

}  // namespace rewrite::runtime::small

namespace rewrite::runtime {
using small::Small;
}

#endif
