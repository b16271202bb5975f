include(CMakePackageConfigHelpers)

# The checker and the benchmarks serve the programs only.
install(TARGETS UlpineNotation UlpineRecipes UlpineCatalog UlpineEmit
                UlpineVendor UlpineLLVMPasses UlpineEmitMLIR UlpineDialect
                UlpinePasses UlpineRuntime UlpineBackend UlpineDriver
                UlpineKernels
        EXPORT UlpineTargets ARCHIVE DESTINATION lib)
install(TARGETS ulpine ulpine-opt ulpine-mlir ulpine-llvm
        RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
install(DIRECTORY include/ ${PROJECT_BINARY_DIR}/include/ DESTINATION include
        REGEX "/(Bench|Check)$|\\.cpp\\.inc$" EXCLUDE)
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
