#pragma once

#include <filesystem>

#include "harness/catch.hpp"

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
#if REWRITE_CATCH_MAJOR >= 3
  using Owned = Catch::Detail::unique_ptr<Catch::ITestInvoker>;
#else
  using Owned = Catch::ITestInvoker*;
#endif
  const Catch::AutoReg registered(Owned{new Invoker(file, test)}, CATCH_INTERNAL_LINEINFO, "", {name});
}

}  // namespace rewrite::testing
