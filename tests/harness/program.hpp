#pragma once

#include <string>
#include <string_view>

#include "front/program.hpp"
#include "rewrite/rewrite.hpp"

namespace rewrite::testing {

// Adds the shipped library and the text, as `test.ks`, and checks them. Bad input is thrown as an Error.
void load(Program& program, std::string text);

// The first monomorphic def with this name.
Function& definition(const Program& program, std::string_view name);

// A job for the public API, over the shipped rules and the text as `test.ks`.
Job job_for(std::string text);

// The result's text. A result that is no success fails the test, and shows its diagnostics.
std::string text_of(const Result& result);

// All the diagnostics, as the command prints them.
std::string errors_of(const Result& result);

}  // namespace rewrite::testing
