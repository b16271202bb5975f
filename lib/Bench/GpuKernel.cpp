//===- GpuKernel.cpp - The kernels that the GPU benchmark compiles --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "GpuKernel.h"
#include "ulpine/Driver/VendorBitcode.h"
#include "ulpine/Emit/LLVMEmitter.h"
#include "ulpine/Emit/Legalize.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"

using namespace ulpine;
using llvm::Value;
using Values = llvm::SmallVector<Value *, 3>;

static Values compute(llvm::IRBuilderBase &builder,
                      const GpuContender &contender, const Target &target,
                      const Values &operands) {
  if (contender.symbol.empty())
    return emitLLVM(builder, legalize(contender.graph, {target}), target,
                    operands);
  auto types = llvm::map_to_vector(operands, std::mem_fn(&Value::getType));
  return {builder.CreateCall(
      builder.GetInsertBlock()->getModule()->getOrInsertFunction(
          contender.symbol,
          llvm::FunctionType::get(types[0], types, /*isVarArg=*/false)),
      operands)};
}

static Values computeRepeatedly(llvm::IRBuilderBase &builder,
                                const GpuContender &contender,
                                const Target &target, Values operands) {
  llvm::BasicBlock *before = builder.GetInsertBlock();
  auto addBlock = [&] {
    return llvm::BasicBlock::Create(builder.getContext(), "",
                                    before->getParent());
  };
  llvm::BasicBlock *loop = addBlock();
  builder.CreateBr(loop);
  builder.SetInsertPoint(loop);
  auto carry = [&](Value *first) {
    llvm::PHINode *phi = builder.CreatePHI(first->getType(), 2);
    phi->addIncoming(first, before);
    return phi;
  };
  llvm::PHINode *round = carry(builder.getInt32(0)), *x = carry(operands[0]),
                *sum = carry(operands[0]);
  operands[0] = x;
  Value *total = sum;
  for (Value *result : compute(builder, contender, target, operands))
    total = builder.CreateFAdd(total, result);

  Value *next = builder.CreateAdd(round, builder.getInt32(1));
  llvm::BasicBlock *end = builder.GetInsertBlock(), *after = addBlock();
  round->addIncoming(next, end);
  sum->addIncoming(total, end);
  x->addIncoming(
      builder.CreateFMul(x, llvm::ConstantFP::get(x->getType(), 1 - 0x1p-20)),
      end);
  builder.CreateCondBr(
      builder.CreateICmpULT(next, builder.getInt32(kBenchRepeats)), loop,
      after);
  builder.SetInsertPoint(after);
  return Values(contender.graph.results.size(), total);
}

static Value *emitIndex(llvm::IRBuilderBase &builder, bool isAmd,
                        bool heedsBlock) {
  namespace intrinsics = llvm::Intrinsic;
  auto query = [&](intrinsics::ID amd, intrinsics::ID nvidia) {
    return builder.CreateIntrinsic(isAmd ? amd : nvidia, {});
  };
  Value *thread = query(intrinsics::amdgcn_workitem_id_x,
                        intrinsics::nvvm_read_ptx_sreg_tid_x);
  if (!heedsBlock)
    return thread;
  Value *block = query(intrinsics::amdgcn_workgroup_id_x,
                       intrinsics::nvvm_read_ptx_sreg_ctaid_x);
  return builder.CreateAdd(
      builder.CreateMul(block, builder.getInt32(kBenchBlockSize)), thread);
}

llvm::Error ulpine::buildBenchKernel(llvm::Module &module,
                                     const GpuContender &contender,
                                     const Backend &backend, KernelWork work) {
  const Graph &graph = contender.graph;
  const Target &target = backend.getTarget();
  bool isAmd = target.kind == Target::Kind::Amd;
  module.setTargetTriple(llvm::Triple(target.triple()));
  module.setDataLayout(backend.getDataLayout());
  llvm::IRBuilder<> builder(module.getContext());
  llvm::SmallVector<llvm::Type *> arrays(graph.inputs.size() +
                                             graph.results.size(),
                                         builder.getPtrTy(/*AddrSpace=*/1));
  auto *kernel = llvm::Function::Create(
      llvm::FunctionType::get(builder.getVoidTy(), arrays, /*isVarArg=*/false),
      llvm::Function::ExternalLinkage, kBenchKernelName, module);
  kernel->setCallingConv(isAmd ? llvm::CallingConv::AMDGPU_KERNEL
                               : llvm::CallingConv::PTX_Kernel);
  builder.SetInsertPoint(
      llvm::BasicBlock::Create(module.getContext(), "", kernel));
  Value *index = emitIndex(builder, isAmd, work == KernelWork::Repeatedly);

  llvm::Argument *array = kernel->arg_begin();
  Values operands;
  for (Type input : graph.inputs) {
    llvm::Type *type = toLLVMType(input, module.getContext());
    operands.push_back(builder.CreateLoad(
        type, builder.CreateGEP(type, array++, index), /*isVolatile=*/true));
  }
  Values results(graph.results.size(), operands[0]);
  if (work == KernelWork::Once)
    results = compute(builder, contender, target, operands);
  else if (work == KernelWork::Repeatedly)
    results = computeRepeatedly(builder, contender, target, operands);
  for (Value *result : results)
    builder.CreateStore(result,
                        builder.CreateGEP(result->getType(), array++, index));
  builder.CreateRetVoid();

  if (work != KernelWork::Copy && !contender.symbol.empty())
    if (llvm::Error error = linkVendorBitcode(
            module, isAmd ? Library::Ocml : Library::Libdevice,
            contender.bitcode, target))
      return error;
  return backend.optimize(module);
}
