//===- CodeSize.cpp - Shares bodies, and loops over lanes -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Emit/CodeSize.h"
#include "Steps.h"
#include "ulpine/Passes/MathOps.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

static Operation *cloneOn(ImplicitLocOpBuilder &builder, Operation *op,
                          ValueRange operands, TypeRange results) {
  return builder.create(op->getLoc(), op->getName().getIdentifier(), operands,
                        results, op->getAttrs());
}

/// The lanes pass through the stack. Returns the op that takes a few at a time.
static Operation *loopOverLanes(Operation *op, FunctionOpInterface function) {
  auto whole = dyn_cast<VectorType>(op->getOperand(0).getType());
  auto isAddressable = [](Type type) {
    Type element = getElementTypeOrSelf(type);
    return element.isIntOrFloat() && element.getIntOrFloatBitWidth() % 8 == 0;
  };
  if (!whole || whole.isScalable() ||
      !llvm::all_of(
          llvm::concat<Type>(op->getOperandTypes(), op->getResultTypes()),
          isAddressable))
    return op;
  int64_t lanes = whole.getNumElements();
  auto step = int64_t(ulpine::lanesAtATime(lanes));
  if (step == lanes)
    return op;

  ImplicitLocOpBuilder builder(op->getLoc(), op);
  auto atEntry =
      ImplicitLocOpBuilder::atBlockBegin(op->getLoc(), &function.front());
  auto inLanes = [](int64_t count, Type like) {
    return VectorType::get(count, getElementTypeOrSelf(like));
  };
  auto allocate = [&](Type like) -> Value {
    return memref::AllocaOp::create(
        atEntry, MemRefType::get(lanes, getElementTypeOrSelf(like)));
  };
  auto index = [&](int64_t value) -> Value {
    return arith::ConstantIndexOp::create(builder, value);
  };
  auto inputs = llvm::map_to_vector(op->getOperandTypes(), allocate),
       outputs = llvm::map_to_vector(op->getResultTypes(), allocate);
  Value zero = index(0), end = index(lanes);
  for (auto [operand, slot] : llvm::zip_equal(op->getOperands(), inputs))
    vector::StoreOp::create(builder,
                            builder.createOrFold<vector::ShapeCastOp>(
                                inLanes(lanes, operand.getType()), operand),
                            slot, zero);
  auto loop = scf::ForOp::create(builder, zero, end, index(step));
  for (auto [result, slot] : llvm::zip_equal(op->getResults(), outputs)) {
    Value flat = vector::LoadOp::create(
        builder, inLanes(lanes, result.getType()), slot, zero);
    result.replaceAllUsesWith(
        builder.createOrFold<vector::ShapeCastOp>(result.getType(), flat));
  }

  builder.setInsertionPointToStart(loop.getBody());
  Operation *part =
      cloneOn(builder, op,
              llvm::map_to_vector(inputs,
                                  [&](Value slot) -> Value {
                                    return vector::LoadOp::create(
                                        builder, inLanes(step, slot.getType()),
                                        slot, loop.getInductionVar());
                                  }),
              llvm::map_to_vector(outputs, [&](Value slot) -> Type {
                return inLanes(step, slot.getType());
              }));
  for (auto [result, slot] : llvm::zip_equal(part->getResults(), outputs))
    vector::StoreOp::create(builder, result, slot, loop.getInductionVar());
  op->erase();
  return part;
}

static void shareBodies(ArrayRef<Operation *> ops, FunctionOpInterface caller) {
  SymbolTable table(caller->getParentOp());
  llvm::DenseMap<std::tuple<OperationName, Attribute, Type>, func::FuncOp>
      bodies;
  for (Operation *op : ops) {
    ImplicitLocOpBuilder builder(op->getLoc(), op->getContext());
    FunctionType type =
        builder.getFunctionType(op->getOperandTypes(), op->getResultTypes());
    func::FuncOp &body = bodies[{op->getName(), op->getAttrDictionary(), type}];
    if (!body) {
      body = func::FuncOp::create(builder, "ulpine_shared", type);
      body.setPrivate();
      body->setAttr("passthrough", builder.getStrArrayAttr({"noinline"}));
      body->setAttr("llvm.linkage", parseAttribute("#llvm.linkage<internal>",
                                                   op->getContext()));
      table.insert(body, caller->getIterator());
      builder.setInsertionPointToStart(body.addEntryBlock());
      func::ReturnOp::create(builder, cloneOn(builder, op, body.getArguments(),
                                              op->getResultTypes())
                                          ->getResults());
    }
    builder.setInsertionPoint(op);
    op->replaceAllUsesWith(
        func::CallOp::create(builder, body, op->getOperands()));
    op->erase();
  }
}

static bool isLong(const ulpine::Function &function, Operation *op) {
  std::optional<ulpine::SimplerCall> simpler = findSimplerCall(function, op);
  return (simpler ? simpler->function : function).isLong();
}

void ulpine::boundCodeSize(ModuleOp module) {
  llvm::MapVector<Operation *, std::vector<Operation *>> byFunction;
  module.walk([&](Operation *op) {
    const Function *function = findFunctionOfOp(op->getName().getStringRef());
    if (auto caller = op->getParentOfType<FunctionOpInterface>();
        caller && function && isLong(*function, op))
      byFunction[caller].push_back(op);
  });
  module.getContext()
      ->loadDialect<func::FuncDialect, memref::MemRefDialect, scf::SCFDialect,
                    vector::VectorDialect>();
  for (auto &[caller, ops] : byFunction) {
    for (Operation *&op : ops)
      op = loopOverLanes(op, cast<FunctionOpInterface>(caller));
    // A shared body would not know that its caller flushes subnormals.
    if (ops.size() > kMostInlineOps && !caller->hasAttr("denormal_fp_math") &&
        !caller->hasAttr("denormal_fp_math_f32"))
      shareBodies(ops, cast<FunctionOpInterface>(caller));
  }
}
