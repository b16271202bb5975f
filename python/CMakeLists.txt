# scripts/build puts nanobind in the build folder's own environment.
if(NOT Python_EXECUTABLE AND EXISTS ${PROJECT_BINARY_DIR}/venv/bin/python)
  set(Python_EXECUTABLE ${PROJECT_BINARY_DIR}/venv/bin/python)
endif()
find_package(Python 3.11 COMPONENTS Interpreter Development.Module
             ${SKBUILD_SABI_COMPONENT})
if(Python_FOUND)
  execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
                  OUTPUT_VARIABLE nanobind_hint OUTPUT_STRIP_TRAILING_WHITESPACE
                  ERROR_QUIET)
  find_package(nanobind CONFIG QUIET HINTS ${nanobind_hint})
endif()
if(NOT nanobind_FOUND)
  set(severity WARNING)
  if(SKBUILD)
    set(severity FATAL_ERROR)
  endif()
  message(${severity} "The Python package needs Python's headers and nanobind")
  return()
endif()

set(package ${PROJECT_BINARY_DIR}/python/ulpine)
nanobind_add_module(ulpine-python NB_SUPPRESS_WARNINGS STABLE_ABI
                    Building.cpp IntegerLoops.cpp Jobs.cpp Module.cpp QuickCalls.cpp
                    Running.cpp Ufuncs.cpp Xla.cpp)
set_target_properties(ulpine-python PROPERTIES
                      OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
target_compile_definitions(ulpine-python PRIVATE ULPINE_VERSION="${PROJECT_VERSION}")
target_link_libraries(ulpine-python PRIVATE UlpineKernels)
if(MPFR_FOUND)
  target_link_libraries(ulpine-python PRIVATE UlpineCommand)
  target_compile_definitions(ulpine-python PRIVATE ULPINE_HAS_COMMAND)
endif()
if(ULPINE_SELF_CONTAINED)
  ulpine_make_self_contained(ulpine-python)
endif()
# Another package in the process may hold another LLD.
target_link_options(ulpine-python PRIVATE LINKER:--exclude-libs,ALL)

file(GLOB sources CONFIGURE_DEPENDS ulpine/*.py ulpine/*.pyi ulpine/py.typed)
file(MAKE_DIRECTORY ${package})
foreach(source ${sources})
  cmake_path(GET source FILENAME name)
  file(CREATE_LINK ${source} ${package}/${name} SYMBOLIC)
endforeach()

add_dependencies(ulpine-python ulpine-math-header)
file(CREATE_LINK ${PROJECT_BINARY_DIR}/include ${package}/include SYMBOLIC)

if(SKBUILD)
  install(TARGETS ulpine-python LIBRARY DESTINATION ulpine)
  install(FILES ${PROJECT_BINARY_DIR}/include/ulpine/math.h
          DESTINATION ulpine/include/ulpine)
  if(ULPINE_LICENCES)
    install(DIRECTORY ${ULPINE_LICENCES}/ DESTINATION ${SKBUILD_METADATA_DIR}/licenses)
  endif()
endif()
