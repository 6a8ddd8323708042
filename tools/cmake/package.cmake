# What another project sees, whether it fetches this one or finds it installed.

include(CMakePackageConfigHelpers)
include(${CMAKE_CURRENT_LIST_DIR}/rewrite_add_library.cmake)

add_executable(rewrite::command ALIAS rewrite_command)
add_library(rewrite::rewrite ALIAS rewrite_engine)
set_target_properties(rewrite_command PROPERTIES EXPORT_NAME command)
set_target_properties(rewrite_engine PROPERTIES EXPORT_NAME rewrite OUTPUT_NAME rewrite)

if(NOT PROJECT_IS_TOP_LEVEL)
  target_compile_definitions(rewrite_engine INTERFACE REWRITE_RULES_DIR="${PROJECT_SOURCE_DIR}/rules")
  return()
endif()

# The layout is fixed, because the command finds the rules at ../share/rewrite/rules.
set(package_directory lib/cmake/rewrite)
install(TARGETS rewrite_command EXPORT rewrite-command RUNTIME DESTINATION bin)
install(TARGETS rewrite_engine EXPORT rewrite-library ARCHIVE DESTINATION lib INCLUDES DESTINATION include)
install(EXPORT rewrite-command NAMESPACE rewrite:: DESTINATION ${package_directory})
install(EXPORT rewrite-library NAMESPACE rewrite:: DESTINATION ${package_directory})
install(DIRECTORY include/rewrite DESTINATION include)
install(DIRECTORY rules DESTINATION share/rewrite)
install(DIRECTORY docs DESTINATION share/doc/rewrite)
install(FILES README.md DESTINATION share/doc/rewrite)

write_basic_package_version_file(rewrite-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/rewrite-config.cmake ${CMAKE_CURRENT_LIST_DIR}/rewrite_add_library.cmake
  ${CMAKE_CURRENT_LIST_DIR}/libcsv.cmake ${PROJECT_BINARY_DIR}/rewrite-config-version.cmake DESTINATION ${package_directory})

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The rewrite project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Optimiser whose optimisations are rules in text files")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Reads functional array programs, rewrites them with rules, and runs them or writes them as C++.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "g++, graphviz, libcsv-dev, libfmt-dev, libpugixml-dev, libtomlplusplus-dev, libz3-dev")
include(CPack)
