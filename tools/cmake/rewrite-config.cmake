include(${CMAKE_CURRENT_LIST_DIR}/rewrite-command.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/rewrite_add_library.cmake)

# Generating C++ needs only the command. The library, and what it links, is there for those who ask.
if("library" IN_LIST rewrite_FIND_COMPONENTS)
  include(CMakeFindDependencyMacro)
  find_dependency(fmt)
  find_dependency(tomlplusplus)
  find_dependency(pugixml)
  find_dependency(Threads)
  include(${CMAKE_CURRENT_LIST_DIR}/libcsv.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/rewrite-library.cmake)
  get_filename_component(rewrite_RULES_DIR ${CMAKE_CURRENT_LIST_DIR}/../../../share/rewrite/rules ABSOLUTE)
  set_property(TARGET rewrite::rewrite APPEND PROPERTY
    INTERFACE_COMPILE_DEFINITIONS REWRITE_RULES_DIR="${rewrite_RULES_DIR}")
  set(rewrite_library_FOUND TRUE)
endif()
