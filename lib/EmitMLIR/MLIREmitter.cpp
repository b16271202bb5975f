//===- MLIREmitter.cpp - A graph as upstream MLIR ops ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/EmitMLIR/MLIREmitter.h"

#include "TargetInstructions.h"
#include "ulpine/Emit/GraphWalk.h"
#include "ulpine/Emit/Legalize.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace ulpine;
using llvm::ArrayRef;
using mlir::Value;
namespace arith = mlir::arith;
namespace math = mlir::math;
namespace LLVM = mlir::LLVM;

namespace {
class MLIREmitter {
public:
  using Values = llvm::SmallVector<Value, 3>;

  MLIREmitter(mlir::ImplicitLocOpBuilder &builder, const Target &target,
              IntrinsicStyle style, mlir::Type shape, ArrayRef<Value> tables)
      : builder(builder), target(target), style(style), shape(shape),
        tables(tables) {}

  Value emit(const Node &node, ArrayRef<Value> operands);
  Values emitBranch(Value condition, ArrayRef<Value> usual,
                    llvm::function_ref<Values()> emitRare);

private:
  /// `magnitude` with the sign of `sign`, or with none. Unlike a call of the
  /// intrinsic these ops are pure, and LLVM turns them back into it. With
  /// a sign they are for GPUs only: LLVM 22 can merge them with a select into
  /// an AVX-512 vpternlog whose truth table is wrong.
  Value replaceSign(Value magnitude, Value sign);
  Value emitWhole(const Node &node, ArrayRef<Value> operands);

  mlir::ImplicitLocOpBuilder &builder;
  const Target &target;
  IntrinsicStyle style;
  mlir::Type shape;
  ArrayRef<Value> tables;
};
} // namespace

Value MLIREmitter::replaceSign(Value magnitude, Value sign) {
  unsigned width =
      mlir::getElementTypeOrSelf(magnitude).getIntOrFloatBitWidth();
  mlir::Type integer = withElementType(shape, builder.getIntegerType(width));
  auto masked = [&](Value value, const llvm::APInt &mask) -> Value {
    Value bits = arith::BitcastOp::create(builder, integer, value);
    return arith::AndIOp::create(builder, bits,
                                 createSplat(builder, integer, mask));
  };
  llvm::APInt signBit = llvm::APInt::getSignMask(width);
  Value bits = masked(magnitude, ~signBit);
  if (sign)
    bits = arith::OrIOp::create(builder, bits, masked(sign, signBit));
  return arith::BitcastOp::create(builder, magnitude.getType(), bits);
}

Value MLIREmitter::emit(const Node &node, ArrayRef<Value> operands) {
  auto vector = dyn_cast<mlir::VectorType>(shape);
  if (!vector || vector.isScalable() || vector.getRank() != 1 ||
      !needsScalars(node, target, vector.getNumElements()))
    return emitWhole(node, operands);
  MLIREmitter scalars(builder, target, style, vector.getElementType(), tables);
  Value result = createSplat(
      builder, vector.clone(toMLIRType(node.type, builder.getContext())),
      llvm::APInt::getZero(bitWidth(node.type)));
  for (int64_t lane = 0; lane < vector.getNumElements(); ++lane) {
    Value operand = mlir::vector::ExtractOp::create(builder, operands[0], lane);
    result = mlir::vector::InsertOp::create(
        builder, scalars.emit(node, operand), result, lane);
  }
  return result;
}

Value MLIREmitter::emitWhole(const Node &node, ArrayRef<Value> operands) {
  using FloatIs = arith::CmpFPredicate;
  using IntIs = arith::CmpIPredicate;
  mlir::Type type =
      withElementType(shape, toMLIRType(node.type, builder.getContext()));
  bool isMath = style == IntrinsicStyle::Math;
  // By name, because each typed builder would add to the compile time.
  auto op = [&](llvm::StringRef name) {
    return builder
        .create(builder.getLoc(), builder.getStringAttr(name), operands, type)
        ->getResult(0);
  };

  auto intrinsic = [&](llvm::StringRef name) {
    return LLVM::CallIntrinsicOp::create(builder, type,
                                         builder.getStringAttr(name), operands)
        .getResult(0);
  };
  // The GPU conversions reject most llvm.intr ops, but not a call by name.
  auto styled = [&](llvm::StringRef mathName, llvm::StringRef llvmName) {
    return isMath ? op(mathName) : intrinsic(llvmName);
  };
  auto floats = [&](FloatIs predicate) {
    return arith::CmpFOp::create(builder, predicate, operands[0], operands[1]);
  };
  auto ints = [&](IntIs predicate) {
    return arith::CmpIOp::create(builder, predicate, operands[0], operands[1]);
  };

  // clang-format off
  switch (node.op) {
  case Op::Add: return op("arith.addf");
  case Op::Sub: return op("arith.subf");
  case Op::Mul: return op("arith.mulf");
  case Op::Div: return op("arith.divf");
  case Op::Neg: return op("arith.negf");
  case Op::Fma: return op(isMath ? "math.fma" : "llvm.intr.fma");
  case Op::Sqrt: return styled("math.sqrt", "llvm.sqrt");
  case Op::Abs: return isMath ? op("math.absf") : replaceSign(operands[0], nullptr);
  case Op::CopySign: return isMath || !target.isGpu() ? styled("math.copysign", "llvm.copysign") : replaceSign(operands[0], operands[1]);
  case Op::RoundEven: return styled("math.roundeven", "llvm.roundeven");
  case Op::Floor: return styled("math.floor", "llvm.floor");
  case Op::Ceil: return styled("math.ceil", "llvm.ceil");
  case Op::Trunc: return styled("math.trunc", "llvm.trunc");
  case Op::AtMost: return node.payload == kMayDropNaN ? intrinsic("llvm.minnum") : op("arith.minimumf");
  case Op::AtLeast: return node.payload == kMayDropNaN ? intrinsic("llvm.maxnum") : op("arith.maximumf");
  case Op::Maximum: return op("arith.maximumf");
  case Op::Minimum: return op("arith.minimumf");
  case Op::Scale: return isa<mlir::VectorType>(type) ? intrinsic("llvm.ldexp") : op("llvm.intr.ldexp");
  case Op::Less: return floats(FloatIs::OLT);
  case Op::LessEqual: return floats(FloatIs::OLE);
  case Op::Equal: return floats(FloatIs::OEQ);
  case Op::IntAdd: return op("arith.addi");
  case Op::IntSub: return op("arith.subi");
  case Op::IntMul: return op("arith.muli");
  case Op::And: return op("arith.andi");
  case Op::Or: return op("arith.ori");
  case Op::Xor: return op("arith.xori");
  case Op::ShiftLeft: return op("arith.shli");
  case Op::ShiftRight: return op("arith.shrui");
  case Op::ShiftRightSigned: return op("arith.shrsi");
  case Op::IntLess: return ints(IntIs::slt);
  case Op::IntBelow: return ints(IntIs::ult);
  case Op::IntEqual: return ints(IntIs::eq);
  case Op::Select: return op("arith.select");
  case Op::Bitcast: return op("arith.bitcast");
  case Op::IntToFloat: return op("arith.sitofp");
  case Op::FloatToInt: return op("arith.fptosi");
  case Op::ZeroExtend: return op("arith.extui");
  case Op::SignExtend: return op("arith.extsi");
  case Op::TruncateInt: return op("arith.trunci");
  // clang-format on
  case Op::ConvertFloat:
    return op(mlir::getElementTypeOrSelf(operands[0]).getIntOrFloatBitWidth() <
                      bitWidth(node.type)
                  ? "arith.extf"
                  : "arith.truncf");
  case Op::Constant:
    return createSplat(builder, type,
                       llvm::APInt(bitWidth(node.type), node.payload));
  case Op::Estimate:
    return intrinsic(estimateIntrinsic(Estimate(node.payload), target));
  case Op::RoundToBrainFloat:
    return arith::BitcastOp::create(
        builder, type,
        arith::TruncFOp::create(builder,
                                withElementType(shape, builder.getBF16Type()),
                                operands[0]));
  case Op::RoundToByte:
  case Op::WidenByte:
    return convertByte(builder, target, node, operands[0]);
  case Op::Lookup: {
    if (node.type == LaneType::I32)
      return permute(builder, tables[node.payload], operands[0]);
    Value table = tables[node.payload],
          index = arith::ExtUIOp::create(builder, builder.getI64Type(),
                                         operands[0]);
    return LLVM::LoadOp::create(
        builder, type,
        LLVM::GEPOp::create(builder, table.getType(), type, table, index));
  }
  case Op::Edge:
  case Op::Input:
  case Op::Rare:
    break;
  }
  llvm_unreachable("the legaliser or the walk handles this node");
}

MLIREmitter::Values
MLIREmitter::emitBranch(Value condition, ArrayRef<Value> usual,
                        llvm::function_ref<Values()> emitRare) {
  if (isa<mlir::VectorType>(shape))
    condition = mlir::vector::ReductionOp::create(
        builder, mlir::vector::CombiningKind::OR, condition);
  // scf.if has no branch weights, and without them LLVM spills on the hot path.
  Value never = createSplat(builder, builder.getI1Type(), llvm::APInt(1, 0));
  condition = LLVM::ExpectOp::create(builder, condition, never);

  auto branch = mlir::scf::IfOp::create(
      builder, mlir::ValueRange(usual).getTypes(), condition,
      /*addThenBlock=*/true, /*addElseBlock=*/true);
  mlir::OpBuilder::InsertionGuard restore(builder);
  builder.setInsertionPointToStart(branch.thenBlock());
  mlir::scf::YieldOp::create(builder, emitRare());
  builder.setInsertionPointToStart(branch.elseBlock());
  mlir::scf::YieldOp::create(builder, usual);
  return llvm::to_vector_of<Value, 3>(branch.getResults());
}

const Format *ulpine::findFormat(mlir::Type element) {
  std::string name;
  llvm::raw_string_ostream(name) << element;
  return findFormat(std::string_view(name));
}

mlir::Type ulpine::withElementType(mlir::Type like, mlir::Type element) {
  auto shaped = dyn_cast<mlir::ShapedType>(like);
  return shaped ? shaped.clone(element) : element;
}

mlir::Type ulpine::toMLIRType(LaneType type, mlir::MLIRContext *context) {
  mlir::Builder builder(context);
  if (!isFloat(type))
    return builder.getIntegerType(bitWidth(type));
  if (type == LaneType::F16)
    return builder.getF16Type();
  return type == LaneType::F32 ? builder.getF32Type() : builder.getF64Type();
}

Value ulpine::createSplat(mlir::ImplicitLocOpBuilder &builder, mlir::Type type,
                          const llvm::APInt &bits) {
  mlir::Type element = mlir::getElementTypeOrSelf(type);
  mlir::TypedAttr value;
  if (auto real = dyn_cast<mlir::FloatType>(element))
    value = builder.getFloatAttr(real,
                                 llvm::APFloat(real.getFloatSemantics(), bits));
  else
    value = builder.getIntegerAttr(element, bits);
  if (auto shaped = dyn_cast<mlir::ShapedType>(type))
    value = mlir::DenseElementsAttr::get(shaped, mlir::Attribute(value));
  return arith::ConstantOp::create(builder, value);
}

/// The address of a table, which is added to the enclosing module once.
static Value addressOf(mlir::ImplicitLocOpBuilder &builder,
                       ArrayRef<uint64_t> table) {
  auto module =
      builder.getBlock()->getParentOp()->getParentOfType<mlir::ModuleOp>();
  std::string name = nameTable(table);
  auto global = module.lookupSymbol<LLVM::GlobalOp>(name);
  if (!global) {
    auto atTop = mlir::ImplicitLocOpBuilder::atBlockBegin(builder.getLoc(),
                                                          module.getBody());
    auto entries = llvm::to_vector_of<uint16_t>(table);
    global = LLVM::GlobalOp::create(
        atTop, LLVM::LLVMArrayType::get(builder.getI16Type(), table.size()),
        /*isConstant=*/true, LLVM::Linkage::Private, name,
        mlir::DenseElementsAttr::get(
            mlir::RankedTensorType::get(kWholeTable, builder.getI16Type()),
            ArrayRef(entries)));
  }
  return LLVM::AddressOfOp::create(builder, global);
}

llvm::SmallVector<Value, 3>
ulpine::emitMLIR(mlir::ImplicitLocOpBuilder &builder, const Graph &graph,
                 const Target &target, IntrinsicStyle style,
                 mlir::ValueRange operands) {
  auto tables =
      llvm::map_to_vector(graph.tables, [&](ArrayRef<uint64_t> table) {
        if (table.size() == kPermutedTable)
          return inRegisters(builder, table);
        return table.size() == kWholeTable ? addressOf(builder, table)
                                           : Value();
      });
  MLIREmitter emitter(builder, target, style, operands[0].getType(), tables);
  llvm::SmallVector<Value> inputs(operands);
  return GraphWalk<MLIREmitter, Value>(graph, emitter, inputs)
      .visitAll(graph.results);
}
