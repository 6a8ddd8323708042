#pragma once

#include <vector>

#include "ir/function.hpp"

namespace rewrite {

// The declarations of one name, filed by their argument, so that a call need not try them all.
class OverloadSet {
 public:
  void add(const Declaration& declaration);
  // The two take the same arguments.
  void replace(const Declaration& old, const Declaration& with);

  // Every declaration that may unify with the argument, every variadic one and some others, in order of
  // addition.
  std::vector<const Declaration*> near(Type argument) const;
  std::vector<const Declaration*> variadic() const { return declarations(variadic_); }

 private:
  using Numbers = SmallVector<std::uint32_t, 1>;  // into `all_`

  // Declarations by one operand of their argument's type, which is null if it may match several.
  class Index {
   public:
    void add(Type argument, std::uint32_t number);
    void find(Type argument, Numbers& found) const;

   private:
    const Numbers& at(std::size_t place, Type operand) const;

    Map<std::pair<std::size_t, Type>, Numbers> by_operand_;
    Numbers all_;
    Numbers shapeless_;
  };

  Numbers numbers_near(Type argument) const;
  std::vector<const Declaration*> declarations(const Numbers& numbers) const;

  std::vector<const Declaration*> all_;
  Numbers variadic_;
  Map<Type, Numbers> by_argument_;  // those whose argument matches only itself
  Index exact_;                     // the same ones
  Index others_;
};

}  // namespace rewrite
