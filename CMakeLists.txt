cmake_minimum_required(VERSION 3.22)
project(rewrite VERSION 0.1.0 LANGUAGES CXX)

if(PROJECT_BINARY_DIR STREQUAL PROJECT_SOURCE_DIR)
  message(FATAL_ERROR "Build in a folder of its own: cmake -S . -B build")
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

find_package(pegtl REQUIRED)
find_package(Boost 1.81 REQUIRED)
find_package(fmt REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)
include(tools/cmake/libcsv.cmake)
find_path(DTL_INCLUDE_DIR dtl/dtl.hpp REQUIRED)
find_path(UTF8CPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)

add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off)
# GCC misreads the inline buffer of boost::container::small_vector.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-stringop-overread> $<$<CXX_COMPILER_ID:GNU>:-Wno-array-bounds>)
if(PROJECT_IS_TOP_LEVEL)
  add_compile_options(-Werror)
endif()
# A project that fetches this one, and names no build type, still gets a fast command.
add_compile_options($<$<CONFIG:>:-O2>)

# Parsing these is half the work of compiling a small file. A compiler cache does better without precompiling.
set(common_headers <algorithm> <deque> <filesystem> <functional> <map> <memory_resource> <optional> <span>
  <fmt/format.h> ${PROJECT_SOURCE_DIR}/engine/support/containers.hpp)
if(CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
endif()

file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS engine/*.cpp)
add_library(rewrite_engine STATIC ${engine_sources})
include(engine/emit/runtime/embed.cmake)
rewrite_embed_runtime(${PROJECT_BINARY_DIR}/runtime_files.cpp)
target_sources(rewrite_engine PRIVATE ${PROJECT_BINARY_DIR}/runtime_files.cpp)
target_include_directories(rewrite_engine PUBLIC
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include;${PROJECT_SOURCE_DIR}/engine>")
target_include_directories(rewrite_engine SYSTEM PRIVATE ${DTL_INCLUDE_DIR})
target_compile_features(rewrite_engine PUBLIC cxx_std_20)
target_link_libraries(rewrite_engine PRIVATE fmt::fmt Threads::Threads tomlplusplus::tomlplusplus pugixml::pugixml
  rewrite::libcsv "$<BUILD_INTERFACE:Boost::headers;taocpp::pegtl;nlohmann_json::nlohmann_json>")
target_precompile_headers(rewrite_engine PRIVATE ${common_headers})
# A stage is compiled as one file, which reads its headers once and inlines across its sources.
set_target_properties(rewrite_engine PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS engine_sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME stage)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${stage})
endforeach()
set_source_files_properties(engine/support/utf8.cpp PROPERTIES COMPILE_OPTIONS "-isystem;${UTF8CPP_INCLUDE_DIR}")
# dtl 1.20 has a mistake in a member that is never used, which Clang 19 finds unless it parses templates late.
set_source_files_properties(engine/testing/diff.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON
  COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:Clang>:-fdelayed-template-parsing;-w>")
# Boost.Process is slow to compile, and seldom needs compiling again.
set_source_files_properties(engine/emit/process.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(engine/api/version.cpp PROPERTIES
  COMPILE_DEFINITIONS REWRITE_VERSION="${PROJECT_VERSION}")

# Z3 is opened only when there is a rule to prove, so the command builds and starts without it.
find_library(Z3_LIBRARY z3)
if(NOT Z3_LIBRARY)
  message(STATUS "Z3 (libz3-dev) was not found: `rewrite test` will test rules, but not prove them")
endif()
set_source_files_properties(engine/smt/solver.cpp PROPERTIES
  COMPILE_DEFINITIONS REWRITE_Z3_LIBRARY="libz3.so")

file(GLOB command_sources CONFIGURE_DEPENDS tools/command/*.cpp)
add_executable(rewrite_command ${command_sources})
target_link_libraries(rewrite_command PRIVATE rewrite_engine CLI11::CLI11)
set_target_properties(rewrite_command PROPERTIES OUTPUT_NAME rewrite)
# The command finds the rules through this link, so an edited rule needs no rebuild.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/rules ${PROJECT_BINARY_DIR}/rules SYMBOLIC)

include(tools/cmake/package.cmake)

option(REWRITE_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
if(REWRITE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(tools/bench/embedding)
endif()
