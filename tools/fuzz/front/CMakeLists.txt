# A project of its own, since it needs clang and instruments the stages that it tests. `run` builds it.
cmake_minimum_required(VERSION 3.22)
project(rewrite_front_fuzzer LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../../..)

find_package(pegtl REQUIRED)
find_package(Boost 1.81 REQUIRED)
find_package(fmt REQUIRED)

set(stages support syntax types ir front)
list(TRANSFORM stages REPLACE ".+" "${root}/engine/\\0/*.cpp")
file(GLOB sources CONFIGURE_DEPENDS *.cpp ${stages})

set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
add_executable(fuzz_front ${sources})
target_include_directories(fuzz_front PRIVATE ${root}/include ${root}/engine)
target_compile_definitions(fuzz_front PRIVATE REWRITE_SOURCE_DIR="${root}")
target_compile_options(fuzz_front PRIVATE -O1 -gline-tables-only ${sanitizers})
target_link_options(fuzz_front PRIVATE ${sanitizers} LINKER:--wrap=main LINKER:--undefined=main)
target_link_libraries(fuzz_front PRIVATE fmt::fmt Boost::headers taocpp::pegtl)
