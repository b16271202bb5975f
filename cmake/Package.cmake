include(CMakePackageConfigHelpers)

# The checker and the benchmarks serve the programs only.
install(TARGETS UlpineNotation UlpineFunctions UlpineCatalog UlpineEmit
                UlpineVendor UlpineLLVMPasses UlpineEmitMLIR UlpineDialect
                UlpinePasses UlpineRuntime UlpineBackend UlpineDriver
                UlpineKernels
        EXPORT UlpineTargets ARCHIVE DESTINATION lib)
install(TARGETS UlpineLibm UlpineLibmStatic EXPORT UlpineTargets
        ARCHIVE DESTINATION lib LIBRARY DESTINATION lib)
install(TARGETS ulpine ulpine-opt ulpine-mlir ulpine-llvm
        RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
install(DIRECTORY include/ ${PROJECT_BINARY_DIR}/include/ DESTINATION include
        REGEX "/(Bench|Check|DeviceCheck|Judge|Tune)$|\\.cpp\\.inc$" EXCLUDE)
# These still answer where an earlier release had them.
foreach(move Driver:Backend:ArrayLoop Driver:Backend:Backend Driver:Backend:DeviceBinary
        Driver:Backend:Jit Driver:Backend:LLVMText Driver:Backend:VendorBitcode
        Driver:Runtime:DeviceLoader Emit:EmitMLIR:MLIREmitter Recipes:Functions:Parts)
  string(REGEX MATCH "(.*):(.*):(.*)" move ${move})
  file(CONFIGURE OUTPUT moved/${CMAKE_MATCH_1}/${CMAKE_MATCH_3}.h
       CONTENT "#include \"ulpine/${CMAKE_MATCH_2}/${CMAKE_MATCH_3}.h\"\n")
endforeach()
install(DIRECTORY ${PROJECT_BINARY_DIR}/moved/ DESTINATION include/ulpine)
install(FILES LICENSE DESTINATION share/ulpine)
install(DIRECTORY certificates docs DESTINATION share/ulpine)

write_basic_package_version_file(UlpineConfigVersion.cmake
                                 COMPATIBILITY AnyNewerVersion)
install(EXPORT UlpineTargets NAMESPACE Ulpine:: DESTINATION lib/cmake/Ulpine)
install(FILES cmake/UlpineConfig.cmake cmake/UlpineUpstream.cmake
              ${PROJECT_BINARY_DIR}/UlpineConfigVersion.cmake
        DESTINATION lib/cmake/Ulpine)

set(CPACK_GENERATOR TGZ)
include(CPack)
