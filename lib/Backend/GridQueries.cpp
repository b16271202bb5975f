//===- GridQueries.cpp - AMD block and grid sizes without ROCm ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "GridQueries.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Module.h"

using namespace llvm;

/// Makes `name(axis)` read one of three hidden kernel arguments.
static void defineQuery(Module &module, StringRef name, unsigned offset,
                        unsigned width) {
  Function *query = module.getFunction(name);
  if (!query || !query->isDeclaration() || query->arg_size() != 1 ||
      !query->getArg(0)->getType()->isIntegerTy() ||
      !query->getReturnType()->isIntegerTy())
    return;
  query->setLinkage(Function::InternalLinkage);
  query->addFnAttr(Attribute::AlwaysInline);
  IRBuilder<> builder(BasicBlock::Create(module.getContext(), "", query));
  Value *hidden =
      builder.CreateIntrinsic(Intrinsic::amdgcn_implicitarg_ptr, {});
  Value *first =
      builder.CreateConstInBoundsGEP1_32(builder.getInt8Ty(), hidden, offset);
  llvm::Type *field = builder.getIntNTy(width);
  Value *size = builder.CreateLoad(
      field, builder.CreateInBoundsGEP(field, first, query->getArg(0)));
  builder.CreateRet(builder.CreateZExtOrTrunc(size, query->getReturnType()));
}

void ulpine::defineGridQueries(Module &module) {
  // From code object version 5 on, the hidden arguments start with the block
  // counts and then the block sizes. MLIR's launches have whole blocks only.
  defineQuery(module, "__ockl_get_num_groups", /*offset=*/0, /*width=*/32);
  defineQuery(module, "__ockl_get_local_size", /*offset=*/12, /*width=*/16);
}
