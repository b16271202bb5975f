find_package(Python3 REQUIRED COMPONENTS Interpreter)
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_library(ulpine-mock-gpu MODULE Kernels/Mock/HostKernel.cpp Kernels/Mock/MockDriver.cpp)
set_target_properties(ulpine-mock-gpu PROPERTIES PREFIX "")
target_link_libraries(ulpine-mock-gpu PRIVATE UlpineBackend)
target_link_options(ulpine-mock-gpu PRIVATE LINKER:--exclude-libs,ALL)

foreach(suite Cases Compile Dialect Expand Generated Header Package Plugin Tools Vendor)
  add_test(NAME lit.${suite}
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit --verbose --show-unsupported
            ${CMAKE_CURRENT_BINARY_DIR}/${suite})
endforeach()
set_tests_properties(lit.Generated lit.Tools PROPERTIES PROCESSORS 2)
