find_package(Python3 REQUIRED COMPONENTS Interpreter)
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_library(ulpine-mock-gpu MODULE Kernels/Mock/HostKernel.cpp Kernels/Mock/MockDriver.cpp)
set_target_properties(ulpine-mock-gpu PROPERTIES PREFIX "")
target_link_libraries(ulpine-mock-gpu PRIVATE UlpineBackend)
target_link_options(ulpine-mock-gpu PRIVATE LINKER:--exclude-libs,ALL)

foreach(suite Cases Compile Dialect Expand Generated Header Kernels Package Plugin Tools Vendor)
  add_test(NAME lit.${suite}
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit --verbose --show-unsupported
            ${CMAKE_CURRENT_BINARY_DIR}/${suite})
endforeach()
set_tests_properties(lit.Generated lit.Tools PROPERTIES PROCESSORS 2)

# These need the interpreter that the Python package was built for.
get_directory_property(python DIRECTORY ../python DEFINITION Python_EXECUTABLE)
foreach(topic calls emitting gpu_on_host numbers tracing)
  add_test(NAME pytest.${topic}
    COMMAND ${python} -B -m pytest -q -rs ${CMAKE_CURRENT_SOURCE_DIR}/Kernels/test_${topic}.py)
  set_tests_properties(pytest.${topic} PROPERTIES ENVIRONMENT
    "PYTHONPATH=${PROJECT_BINARY_DIR}/python;ULPINE_BUILD=${PROJECT_BINARY_DIR}")
endforeach()
