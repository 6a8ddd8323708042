# The modules that conftest.py builds.
cmake_minimum_required(VERSION 3.22)
project(modules LANGUAGES CXX)

find_program(command rewrite REQUIRED)
add_executable(rewrite::command IMPORTED)
set_target_properties(rewrite::command PROPERTIES IMPORTED_LOCATION ${command})
include(../../tools/cmake/rewrite_add_library.cmake)
add_compile_options(-Wall -Wextra -Werror)

rewrite_add_library(wide SOURCES kernels.ks PYTHON kernels)
target_compile_options(wide PRIVATE -O0) # which is quicker to compile
# The compiler has a macro of this module's name.
rewrite_add_library(narrow SOURCES narrow.ks PYTHON linux OPTIONS --float 32 --args flat --parallel)
target_sources(narrow PRIVATE narrow_edefs.cpp)
