find_package(Catch2 REQUIRED)

# Tests spend their time in the engine, so they are compiled for a quick build.
add_compile_options(-O0)

file(GLOB harness_sources CONFIGURE_DEPENDS harness/*.cpp)
add_library(rewrite_harness STATIC EXCLUDE_FROM_ALL ${harness_sources})
target_include_directories(rewrite_harness PUBLIC .)
target_compile_definitions(rewrite_harness PUBLIC REWRITE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  REWRITE_CATCH_MAJOR=${Catch2_VERSION_MAJOR})
target_link_libraries(rewrite_harness PUBLIC rewrite_engine Boost::headers fmt::fmt Catch2::Catch2WithMain)
target_precompile_headers(rewrite_harness PRIVATE ${common_headers} harness/catch.hpp)
# Catch2's prebuilt main() calls ours first, which moves it to the large stack.
target_link_options(rewrite_harness PUBLIC LINKER:--wrap=main LINKER:--undefined=main)

# One program for each folder: tests/syntax/*_test.cpp is build/tests/syntax_tests.
add_custom_target(rewrite_tests)
add_dependencies(rewrite_tests rewrite_command)
file(GLOB all_test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
list(TRANSFORM all_test_sources REPLACE "/.*" "" OUTPUT_VARIABLE stages)
list(REMOVE_DUPLICATES stages)
foreach(stage IN LISTS stages)
  file(GLOB sources CONFIGURE_DEPENDS ${stage}/*.cpp)
  add_executable(${stage}_tests EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(${stage}_tests PRIVATE rewrite_harness)
  if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
    target_precompile_headers(${stage}_tests REUSE_FROM rewrite_harness)
  endif()
  add_dependencies(rewrite_tests ${stage}_tests)
  if(NOT stage STREQUAL cases)
    add_test(NAME ${stage} COMMAND ${stage}_tests ~[mutants]~[capped])
  endif()
endforeach()

# A folder with *_test.py drives the command from outside, with NumPy, a browser or an editor.
# tools/test makes build-python/; without it, the python3 on the PATH needs the packages of tools/setup.sh.
file(GLOB python_folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.py)
list(TRANSFORM python_folders REPLACE "/.*" "")
list(REMOVE_DUPLICATES python_folders)
foreach(folder IN LISTS python_folders)
  add_test(NAME pytest/${folder}
    COMMAND env python3 -B -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  set_tests_properties(pytest/${folder} PROPERTIES LABELS long ENVIRONMENT_MODIFICATION
    "PATH=path_list_prepend:${PROJECT_SOURCE_DIR}/build-python/bin;PATH=path_list_prepend:${PROJECT_BINARY_DIR}")
endforeach()

# The manual uses Python too.
set_tests_properties(docs PROPERTIES
  ENVIRONMENT_MODIFICATION "PATH=path_list_prepend:${PROJECT_SOURCE_DIR}/build-python/bin")

add_test(NAME mutants COMMAND counterexample_tests [mutants])
set_tests_properties(mutants PROPERTIES LABELS long)

# A sanitizer cannot start under a cap on its address space, so tools/sanitize leaves these out.
foreach(stage IN ITEMS command constraints emit pipeline)
  add_test(NAME capped/${stage} COMMAND ${stage}_tests [capped])
  set_tests_properties(capped/${stage} PROPERTIES LABELS long)
endforeach()

add_subdirectory(../tools/fuzz/programs fuzz)
target_link_libraries(generated_tests PRIVATE rewrite_generator)

file(GLOB topics CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/cases cases/*/*.ks)
list(TRANSFORM topics REPLACE "/.*" "")
list(REMOVE_DUPLICATES topics)
foreach(topic IN LISTS topics)
  add_test(NAME cases/${topic} COMMAND cases_tests "${topic}/*")
endforeach()

foreach(kind IN ITEMS installed fetched deb)
  add_test(NAME package/${kind} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/${kind} ${PROJECT_BINARY_DIR})
  set_tests_properties(package/${kind} PROPERTIES LABELS package RESOURCE_LOCK install_manifest)
endforeach()

add_test(NAME rules COMMAND rewrite_command test rules WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

# The longest start first, so that the cores finish together.
set_tests_properties(package/fetched rules mutants emit PROPERTIES COST 100)
