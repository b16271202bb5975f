//===- Place.cpp - What an op's surroundings allow its expansion ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Passes/Place.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/LLVMIR/ROCDLDialect.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

StringRef ulpine::findChip(Operation *gpuModule) {
  ArrayAttr targets = cast<gpu::GPUModuleOp>(gpuModule).getTargetsAttr();
  if (!targets || targets.size() != 1)
    return "";
  if (auto amd = dyn_cast<ROCDL::ROCDLTargetAttr>(targets[0]))
    return amd.getChip();
  if (auto nvidia = dyn_cast<NVVM::NVVMTargetAttr>(targets[0]))
    return nvidia.getChip();
  return "";
}

/// Whether the stock conversions can lower an `scf.if` in this op's regions.
static bool toleratesBranches(Operation *op) {
  return isa<FunctionOpInterface, gpu::LaunchOp>(op) ||
         llvm::is_contained({"scf.for", "scf.if", "scf.while", "scf.parallel",
                             "scf.forall", "scf.execute_region",
                             "scf.index_switch"},
                            op->getName().getStringRef());
}

static bool usesBrainFloats(Operation *function) {
  return function
      ->walk([](Operation *op) {
        return llvm::any_of(op->getOperandTypes(),
                            [](Type type) {
                              return getElementTypeOrSelf(type).isBF16();
                            })
                   ? WalkResult::interrupt()
                   : WalkResult::advance();
      })
      .wasInterrupted();
}

ulpine::Place ulpine::PlaceFinder::describe(Operation *op) {
  Place place;
  bool isInFunction = false;
  for (Operation *parent = op->getParentOp(); parent;
       parent = parent->getParentOp()) {
    place.needsStraightCode |= !isInFunction && !toleratesBranches(parent);
    if (isa<FunctionOpInterface>(parent)) {
      isInFunction = true;
      auto [known, isNew] = hasBrainFloats.try_emplace(parent);
      if (isNew)
        known->second = usesBrainFloats(parent);
      place.hasBrainFloats |= known->second;
    }
    place.isInLinalg |= parent->getName().getDialectNamespace() == "linalg";
    place.isOnGpu |= isa<gpu::GPUModuleOp, gpu::LaunchOp>(parent);
    if (isa<gpu::GPUModuleOp>(parent))
      place.chip = findChip(parent);
  }
  return place;
}
