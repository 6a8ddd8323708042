#pragma once

#include "data/file.hpp"

// Arrays to and from a compiled program, whose side of this is emit/runtime/channel.hpp.
namespace rewrite::data {

// Its shape, and then its elements. It stops early if the program has ended.
void send(int socket, const Array& array);

// Takes the number of a result's Sizes, those, and its elements. Gives the file for that result, or nothing
// if the program ended without sending all of it.
std::optional<std::string> receive(int socket, const Encoder& encoder);

}  // namespace rewrite::data
