cmake_policy(PUSH)
cmake_policy(VERSION 3.22)

# A relative name is looked for in the source folder. A file that is not there is one that the build makes.
function(_rewrite_locate variable)
  set(files "")
  foreach(file IN LISTS ${variable})
    get_source_file_property(generated ${CMAKE_CURRENT_SOURCE_DIR}/${file} GENERATED)
    if(NOT generated AND NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${file} AND NOT file MATCHES "^\\$<")
      cmake_path(ABSOLUTE_PATH file BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    endif()
    list(APPEND files ${file})
  endforeach()
  set(${variable} ${files} PARENT_SCOPE)
endfunction()

# rewrite_add_library(target SOURCES file... [RULES file...] [EXPORT name...] [DEPENDS file-or-target...]
#                     [NAMESPACE name] [HEADER name] [PIPELINE name-or-file] [OPTIONS option...])
#
# An interface library with one generated header, `target.hpp` unless HEADER names another.
function(rewrite_add_library target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "NAMESPACE;HEADER;PIPELINE" "SOURCES;RULES;EXPORT;OPTIONS;DEPENDS")
  if(NOT arg_SOURCES OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "usage: rewrite_add_library(${target} SOURCES file... [RULES file...] ...)")
  endif()
  if(NOT arg_HEADER)
    set(arg_HEADER ${target}.hpp)
  endif()
  set(directory ${CMAKE_CURRENT_BINARY_DIR}/${target}.generated)
  set(header ${directory}/${arg_HEADER})
  cmake_path(GET header PARENT_PATH header_directory)

  _rewrite_locate(arg_SOURCES)
  _rewrite_locate(arg_RULES)
  if(arg_PIPELINE MATCHES "\\.toml$")
    _rewrite_locate(arg_PIPELINE)
    list(APPEND arg_DEPENDS ${arg_PIPELINE})
  endif()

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
    COMMAND rewrite::command emit ${options} -o ${header} --depfile ${header}.d -- ${arg_SOURCES}
    DEPENDS rewrite::command ${arg_SOURCES} ${arg_RULES} ${arg_DEPENDS}
    DEPFILE ${header}.d
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "Generating ${arg_HEADER}"
    VERBATIM)

  add_library(${target} INTERFACE ${header})
  target_include_directories(${target} INTERFACE ${directory})
  target_compile_features(${target} INTERFACE cxx_std_20)
  # The header's floats do not need this, but GCC inlines its functions only into code that has it.
  target_compile_options(${target} INTERFACE $<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang>:-ffp-contract=off>)
  if("--parallel" IN_LIST arg_OPTIONS)
    find_package(OpenMP REQUIRED COMPONENTS CXX)
    target_link_libraries(${target} INTERFACE OpenMP::OpenMP_CXX)
  endif()
endfunction()

cmake_policy(POP)
