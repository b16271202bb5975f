find_package(Python3 REQUIRED COMPONENTS Interpreter)
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

foreach(suite Cases Compile Dialect Expand Generated Header Package Plugin Tools Vendor)
  add_test(NAME lit.${suite}
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit --verbose --show-unsupported
            ${CMAKE_CURRENT_BINARY_DIR}/${suite})
endforeach()
set_tests_properties(lit.Generated lit.Tools PROPERTIES PROCESSORS 2)
