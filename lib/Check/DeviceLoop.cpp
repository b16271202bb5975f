//===- DeviceLoop.cpp - A recipe that runs on a GPU -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "DeviceLoop.h"

#include "ulpine/Driver/Backend.h"
#include "ulpine/Driver/DeviceLoader.h"
#include "ulpine/Emit/LLVMEmitter.h"
#include "ulpine/Emit/Legalize.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"

using namespace ulpine;
using llvm::Error;
using llvm::Expected;
using llvm::Value;
namespace Intrinsic = llvm::Intrinsic;

static constexpr unsigned kBlock = 256;
static constexpr const char *kEntry = "ulpine_sweep";

/// Its parameters are the input arrays, then the outputs. A thread takes one
/// element, and the grid is as large as the arrays.
static void addKernel(llvm::Module &module, const Graph &graph,
                      const Target &target) {
  constexpr unsigned kGlobalMemory = 1;
  llvm::LLVMContext &context = module.getContext();
  llvm::IRBuilder<> builder(context);
  std::vector<llvm::Type *> arrays(graph.inputs.size() + graph.results.size(),
                                   builder.getPtrTy(kGlobalMemory));
  auto *kernel = llvm::Function::Create(
      llvm::FunctionType::get(builder.getVoidTy(), arrays, /*isVarArg=*/false),
      llvm::Function::ExternalLinkage, kEntry, module);
  bool isAmd = target.kind == Target::Kind::Amd;
  kernel->setCallingConv(isAmd ? llvm::CallingConv::AMDGPU_KERNEL
                               : llvm::CallingConv::PTX_Kernel);
  builder.SetInsertPoint(llvm::BasicBlock::Create(context, "", kernel));
  auto query = [&](Intrinsic::ID amd, Intrinsic::ID nvidia) {
    return builder.CreateIntrinsic(isAmd ? amd : nvidia, {});
  };
  Value *block = query(Intrinsic::amdgcn_workgroup_id_x,
                       Intrinsic::nvvm_read_ptx_sreg_ctaid_x);
  Value *thread = query(Intrinsic::amdgcn_workitem_id_x,
                        Intrinsic::nvvm_read_ptx_sreg_tid_x);
  Value *index = builder.CreateAdd(
      builder.CreateMul(block, builder.getInt32(kBlock)), thread);

  llvm::Argument *array = kernel->arg_begin();
  llvm::SmallVector<Value *> operands;
  for (Type input : graph.inputs) {
    llvm::Type *type = toLLVMType(input, context);
    operands.push_back(
        builder.CreateLoad(type, builder.CreateGEP(type, array++, index)));
  }
  for (Value *result :
       emitLLVM(builder, legalize(graph, {target}), target, operands))
    builder.CreateStore(result,
                        builder.CreateGEP(result->getType(), array++, index));
  builder.CreateRetVoid();
}

Error DeviceLoop::load() {
  Expected<Target> target = Target::parse(device.getArchitecture());
  if (!target)
    return target.takeError();
  Expected<Backend> backend = Backend::create(*target);
  if (!backend)
    return backend.takeError();
  llvm::LLVMContext context;
  llvm::Module module("sweep", context);
  addKernel(module, graph, *target);
  if (Error error = backend->optimize(module))
    return error;
  std::string ir;
  llvm::raw_string_ostream(ir) << module;
  return loadOnDevice(ir, kEntry, *target, device).moveInto(function);
}

Expected<std::vector<Column>>
DeviceLoop::tryToRun(llvm::ArrayRef<Operands> inputs) const {
  std::vector<Type> types = graph.inputs;
  for (unsigned i = 0; i < graph.results.size(); ++i)
    types.push_back(graph.resultType(i));
  auto sizeOf = [&](size_t i) {
    return inputs.size() * bitWidth(types[i]) / 8;
  };
  std::vector<DeviceMemory> memories(types.size());
  std::vector<void *> addresses;
  for (auto [i, memory] : llvm::enumerate(memories)) {
    if (Error error = device.allocate(sizeOf(i)).moveInto(memory))
      return error;
    addresses.push_back(memory.get());
  }

  for (size_t i = 0; i < graph.inputs.size(); ++i) {
    Column column(types[i], inputs.size());
    column.fill(inputs.size(), [&](size_t lane) { return inputs[lane][i]; });
    if (Error error =
            device.copyToDevice(addresses[i], column.data(), sizeOf(i)))
      return error;
  }
  if (Error error = device.launch(
          function, inputs.size() / kBlock, kBlock,
          llvm::to_vector_of<void *>(llvm::make_pointer_range(addresses))))
    return error;
  std::vector<Column> results;
  for (size_t i = graph.inputs.size(); i < types.size(); ++i)
    if (Error error = device.copyToHost(
            results.emplace_back(types[i], inputs.size()).data(), addresses[i],
            sizeOf(i)))
      return error;
  return results;
}

std::vector<Column> DeviceLoop::run(llvm::ArrayRef<Operands> inputs) {
  Expected<std::vector<Column>> results = tryToRun(inputs);
  if (results)
    return std::move(*results);
  std::string reason = toString(results.takeError());
  std::scoped_lock lock(mutex);
  if (failure.empty())
    failure = reason;
  return {};
}

Error DeviceLoop::getFailure() const {
  std::scoped_lock lock(mutex);
  return failure.empty() ? Error::success() : llvm::createStringError(failure);
}
