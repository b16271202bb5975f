//===- HiddenMath.cpp - Math inside named linalg ops ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PassSupport.h"
#include "ulpine/Passes/Place.h"

#include "mlir/Dialect/Linalg/Transforms/Transforms.h"

using namespace mlir;

bool ulpine::isInRecognisedBody(Operation *op) {
  auto parent = dyn_cast_if_present<linalg::LinalgOp>(op->getParentOp());
  if (!parent)
    return false;
  // A named op prints no body, and would come back with the stock one.
  return !llvm::is_contained({"linalg.generic", "linalg.map", "linalg.reduce"},
                             parent->getName().getStringRef()) ||
         linalg::isaContractionOpInterface(parent);
}

LogicalResult ulpine::exposeHiddenMath(Operation *root) {
  IRRewriter rewriter(root->getContext());
  bool hasFailed = false;
  root->walk([&](Operation *op) {
    rewriter.setInsertionPoint(op);
    if (auto softmax = dyn_cast<linalg::SoftmaxOp>(op)) {
      FailureOr<SmallVector<Value>> parts =
          softmax.hasPureTensorSemantics()
              ? softmax.decomposeOperation(rewriter)
              : FailureOr<SmallVector<Value>>();
      if (succeeded(parts))
        return rewriter.replaceOp(
            op, *parts); // NOLINT(bugprone-unchecked-optional-access)
      hasFailed = true;
      emitError(op->getLoc()) << "cannot expand 'linalg.softmax' on buffers; "
                                 "expand before bufferising";
    } else if (auto named = dyn_cast<linalg::LinalgOp>(op);
               named &&
               !isa<linalg::GenericOp, linalg::MapOp, linalg::ReduceOp>(op) &&
               llvm::any_of(llvm::make_pointer_range(*named.getBlock()),
                            isMathOp)) {
      // A named op prints no body, and would come back with the stock one.
      hasFailed |= failed(linalg::generalizeNamedOp(rewriter, named));
    }
  });
  return failure(hasFailed);
}
