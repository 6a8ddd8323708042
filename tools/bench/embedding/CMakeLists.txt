add_executable(bench_embedding EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(bench_embedding PRIVATE rewrite_engine)
target_compile_definitions(bench_embedding PRIVATE REWRITE_RULES_DIR="${PROJECT_SOURCE_DIR}/rules")
set_target_properties(bench_embedding PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
