cmake_minimum_required(VERSION 3.25)
project(Ulpine VERSION 0.1.0 LANGUAGES C CXX)

option(ULPINE_BUILD_TESTS "Build the lit and GoogleTest suites" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

include(cmake/UlpineUpstream.cmake)
find_package(LLD REQUIRED CONFIG HINTS ${LLVM_INSTALL_PREFIX}/lib/cmake/lld)
if(SKBUILD)
  # A wheel holds no checker.
  add_library(PkgConfig::MPFR INTERFACE IMPORTED)
else()
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(MPFR REQUIRED IMPORTED_TARGET mpfr>=4.2)
endif()

# Installed programs must still find the shared LLVM.
set(CMAKE_INSTALL_RPATH ${LLVM_LIBRARY_DIR})

# The interpreter and the samplers must give the same bits on every host.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers
                    -ffp-contract=off)

add_subdirectory(lib)
add_subdirectory(lib/Runtime)
add_subdirectory(lib/Kernels)
add_subdirectory(python)
if(SKBUILD)
  return()
endif()
add_subdirectory(tools)
include(cmake/Package.cmake)
if(ULPINE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(unittests)
  add_subdirectory(unittests/Kernels)
  add_subdirectory(test)
endif()
