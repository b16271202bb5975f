//===- PairedProducts.h - Keeps ptxas from fusing pairs -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_BACKEND_PAIREDPRODUCTS_H
#define ULPINE_LIB_BACKEND_PAIREDPRODUCTS_H

namespace llvm {
class Module;
} // namespace llvm

namespace ulpine {

/// From sm_100 on, ptxas fuses `mul.rn.f32x2` into a sum, although `.rn`
/// forbids it. This takes apart each such product that may reach a sum and must
/// round.
void splitPairedProducts(llvm::Module &module);

} // namespace ulpine

#endif // ULPINE_LIB_BACKEND_PAIREDPRODUCTS_H
