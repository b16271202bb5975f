//===- KernelModule.cpp - A kernel's function and module ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "KernelModule.h"

#include "StepEmitter.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace ulpine::kernels;

static FunctionType findSignature(mlir::Builder &builder,
                                  const Definition &kernel, bool takesStart) {
  constexpr unsigned kGlobalMemory = 1;
  Type pointer = LLVM::LLVMPointerType::get(
      builder.getContext(), kernel.target.isGpu() ? kGlobalMemory : 0);
  SmallVector<Type> types;
  for (const Parameter &parameter : kernel.parameters) {
    types.push_back(parameter.role == Role::Scalar
                        ? storageType(builder, parameter.type)
                        : pointer);
    if (parameter.role == Role::Row ||
        (kernel.hasRowStrides && parameter.role != Role::Scalar))
      types.push_back(builder.getI64Type());
  }
  types.append(takesStart || kernel.hasRowStrides ? 2 : 1,
               builder.getI64Type());
  return builder.getFunctionType(types, {});
}

OwningOpRef<ModuleOp> ulpine::kernels::buildModule(MLIRContext &context,
                                                   const Definition &kernel,
                                                   ModuleForm form) {
  bool takesStart = form == ModuleForm::WithStart;
  context
      .loadDialect<arith::ArithDialect, func::FuncDialect, gpu::GPUDialect,
                   LLVM::LLVMDialect, scf::SCFDialect, vector::VectorDialect>();
  context.getOrLoadDialect("math");
  context.getOrLoadDialect("ulpine");
  ImplicitLocOpBuilder builder(UnknownLoc::get(&context), &context);
  OwningOpRef<ModuleOp> module = ModuleOp::create(builder);
  builder.setInsertionPointToStart(module->getBody());
  FunctionType type = findSignature(builder, kernel, takesStart);

  if (kernel.target.isCpu()) {
    Block *body =
        func::FuncOp::create(builder, kernel.symbol, type).addEntryBlock();
    builder.setInsertionPointToStart(body);
    emitLoop(builder, kernel, body->getArguments(), form);
    func::ReturnOp::create(builder);
    return module;
  }
  builder.setInsertionPointToStart(
      gpu::GPUModuleOp::create(builder, "kernels").getBody());
  auto function = gpu::GPUFuncOp::create(builder, kernel.symbol, type);
  function->setAttr(gpu::GPUDialect::getKernelFuncAttrName(),
                    builder.getUnitAttr());
  function.setKnownBlockSize({{int32_t(kernel.options.block), 1, 1}});
  builder.setInsertionPointToStart(&function.front());
  emitLoop(builder, kernel, function.getArguments(), form);
  gpu::ReturnOp::create(builder);
  return module;
}
