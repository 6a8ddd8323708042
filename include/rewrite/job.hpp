#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rewrite/limits.hpp"

namespace rewrite::inline v1 {

// A file to read ("-" is standard input) or, with `text`, its contents and the name to report it by.
struct Source {
  std::string path;
  std::optional<std::string> text = std::nullopt;
};

// How a function's one argument is written.
enum class Arguments : std::uint8_t {
  One,   // as it is
  Many,  // a parameter for each component of a tuple
  Flat,  // and of the tuples in it; only in C++
};

// What to read, and how to optimise it. Each field stands for the command's option of the same name.
struct Job {
  std::vector<Source> program;
  std::vector<Source> rules;
  // The library and the shipped pipelines. If empty, it is looked for relative to the running executable.
  std::string rules_directory;
  std::string pipeline = "default";
  std::vector<std::string> disabled_rules;
  std::vector<std::string> enabled_rules;
  std::vector<std::string> exports;  // if empty, every monomorphic def

  bool optimise = true;  // false is -O0
  bool fast_math = false;
  bool parallel = false;
  bool single_precision = false;
  bool verify = false;
  std::optional<Arguments> arguments;

  std::int64_t threads = 1;  // -j; 0 is one for each core

  Limits limits;
  // For every saturation, in place of the pipeline's own limits.
  std::optional<std::int64_t> iterations;
  std::optional<std::int64_t> nodes;
  bool backoff = true;

  bool statistics = false;                         // fill in Result::statistics
  std::function<void(std::string_view)> trace;     // is handed each firing as lines of text
  std::function<void(std::string_view)> progress;  // is handed a phrase after each iteration of a saturation

  // Of the constraint systems among the defs that are kept.
  std::optional<std::int64_t> max_degree;  // in place of the pipeline's own limit
  std::function<void(std::string_view)>
      degrees;  // is handed the degrees and multiplications as lines of text
};

}  // namespace rewrite::inline v1
