# Each library links only those above it, so imports point toward the recipes.
function(ulpine_library name)
  cmake_parse_arguments(ARG "" "" "LINKS" ${ARGN})
  add_library(Ulpine${name} STATIC ${ARG_UNPARSED_ARGUMENTS})
  add_library(Ulpine::${name} ALIAS Ulpine${name})
  target_include_directories(Ulpine${name} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
  target_compile_features(Ulpine${name} PUBLIC cxx_std_20)
  set_target_properties(Ulpine${name} PROPERTIES EXPORT_NAME ${name})
  target_link_libraries(Ulpine${name} PUBLIC ${ARG_LINKS})
endfunction()

ulpine_library(Notation
  Notation/Format.cpp
  Notation/Graph.cpp
  Notation/Interpreter.cpp
  Notation/Notation.cpp
  Notation/RarePaths.cpp
  Notation/Tracer.cpp)

file(GLOB_RECURSE recipes CONFIGURE_DEPENDS Recipes/*.cpp)
ulpine_library(Recipes ${recipes} LINKS UlpineNotation)
target_include_directories(UlpineRecipes PRIVATE Recipes)

# The certificates are built in, as string literals.
file(GLOB certificates CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/certificates/*.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${certificates})
set(literals "")
foreach(certificate ${certificates})
  file(READ ${certificate} text)
  cmake_path(GET certificate STEM type)
  string(APPEND literals "{\"${type}\", R\"json(${text})json\"},\n")
endforeach()
file(CONFIGURE OUTPUT Catalog/Certificates.inc CONTENT "@literals@" @ONLY)

ulpine_library(Catalog
  Catalog/Catalog.cpp
  Catalog/Certificate.cpp
  Catalog/Cost.cpp
  Catalog/Function.cpp
  Catalog/Recipe.cpp
  Catalog/Target.cpp
  Catalog/UnknownName.cpp
  LINKS UlpineRecipes UlpineUsesLLVM)
target_include_directories(UlpineCatalog PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/Catalog)

ulpine_library(Emit
  Emit/CEmitter.cpp
  Emit/FusionGuard.cpp
  Emit/Legalize.cpp
  Emit/LLVMEmitter.cpp
  LINKS UlpineCatalog)

ulpine_library(Vendor Vendor/OpFilter.cpp Vendor/Routines.cpp Vendor/Table.cpp LINKS UlpineCatalog)

ulpine_library(LLVMPasses
  LLVMPasses/CallExpander.cpp
  LLVMPasses/ExpandPass.cpp
  LLVMPasses/MathCall.cpp
  LLVMPasses/Options.cpp
  LINKS UlpineEmit UlpineVendor)

ulpine_library(Backend
  Driver/ArrayLoop.cpp
  Driver/Backend.cpp
  Driver/DeviceBinary.cpp
  Driver/DeviceLoader.cpp
  Driver/GpuBuiltins.cpp
  Driver/GridKernel.cpp
  Driver/GridQueries.cpp
  Driver/Jit.cpp
  Driver/LLVMText.cpp
  Driver/Retarget.cpp
  Driver/ToolSupport.cpp
  Driver/VendorBitcode.cpp
  LINKS UlpineEmit UlpineRuntime UlpineVendor lldELF lldCommon)

ulpine_library(Check
  Check/BatchLoops.cpp
  Check/CertificateStore.cpp
  Check/Checker.cpp
  Check/DeviceCheck.cpp
  Check/DeviceLoop.cpp
  Check/DeviceSweep.cpp
  Check/Envelope.cpp
  Check/ErrorPlot.cpp
  Check/Expectation.cpp
  Check/ForeignRoutine.cpp
  Check/Inspector.cpp
  Check/Interpolation.cpp
  Check/Judge.cpp
  Check/Lineup.cpp
  Check/Reference.cpp
  Check/Sampler.cpp
  Check/SingleLoops.cpp
  Check/Tally.cpp
  Check/Tuner.cpp
  LINKS UlpineBackend PkgConfig::MPFR)

# Only what follows uses MLIR.

ulpine_library(EmitMLIR Emit/MLIREmitter.cpp LINKS UlpineEmit UlpineUsesMLIR)

set(generated "")
function(ulpine_tablegen source output)
  set(source ${PROJECT_SOURCE_DIR}/include/ulpine/${source})
  set(output ${PROJECT_BINARY_DIR}/include/ulpine/${output})
  cmake_path(GET output PARENT_PATH folder)
  file(MAKE_DIRECTORY ${folder})
  list(TRANSFORM MLIR_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE includes)
  add_custom_command(OUTPUT ${output} DEPENDS ${source}
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/mlir-tblgen ${ARGN} ${includes} ${source} -o ${output})
  set(generated ${generated} ${output} PARENT_SCOPE)
endfunction()
ulpine_tablegen(Dialect/Ops.td Dialect/Dialect.h.inc -gen-dialect-decls -dialect=ulpine)
ulpine_tablegen(Dialect/Ops.td Dialect/Dialect.cpp.inc -gen-dialect-defs -dialect=ulpine)
ulpine_tablegen(Dialect/Ops.td Dialect/Ops.h.inc -gen-op-decls)
ulpine_tablegen(Dialect/Ops.td Dialect/Ops.cpp.inc -gen-op-defs)
ulpine_tablegen(Passes/Passes.td Passes/Passes.h.inc -gen-pass-decls)

ulpine_library(Dialect Dialect/Ops.cpp ${generated} LINKS UlpineEmitMLIR)
target_include_directories(UlpineDialect SYSTEM PUBLIC
  $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>)

ulpine_library(Passes
  Passes/Expander.cpp
  Passes/ExpandPass.cpp
  Passes/IntegerOps.cpp
  Passes/OpBudget.cpp
  Passes/PassSupport.cpp
  Passes/Place.cpp
  Passes/RaisePass.cpp
  Passes/Raising.cpp
  Passes/Registration.cpp
  Passes/Shapes.cpp
  Passes/ToVendorPass.cpp
  Passes/VendorCalls.cpp
  LINKS UlpineDialect UlpineVendor)

set(dialects Driver/AllDialects.cpp)
if(ULPINE_SELF_CONTAINED)
  set(dialects Driver/UsedDialects.cpp)
endif()
ulpine_library(Driver
  ${dialects}
  Driver/Compiler.cpp
  Driver/LLVMInput.cpp
  Driver/MLIRLowering.cpp
  Driver/OpLoop.cpp
  LINKS UlpinePasses UlpineBackend)

ulpine_library(Bench
  Bench/Contenders.cpp
  Bench/CpuBench.cpp
  Bench/Everyday.cpp
  Bench/GpuBench.cpp
  Bench/GpuCost.cpp
  Bench/GpuKernel.cpp
  Bench/GpuReport.cpp
  Bench/PluginLoop.cpp
  Bench/Scaling.cpp
  LINKS UlpineDriver UlpineCheck UlpineRuntime)
target_compile_definitions(UlpineBench PRIVATE
  ULPINE_CLANG="${LLVM_TOOLS_BINARY_DIR}/clang")
