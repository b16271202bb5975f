//===- VendorCalls.cpp - Declares and calls a library's routines ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "VendorCalls.h"

#include "ComplexOps.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using ulpine::Routine;
using ulpine::toMLIRType;
using ulpine::VendorCalls;

static FunctionType signatureOf(const Routine &routine, MLIRContext *context) {
  auto convert = [&](ArrayRef<ulpine::LaneType> types) {
    return llvm::map_to_vector(types, [&](ulpine::LaneType type) {
      return toMLIRType(type, context);
    });
  };
  SmallVector<Type> inputs = convert(routine.operands);
  inputs.append(
      routine.results.size() - routine.numReturned,
      LLVM::LLVMPointerType::get(context, routine.pointerAddressSpace()));
  return FunctionType::get(
      context, inputs,
      convert(ArrayRef(routine.results).take_front(routine.numReturned)));
}

static FunctionType signatureInOcml(Operation *complexOp) {
  return FunctionType::get(
      complexOp->getContext(),
      llvm::map_to_vector(complexOp->getOperandTypes(), ulpine::toOcmlType),
      ulpine::toOcmlType(complexOp->getResult(0).getType()));
}

llvm::Error VendorCalls::checkName(Operation *user, const Routine &routine) {
  return checkName(user, routine.symbol,
                   signatureOf(routine, user->getContext()));
}

llvm::Error VendorCalls::checkComplexName(Operation *user, StringRef symbol) {
  return checkName(user, symbol, signatureInOcml(user));
}

llvm::Error VendorCalls::checkName(Operation *user, StringRef symbol,
                                   FunctionType wanted) {
  Operation *table = SymbolTable::getNearestSymbolTable(user);
  Operation *existing = tables.getSymbolTable(table).lookup(symbol);
  if (!existing)
    return llvm::Error::success();
  auto function = dyn_cast<FunctionOpInterface>(existing);
  if (isa<func::FuncOp, LLVM::LLVMFuncOp>(existing) && function.isExternal() &&
      function.getArgumentTypes() == wanted.getInputs() &&
      function.getResultTypes() == wanted.getResults())
    return llvm::Error::success();
  return llvm::createStringError(
      "the module has its own '" + symbol +
      "', with a body or another type; rename that symbol");
}

/// Outside sequential loops, whose every turn would grow the stack, but inside
/// parallel ones, whose threads must not share it.
static Value allocateSlot(ImplicitLocOpBuilder &builder, Operation *user,
                          Type element, Type pointer) {
  Region *region = user->getParentRegion();
  while (llvm::is_contained({"scf.for", "scf.if", "scf.while",
                             "scf.execute_region", "scf.index_switch",
                             "affine.for", "affine.if", "linalg.generic",
                             "linalg.map"},
                            region->getParentOp()->getName().getStringRef()))
    region = region->getParentRegion();
  OpBuilder::InsertionGuard restore(builder);
  builder.setInsertionPointToStart(&region->front());
  Value one = LLVM::ConstantOp::create(builder, builder.getI32IntegerAttr(1));
  return LLVM::AllocaOp::create(builder, pointer, element, one);
}

Operation *VendorCalls::createCall(ImplicitLocOpBuilder &builder,
                                   Operation *user, StringRef symbol,
                                   FunctionType signature,
                                   ValueRange arguments) {
  Operation *tableOp = SymbolTable::getNearestSymbolTable(user);
  SymbolTable &table = tables.getSymbolTable(tableOp);
  Operation *callee = table.lookup(symbol);
  if (!callee) {
    mlir::Type result = signature.getNumResults() != 0
                            ? signature.getResult(0)
                            : LLVM::LLVMVoidType::get(builder.getContext());
    auto atStart = OpBuilder::atBlockBegin(&tableOp->getRegion(0).front());
    callee = LLVM::LLVMFuncOp::create(
        atStart, tableOp->getLoc(), symbol,
        LLVM::LLVMFunctionType::get(result, signature.getInputs()));
    table.insert(callee);
  }
  if (auto function = dyn_cast<func::FuncOp>(callee))
    return func::CallOp::create(builder, function, arguments);
  return LLVM::CallOp::create(builder, cast<LLVM::LLVMFuncOp>(callee),
                              arguments);
}

Value VendorCalls::callComplex(ImplicitLocOpBuilder &builder, Operation *user,
                               StringRef symbol) {
  auto arguments = llvm::map_to_vector(user->getOperands(), [&](Value operand) {
    return toOcml(builder, operand);
  });
  return fromOcml(builder, createCall(builder, user, symbol,
                                      signatureInOcml(user), arguments)
                               ->getResult(0));
}

SmallVector<Value, 3> VendorCalls::call(ImplicitLocOpBuilder &builder,
                                        Operation *user, const Routine &routine,
                                        ValueRange operands) {
  MLIRContext *context = builder.getContext();
  FunctionType signature = signatureOf(routine, context);
  SmallVector<Value> arguments(operands);
  ArrayRef<ulpine::LaneType> stored =
      ArrayRef(routine.results).drop_front(routine.numReturned);
  for (ulpine::LaneType type : stored)
    arguments.push_back(allocateSlot(builder, user, toMLIRType(type, context),
                                     signature.getInputs().back()));
  Operation *call =
      createCall(builder, user, routine.symbol, signature, arguments);

  auto results = llvm::to_vector_of<Value, 3>(call->getResults());
  for (auto [type, slot] :
       llvm::zip_equal(stored, ArrayRef(arguments).take_back(stored.size())))
    results.push_back(
        LLVM::LoadOp::create(builder, toMLIRType(type, context), slot));
  return results;
}
