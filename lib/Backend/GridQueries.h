//===- GridQueries.h - AMD block and grid sizes without ROCm --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_BACKEND_GRIDQUERIES_H
#define ULPINE_LIB_BACKEND_GRIDQUERIES_H

namespace llvm {
class Module;
} // namespace llvm

namespace ulpine {

/// MLIR lowers `gpu.block_dim` and `gpu.grid_dim` to calls into ROCm's OCKL
/// library. This gives those functions bodies.
void defineGridQueries(llvm::Module &module);

} // namespace ulpine

#endif // ULPINE_LIB_BACKEND_GRIDQUERIES_H
