#pragma once

#include <vector>

#include "ir/function.hpp"

namespace rewrite {

// Declarations, filed by their name and the parts of their argument, so that a call need not try every
// overload.
//
// A place in an argument is known by the hash of the path to it. Paths that collide only give more
// candidates.
class OverloadIndex {
 public:
  void add(const Declaration& declaration);
  // The two take the same arguments.
  void replace(const Declaration& old, const Declaration& with);

  // Of that name: every declaration that may unify with the argument, every variadic one and some others, in
  // the order in which they were added.
  std::vector<const Declaration*> near(Symbol name, Type argument) const;
  std::vector<const Declaration*> variadic(Symbol name) const;

 private:
  using Numbers = SmallVector<std::uint32_t, 2>;  // into `all_`
  enum class Shelf : std::uint8_t {
    Same,      // those with one given type in this place
    Fixed,     // all of those that have a type there which matches only itself
    Inside,    // those that are filed by the operands of the type there
    Open,      // the rest
    Variadic,  //
  };
  struct Key {
    std::uint64_t place;
    Shelf shelf;
    Type type;

    friend bool operator==(const Key&, const Key&) = default;
    friend std::size_t hash_value(const Key& key) {
      return key.place + hash_value(key.type) + static_cast<std::size_t>(key.shelf);
    }
  };
  struct Found {
    SmallVector<const Numbers*> lists;
    std::size_t count = 0;
  };

  void file(std::uint64_t place, Type type, bool by_operands, std::uint32_t number);
  Found find(std::uint64_t place, Type type) const;
  void gather(const Key& key, Found& found) const;
  Numbers numbers_near(Symbol name, Type argument) const;
  std::vector<const Declaration*> declarations(Symbol name, const Numbers& numbers) const;

  std::vector<const Declaration*> all_;
  Map<Key, Numbers> shelves_;
};

}  // namespace rewrite
