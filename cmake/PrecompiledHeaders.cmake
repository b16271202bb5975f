# Reading others' headers is most of a file's time, so three sets of them are
# compiled once. None holds a header of Ulpine's: saving one rebuilds only its users.
set(headers_Standard
  algorithm array bit cmath complex functional map memory numbers optional span string
  variant vector llvm/ADT/ArrayRef.h llvm/ADT/StringRef.h)
set(headers_LLVM ${headers_Standard}
  chrono deque mutex set thread
  llvm/ADT/SmallVectorExtras.h llvm/ADT/StringExtras.h llvm/IR/DiagnosticInfo.h
  llvm/IR/IRBuilder.h llvm/IR/InstIterator.h llvm/IR/IntrinsicInst.h llvm/IR/Module.h
  llvm/IR/PassManager.h llvm/Support/CommandLine.h llvm/Support/FileSystem.h
  llvm/Support/FormatVariadic.h llvm/Support/JSON.h llvm/Target/TargetMachine.h)
set(headers_MLIR ${headers_LLVM}
  mlir/Dialect/Arith/IR/Arith.h mlir/Dialect/Func/IR/FuncOps.h
  mlir/Dialect/GPU/IR/GPUDialect.h mlir/Dialect/LLVMIR/LLVMDialect.h
  mlir/Dialect/Math/IR/Math.h mlir/Dialect/SCF/IR/SCF.h
  mlir/Dialect/Vector/IR/VectorOps.h mlir/IR/PatternMatch.h mlir/IR/TypeUtilities.h
  mlir/Pass/PassManager.h)

# ccache must see neither a time in the compiled header, nor its source's full path.
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  list(APPEND CMAKE_CXX_COMPILE_OPTIONS_CREATE_PCH -Xclang -fno-pch-timestamp)
  set(CMAKE_CXX_COMPILE_OPTIONS_USE_PCH -include-pch <PCH_FILE>)
endif()

file(CONFIGURE OUTPUT Empty.cpp CONTENT "")
foreach(set Standard LLVM MLIR)
  add_library(Ulpine${set}Headers STATIC EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/Empty.cpp)
  list(TRANSFORM headers_${set} REPLACE "(.+)" "<\\1>")
  target_precompile_headers(Ulpine${set}Headers PRIVATE ${headers_${set}})
  target_link_libraries(Ulpine${set}Headers PRIVATE UlpineUsesMLIR)
  # ccache reads this in place of the compiled header, which names its folder.
  file(CONFIGURE OUTPUT CMakeFiles/Ulpine${set}Headers.dir/cmake_pch.hxx.pch.sum
       CONTENT "${headers_${set}} ${LLVM_PACKAGE_VERSION}")
endforeach()

# Usage: ulpine_use_headers(Standard|LLVM|MLIR TARGET...)
function(ulpine_use_headers set)
  foreach(target ${ARGN})
    target_precompile_headers(${target} REUSE_FROM Ulpine${set}Headers)
    # A program would get -fPIE, and the headers were compiled with -fPIC.
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
    target_compile_options(${target} PRIVATE -fPIC)
  endforeach()
endfunction()
