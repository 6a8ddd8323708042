cmake_policy(PUSH)
cmake_policy(VERSION 3.22)

# rewrite_add_library(target SOURCES file... [RULES file...] [EXPORT name...]
#                     [NAMESPACE name] [HEADER name] [PIPELINE name-or-file] [OPTIONS option...])
#
# An interface library with one generated header, `target.hpp` unless HEADER names another.
function(rewrite_add_library target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "NAMESPACE;HEADER;PIPELINE" "SOURCES;RULES;EXPORT;OPTIONS")
  if(NOT arg_SOURCES OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "usage: rewrite_add_library(${target} SOURCES file... [RULES file...] ...)")
  endif()
  if(NOT arg_HEADER)
    set(arg_HEADER ${target}.hpp)
  endif()
  set(directory ${CMAKE_CURRENT_BINARY_DIR}/${target}.generated)
  set(header ${directory}/${arg_HEADER})
  cmake_path(GET header PARENT_PATH header_directory)

  set(options ${arg_OPTIONS})
  foreach(option IN ITEMS RULES EXPORT NAMESPACE PIPELINE)
    string(TOLOWER --${option} flag)
    foreach(value IN LISTS arg_${option})
      list(APPEND options ${flag} ${value})
    endforeach()
  endforeach()

  # The depfile names every file that was read: imports, the pipeline and the shipped rules too.
  add_custom_command(OUTPUT ${header}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${header_directory}
    COMMAND rewrite::command emit ${arg_SOURCES} ${options} -o ${header} --depfile ${header}.d
    DEPENDS rewrite::command ${arg_SOURCES} ${arg_RULES}
    DEPFILE ${header}.d
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "Generating ${arg_HEADER}"
    VERBATIM)

  add_library(${target} INTERFACE ${header})
  target_include_directories(${target} INTERFACE ${directory})
  target_compile_features(${target} INTERFACE cxx_std_20)
  # A fused multiply-add would round differently from the interpreter.
  target_compile_options(${target} INTERFACE $<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang>:-ffp-contract=off>)
  if("--parallel" IN_LIST arg_OPTIONS)
    find_package(OpenMP REQUIRED COMPONENTS CXX)
    target_link_libraries(${target} INTERFACE OpenMP::OpenMP_CXX)
  endif()
endfunction()

cmake_policy(POP)
