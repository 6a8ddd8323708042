#pragma once

#include <cstdint>

namespace rewrite {

// What evaluating a term may do besides giving a value.
enum class Traits : std::uint8_t {
  None = 0,
  MayTrap = 1,         // or may not end
  Effect = 2,          // prints, or calls an edef marked :effect
  CallsParameter = 4,  // calls a function that it was handed, which may have an effect
  Costly = 8,          // loops, allocates, or takes much longer than an arithmetic instruction
  Updates = 16,        // changes a tensor in place if nothing else needs it
  Asserts = 32,        // may fail an assert that the user wrote, which implies MayTrap; see Note [Asserts]
};

constexpr Traits operator|(Traits a, Traits b) {
  return static_cast<Traits>(static_cast<unsigned>(a) | static_cast<unsigned>(b));
}
constexpr Traits& operator|=(Traits& a, Traits b) { return a = a | b; }
constexpr Traits without(Traits a, Traits b) {
  return static_cast<Traits>(static_cast<unsigned>(a) & ~static_cast<unsigned>(b));
}
constexpr bool has_any(Traits a, Traits b) { return without(a, b) != a; }

constexpr Traits impure_traits = Traits::Effect | Traits::CallsParameter;

}  // namespace rewrite
