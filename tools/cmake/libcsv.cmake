# libcsv comes with no CMake package. The build and the installed package both find it here.
if(NOT TARGET rewrite::libcsv)
  find_path(LIBCSV_INCLUDE_DIR csv.h REQUIRED)
  find_library(LIBCSV_LIBRARY csv REQUIRED)
  add_library(rewrite::libcsv UNKNOWN IMPORTED GLOBAL)
  set_target_properties(rewrite::libcsv PROPERTIES
    IMPORTED_LOCATION ${LIBCSV_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${LIBCSV_INCLUDE_DIR})
endif()
