# Compiles a target's sources in groups, since reading LLVM's and MLIR's headers
# is most of each one's time. A group has the same `using namespace` lines, so
# that no name turns ambiguous.
function(ulpine_compile_together target)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})
  foreach(source ${sources})
    file(STRINGS ${source} lines REGEX "^using namespace")
    string(REPLACE "using namespace" "" namespaces "${lines}")
    string(MAKE_C_IDENTIFIER "${namespaces}" group)
    list(APPEND members${group} ${source})
    list(LENGTH members${group} size)
    if(size GREATER 1)
      set_source_files_properties(${members${group}} PROPERTIES UNITY_GROUP using${group})
    endif()
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP
    UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
endfunction()
