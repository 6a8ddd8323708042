#pragma once

#include <catch2/catch.hpp>
#include <filesystem>

namespace rewrite::testing {

// Makes a Catch2 test that hands the file to `test`. It is named by its path from `base`.
inline void register_file_test(const std::filesystem::path& file, const std::filesystem::path& base,
                               void (*test)(const std::filesystem::path&)) {
  struct Invoker : Catch::ITestInvoker {
    Invoker(std::filesystem::path given, decltype(test) run) : file(std::move(given)), test(run) {}
    void invoke() const override { test(file); }

    std::filesystem::path file;
    void (*test)(const std::filesystem::path&);
  };
  const std::string name = file.lexically_relative(base);
  const Catch::AutoReg registered(new Invoker(file, test), CATCH_INTERNAL_LINEINFO, "", {name});
}

}  // namespace rewrite::testing
