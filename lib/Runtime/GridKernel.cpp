//===- GridKernel.cpp - Wraps scalar code in a GPU kernel -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Runtime/GridKernel.h"

#include "ulpine/Runtime/DeviceLoader.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"

using namespace ulpine;
using llvm::Error;
using llvm::Expected;
using llvm::Value;

static Value *emitIndex(llvm::IRBuilderBase &builder, bool isAmd,
                        bool isOneBlock) {
  namespace intrinsics = llvm::Intrinsic;
  auto query = [&](intrinsics::ID amd, intrinsics::ID nvidia) {
    return builder.CreateIntrinsic(isAmd ? amd : nvidia, {});
  };
  Value *thread = query(intrinsics::amdgcn_workitem_id_x,
                        intrinsics::nvvm_read_ptx_sreg_tid_x);
  if (isOneBlock)
    return thread;
  Value *block = query(intrinsics::amdgcn_workgroup_id_x,
                       intrinsics::nvvm_read_ptx_sreg_ctaid_x);
  return builder.CreateAdd(
      builder.CreateMul(block, builder.getInt32(kGridBlock)), thread);
}

void ulpine::addGridKernel(llvm::Module &module, const Target &target,
                           const LoopSignature &signature, LoopBody body,
                           unsigned lanes, bool isOneBlock) {
  constexpr unsigned kGlobalMemory = 1;
  llvm::LLVMContext &context = module.getContext();
  llvm::IRBuilder<> builder(context);
  std::vector<llvm::Type *> arrays(signature.inputs.size() +
                                       signature.outputs.size(),
                                   builder.getPtrTy(kGlobalMemory));
  auto *kernel = llvm::Function::Create(
      llvm::FunctionType::get(builder.getVoidTy(), arrays, /*isVarArg=*/false),
      llvm::Function::ExternalLinkage, kGridKernelName, module);
  bool isAmd = target.kind == Target::Kind::Amd;
  kernel->setCallingConv(isAmd ? llvm::CallingConv::AMDGPU_KERNEL
                               : llvm::CallingConv::PTX_Kernel);
  builder.SetInsertPoint(llvm::BasicBlock::Create(context, "", kernel));

  Value *index = emitIndex(builder, isAmd, isOneBlock);
  llvm::Argument *array = kernel->arg_begin();
  llvm::SmallVector<Value *> operands;
  for (LaneType input : signature.inputs) {
    llvm::Type *type = toLLVMType(input, context);
    if (lanes > 1)
      type = llvm::FixedVectorType::get(type, lanes);
    operands.push_back(builder.CreateLoad(
        type, builder.CreateGEP(type, array++, index), isOneBlock));
  }
  for (Value *result : body(builder, operands))
    builder.CreateStore(result,
                        builder.CreateGEP(result->getType(), array++, index));
  builder.CreateRetVoid();
}

llvm::SmallVector<Value *, 3>
ulpine::emitCountedLoop(llvm::IRBuilderBase &builder, unsigned turns,
                        llvm::ArrayRef<Value *> initial, LoopBody step) {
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
  llvm::PHINode *turn = carry(builder.getInt32(0));
  auto carried = llvm::map_to_vector(initial, carry);
  llvm::SmallVector<Value *, 3> results =
      step(builder, llvm::to_vector_of<Value *>(carried));
  Value *next = builder.CreateAdd(turn, builder.getInt32(1));
  turn->addIncoming(next, builder.GetInsertBlock());
  for (auto [phi, result] : llvm::zip_equal(carried, results))
    phi->addIncoming(result, builder.GetInsertBlock());
  llvm::BasicBlock *after = addBlock();
  builder.CreateCondBr(builder.CreateICmpULT(next, builder.getInt32(turns)),
                       loop, after);
  builder.SetInsertPoint(after);
  return results;
}

Expected<GridKernel> GridKernel::load(const Device &device, Filler fill) {
  Expected<Target> target = findTargetOf(device);
  Expected<Backend> backend =
      target ? Backend::create(*target) : target.takeError();
  if (!backend)
    return backend.takeError();
  llvm::LLVMContext context;
  llvm::Module module("grid", context);
  backend->claim(module);
  if (Error error = fill(module, *backend))
    return error;
  if (Error error = backend->optimize(module))
    return error;
  std::string ir;
  llvm::raw_string_ostream(ir) << module;
  GridKernel kernel;
  kernel.device = device;
  if (Error error = loadOnDevice(ir, kGridKernelName.str(), *target, device)
                        .moveInto(kernel.function))
    return error;
  return kernel;
}

Error GridKernel::launch(size_t threads,
                         llvm::ArrayRef<DeviceMemory> arrays) const {
  assert(threads % kGridBlock == 0 && "the kernel has no tail");
  auto addresses = llvm::map_to_vector(arrays, std::mem_fn(&DeviceMemory::get));
  return device.launch(
      function, threads / kGridBlock, kGridBlock,
      llvm::to_vector_of<void *>(llvm::make_pointer_range(addresses)));
}
