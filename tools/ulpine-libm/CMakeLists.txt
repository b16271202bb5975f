add_executable(ulpine-libm ulpine-libm.cpp
  ComplexEntries.cpp Entries.cpp Paths.cpp QuietRanges.cpp UsualPath.cpp)
target_link_libraries(ulpine-libm PRIVATE UlpineBackend)
ulpine_use_headers(LLVM ulpine-libm)

set(code ${CMAKE_CURRENT_BINARY_DIR}/Recipes.o)
set(header ${PROJECT_BINARY_DIR}/include/ulpine/libm.h)
add_custom_command(OUTPUT ${code} ${header} DEPENDS ulpine-libm
  COMMAND ulpine-libm ${CMAKE_SYSTEM_PROCESSOR} ${code}
  COMMAND ulpine-libm header ${header})
add_custom_target(ulpine-libm-code DEPENDS ${code})

add_library(UlpineLibm SHARED Support.c ${code})
add_library(UlpineLibmStatic STATIC Support.c ${code})
foreach(name Libm LibmStatic)
  add_dependencies(Ulpine${name} ulpine-libm-code)
  set_target_properties(Ulpine${name} PROPERTIES
    OUTPUT_NAME ulpine-libm EXPORT_NAME ${name} INSTALL_RPATH "")
  target_compile_options(Ulpine${name} PRIVATE -ftrapping-math)
  target_link_libraries(Ulpine${name} PUBLIC m)
  target_include_directories(Ulpine${name} INTERFACE $<INSTALL_INTERFACE:include>)
endforeach()

if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  add_executable(ulpine-libm-bench EXCLUDE_FROM_ALL ulpine-libm-bench.cpp)
  target_link_libraries(ulpine-libm-bench PRIVATE UlpineVendor ${CMAKE_DL_LIBS})
endif()
