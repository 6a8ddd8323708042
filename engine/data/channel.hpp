#pragma once

#include "data/array.hpp"

// Arrays to and from a compiled program, whose side of this is emit/runtime/channel.hpp.
namespace rewrite::data {

// Its shape, and then its elements. It stops early if the program has ended.
void send(int socket, const Array& array);

// Takes the number of a result's Sizes, those, and its elements. Gives nothing if the program ended without
// sending all of it.
std::optional<Array> receive(int socket, const Layout& layout);

}  // namespace rewrite::data
