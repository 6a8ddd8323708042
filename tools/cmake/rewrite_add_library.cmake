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

# With the arguments that the calling rewrite_add_library() was given, and then these options.
function(_rewrite_generate output)
  cmake_path(GET output PARENT_PATH folder)
  cmake_path(GET output FILENAME name)
  set(options ${arg_OPTIONS} ${ARGN})
  foreach(option IN ITEMS RULES EXPORT NAMESPACE PIPELINE)
    string(TOLOWER --${option} flag)
    foreach(value IN LISTS arg_${option})
      list(APPEND options ${flag} ${value})
    endforeach()
  endforeach()

  # The depfile names every file that was read: imports, the pipeline and the shipped rules too.
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
    COMMAND rewrite::command emit ${options} -o ${output} --depfile ${output}.d -- ${arg_SOURCES}
    DEPENDS rewrite::command ${arg_SOURCES} ${arg_RULES} ${arg_DEPENDS}
    DEPFILE ${output}.d
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "Generating ${name}"
    VERBATIM)
endfunction()

function(_rewrite_add_python_module target name)
  find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
  find_package(pybind11 CONFIG REQUIRED HINTS ${Python_SITELIB}/pybind11)
  Python_add_library(${target} MODULE WITH_SOABI ${ARGN})
  target_link_libraries(${target} PRIVATE pybind11::headers)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} CXX_VISIBILITY_PRESET hidden)
  # With no build type, CMake does not optimise.
  if(NOT CMAKE_CXX_FLAGS MATCHES "(^| )-O")
    target_compile_options(${target} BEFORE PRIVATE $<$<CONFIG:>:-O2>)
  endif()
endfunction()

# rewrite_add_library(target SOURCES file... [RULES file...] [EXPORT name...] [DEPENDS file-or-target...]
#                     [NAMESPACE name] [HEADER name] [PYTHON name] [PIPELINE name-or-file] [OPTIONS option...])
#
# An interface library with one generated header, `target.hpp` unless HEADER names another.
# With PYTHON, it is the Python module of that name instead, and the header is for its own sources.
function(rewrite_add_library target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "NAMESPACE;HEADER;PYTHON;PIPELINE"
    "SOURCES;RULES;EXPORT;OPTIONS;DEPENDS")
  if(NOT arg_SOURCES OR arg_UNPARSED_ARGUMENTS OR "PYTHON" IN_LIST arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "usage: rewrite_add_library(${target} SOURCES file... [RULES file...] ...)")
  endif()
  if(NOT arg_HEADER)
    set(arg_HEADER ${target}.hpp)
  endif()
  _rewrite_locate(arg_SOURCES)
  _rewrite_locate(arg_RULES)
  if(arg_PIPELINE MATCHES "\\.toml$")
    _rewrite_locate(arg_PIPELINE)
    list(APPEND arg_DEPENDS ${arg_PIPELINE})
  endif()

  set(directory ${CMAKE_CURRENT_BINARY_DIR}/${target}.generated)
  set(header ${directory}/${arg_HEADER})
  _rewrite_generate(${header})
  if(DEFINED arg_PYTHON)
    set(scope PRIVATE)
    _rewrite_generate(${directory}/${target}.cpp --python ${arg_PYTHON})
    _rewrite_add_python_module(${target} ${arg_PYTHON} ${directory}/${target}.cpp ${header})
  else()
    set(scope INTERFACE)
    add_library(${target} INTERFACE ${header})
  endif()
  target_include_directories(${target} ${scope} ${directory})
  target_compile_features(${target} ${scope} cxx_std_20)
  # The header's floats do not need this, but GCC inlines its functions only into code that has it.
  target_compile_options(${target} ${scope} $<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang>:-ffp-contract=off>)
  if("--parallel" IN_LIST arg_OPTIONS)
    find_package(OpenMP REQUIRED COMPONENTS CXX)
    target_link_libraries(${target} ${scope} OpenMP::OpenMP_CXX)
  endif()
endfunction()

cmake_policy(POP)
