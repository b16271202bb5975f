//===- GpuCost.cpp - The static cost of a recipe on a GPU -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Bench/GpuCost.h"

#include "ulpine/Driver/Backend.h"
#include "ulpine/Emit/LLVMEmitter.h"
#include "ulpine/Emit/Legalize.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Module.h"

using namespace ulpine;
using llvm::Value;

/// A kernel with one element for each thread. Without `computes` it stores the
/// first operand in place of each result.
static void addKernel(llvm::Module &module, const Graph &graph,
                      const Target &target, bool computes) {
  llvm::IRBuilder<> builder(module.getContext());
  llvm::SmallVector<llvm::Type *> arrays(graph.inputs.size() +
                                             graph.results.size(),
                                         builder.getPtrTy(/*AddrSpace=*/1));
  auto *kernel = llvm::Function::Create(
      llvm::FunctionType::get(builder.getVoidTy(), arrays, /*isVarArg=*/false),
      llvm::Function::ExternalLinkage, "kernel", module);
  kernel->setCallingConv(llvm::CallingConv::AMDGPU_KERNEL);
  builder.SetInsertPoint(
      llvm::BasicBlock::Create(module.getContext(), "", kernel));

  Value *thread =
      builder.CreateIntrinsic(llvm::Intrinsic::amdgcn_workitem_id_x, {});
  llvm::Argument *array = kernel->arg_begin();
  llvm::SmallVector<Value *> operands;
  for (Type input : graph.inputs) {
    llvm::Type *type = toLLVMType(input, module.getContext());
    operands.push_back(
        builder.CreateLoad(type, builder.CreateGEP(type, array++, thread),
                           /*isVolatile=*/true));
  }
  llvm::SmallVector<Value *, 3> results(graph.results.size(), operands[0]);
  if (computes)
    results = emitLLVM(builder, legalize(graph, {target}), target, operands);
  for (Value *result : results)
    builder.CreateStore(result,
                        builder.CreateGEP(result->getType(), array++, thread));
  builder.CreateRetVoid();
}

static llvm::Expected<int>
countKernelSlots(const Graph &graph, const Backend &backend, bool computes) {
  llvm::LLVMContext context;
  llvm::Module module("cost", context);
  addKernel(module, graph, backend.getTarget(), computes);
  if (llvm::Error error = backend.optimize(module))
    return error;
  llvm::Expected<std::string> assembly = backend.emitAssembly(module);
  if (!assembly)
    return assembly.takeError();

  int slots = 0;
  for (llvm::StringRef line : llvm::split(*assembly, '\n'))
    if (line.consume_front("\tv_"))
      slots +=
          llvm::is_contained({"exp", "log", "sin", "cos", "rcp", "rsq", "sqrt"},
                             line.split('_').first)
              ? 4
              : 1;
  return slots;
}

llvm::Expected<int> ulpine::countIssueSlots(const Graph &graph) {
  llvm::Expected<Backend> backend =
      Backend::create(llvm::cantFail(Target::parse("gfx942")));
  if (!backend)
    return backend.takeError();
  llvm::Expected<int> whole =
      countKernelSlots(graph, *backend, /*computes=*/true);
  if (!whole)
    return whole;
  llvm::Expected<int> copy =
      countKernelSlots(graph, *backend, /*computes=*/false);
  if (!copy)
    return copy;
  return *whole - *copy;
}
