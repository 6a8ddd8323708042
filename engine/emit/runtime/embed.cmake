# Writes `output`, a source file that defines rewrite::backend::runtime_file() over the headers in this folder.
function(rewrite_embed_runtime output)
  file(GLOB headers CONFIGURE_DEPENDS ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/*.hpp)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
  set(cases "")
  foreach(header IN LISTS headers)
    get_filename_component(name ${header} NAME_WE)
    file(READ ${header} text)
    string(APPEND cases "  if (name == \"${name}\") return R\"embedded(${text})embedded\";\n")
  endforeach()
  file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[#include <string_view>

namespace rewrite::backend {
std::string_view runtime_file(std::string_view name) {
@cases@  return {};
}
}  // namespace rewrite::backend
]])
endfunction()
