# The generator runs often enough to be worth optimising, unlike the tests around it.
add_library(rewrite_generator STATIC EXCLUDE_FROM_ALL compare.cpp generator.cpp grammar.cpp reduce.cpp runs.cpp tree.cpp)
target_compile_options(rewrite_generator PRIVATE -O1)
target_include_directories(rewrite_generator PUBLIC ..)
target_link_libraries(rewrite_generator PUBLIC rewrite_harness)

add_executable(fuzz_programs EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(fuzz_programs PRIVATE rewrite_generator CLI11::CLI11)
set_target_properties(fuzz_programs PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(rewrite_tests fuzz_programs)
