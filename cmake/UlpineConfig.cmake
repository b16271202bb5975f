if(TARGET Ulpine::Passes)
  return()
endif()
# LLVM's own package tests for C libraries.
enable_language(C)
include(${CMAKE_CURRENT_LIST_DIR}/UlpineUpstream.cmake)
# Only Ulpine::Kernels needs LLD, and the libraries that it is made of.
find_package(LLD QUIET CONFIG HINTS ${LLVM_INSTALL_PREFIX}/lib/cmake/lld)
include(${CMAKE_CURRENT_LIST_DIR}/UlpineTargets.cmake)

# ulpine/math.h needs no library.
get_filename_component(ulpine_include ${CMAKE_CURRENT_LIST_DIR}/../../../include ABSOLUTE)
add_library(Ulpine::Header INTERFACE IMPORTED)
target_include_directories(Ulpine::Header INTERFACE ${ulpine_include})
