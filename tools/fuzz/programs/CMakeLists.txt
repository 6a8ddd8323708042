# The generator and the reference run often enough to be worth optimising, unlike the tests around it.
file(GLOB reference_sources CONFIGURE_DEPENDS ../reference/*.cpp)
add_library(rewrite_reference STATIC EXCLUDE_FROM_ALL ${reference_sources})
target_compile_options(rewrite_reference PRIVATE -O1)
target_link_libraries(rewrite_reference PUBLIC rewrite_engine PRIVATE fmt::fmt Boost::headers)
set_target_properties(rewrite_reference PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

add_library(rewrite_generator STATIC EXCLUDE_FROM_ALL
  compare.cpp derivatives.cpp generator.cpp grammar.cpp promises.cpp reduce.cpp runs.cpp tree.cpp)
target_compile_options(rewrite_generator PRIVATE -O1)
target_include_directories(rewrite_generator PUBLIC ..)
target_link_libraries(rewrite_generator PUBLIC rewrite_harness rewrite_reference)

add_executable(fuzz_programs EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(fuzz_programs PRIVATE rewrite_generator CLI11::CLI11)
set_target_properties(fuzz_programs PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(rewrite_tests fuzz_programs)
