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

function(_rewrite_add_python_module target name source)
  find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
  find_package(pybind11 CONFIG REQUIRED HINTS ${Python_SITELIB}/pybind11)
  Python_add_library(${target} MODULE WITH_SOABI ${source})
  target_link_libraries(${target} PRIVATE pybind11::headers)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} CXX_VISIBILITY_PRESET hidden)
endfunction()

# rewrite_add_library(target SOURCES file... [RULES file...] [EXPORT name...] [DEPENDS file-or-target...]
#                     [NAMESPACE name] [HEADER name | PYTHON name] [PIPELINE name-or-file] [OPTIONS option...])
#
# An interface library with one generated header, `target.hpp` unless HEADER names another.
# With PYTHON, it is the Python module of that name instead.
function(rewrite_add_library target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "NAMESPACE;HEADER;PYTHON;PIPELINE"
    "SOURCES;RULES;EXPORT;OPTIONS;DEPENDS")
  if(NOT arg_SOURCES OR arg_UNPARSED_ARGUMENTS OR "PYTHON" IN_LIST arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "usage: rewrite_add_library(${target} SOURCES file... [RULES file...] ...)")
  endif()
  if(DEFINED arg_PYTHON AND arg_HEADER)
    message(FATAL_ERROR "rewrite_add_library(${target}): a PYTHON module has no HEADER")
  elseif(DEFINED arg_PYTHON)
    set(name ${target}.cpp)
  elseif(arg_HEADER)
    set(name ${arg_HEADER})
  else()
    set(name ${target}.hpp)
  endif()
  set(directory ${CMAKE_CURRENT_BINARY_DIR}/${target}.generated)
  set(output ${directory}/${name})
  cmake_path(GET output PARENT_PATH output_directory)

  _rewrite_locate(arg_SOURCES)
  _rewrite_locate(arg_RULES)
  if(arg_PIPELINE MATCHES "\\.toml$")
    _rewrite_locate(arg_PIPELINE)
    list(APPEND arg_DEPENDS ${arg_PIPELINE})
  endif()

  set(options ${arg_OPTIONS})
  foreach(option IN ITEMS RULES EXPORT NAMESPACE PYTHON PIPELINE)
    string(TOLOWER --${option} flag)
    foreach(value IN LISTS arg_${option})
      list(APPEND options ${flag} ${value})
    endforeach()
  endforeach()

  # The depfile names every file that was read: imports, the pipeline and the shipped rules too.
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${output_directory}
    COMMAND rewrite::command emit ${options} -o ${output} --depfile ${output}.d -- ${arg_SOURCES}
    DEPENDS rewrite::command ${arg_SOURCES} ${arg_RULES} ${arg_DEPENDS}
    DEPFILE ${output}.d
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "Generating ${name}"
    VERBATIM)

  if(DEFINED arg_PYTHON)
    set(scope PRIVATE)
    _rewrite_add_python_module(${target} ${arg_PYTHON} ${output})
  else()
    set(scope INTERFACE)
    add_library(${target} INTERFACE ${output})
    target_include_directories(${target} INTERFACE ${directory})
  endif()
  target_compile_features(${target} ${scope} cxx_std_20)
  # The header's floats do not need this, but GCC inlines its functions only into code that has it.
  target_compile_options(${target} ${scope} $<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang>:-ffp-contract=off>)
  if("--parallel" IN_LIST arg_OPTIONS)
    find_package(OpenMP REQUIRED COMPONENTS CXX)
    target_link_libraries(${target} ${scope} OpenMP::OpenMP_CXX)
  endif()
endfunction()

cmake_policy(POP)
