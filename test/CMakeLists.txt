find_package(Python3 REQUIRED COMPONENTS Interpreter)
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_library(ulpine-mock-gpu MODULE Gpu/Mock/HostKernel.cpp Gpu/Mock/MockDriver.cpp)
set_target_properties(ulpine-mock-gpu PROPERTIES PREFIX "")
target_link_libraries(ulpine-mock-gpu PRIVATE UlpineBackend)
target_link_options(ulpine-mock-gpu PRIVATE LINKER:--exclude-libs,ALL)

add_executable(ulpine-print-exact Kernels/PrintExact.cpp)
target_link_libraries(ulpine-print-exact PRIVATE UlpineJudge)

foreach(suite Cases Compile Dialect EveryOp Expand Gpu Header Kernels Libm Package Plugin Tools Vendor)
  add_test(NAME lit.${suite}
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit --verbose --show-unsupported
            ${CMAKE_CURRENT_BINARY_DIR}/${suite})
endforeach()
set_tests_properties(lit.EveryOp lit.Tools PROPERTIES PROCESSORS 2)

# These need the interpreter that the Python package was built for.
get_directory_property(python DIRECTORY ../python DEFINITION Python_EXECUTABLE)
file(GLOB modules CONFIGURE_DEPENDS */test_*.py)
foreach(module ${modules})
  string(REGEX REPLACE ".*/test_(.*)\\.py" "pytest.\\1" name ${module})
  add_test(NAME ${name} COMMAND ${python} -B -m pytest -q -rs ${module})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT
    "PYTHONPATH=${PROJECT_BINARY_DIR}/python;ULPINE_BUILD=${PROJECT_BINARY_DIR}")
endforeach()
