//===- LLVMEmitter.cpp - A graph as LLVM IR -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Emit/LLVMEmitter.h"

#include "ulpine/Emit/GraphWalk.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/MDBuilder.h"

using namespace ulpine;
using llvm::ArrayRef;
using llvm::BasicBlock;
using llvm::Value;

namespace {
class LLVMEmitter {
public:
  using Values = llvm::SmallVector<Value *, 3>;

  LLVMEmitter(llvm::IRBuilderBase &builder, const Target &target,
              llvm::Type *shape, ArrayRef<Value *> tables)
      : builder(builder), target(target), shape(shape), tables(tables) {}

  Value *emit(const Node &node, ArrayRef<Value *> operands);
  Values emitBranch(Value *condition, ArrayRef<Value *> usual,
                    llvm::function_ref<Values()> emitRare);

private:
  Value *emitWhole(const Node &node, ArrayRef<Value *> operands);
  llvm::Type *shaped(LaneType type) const {
    return shape->getWithNewType(toLLVMType(type, shape->getContext()));
  }

  llvm::IRBuilderBase &builder;
  const Target &target;
  llvm::Type *shape;
  ArrayRef<Value *> tables;
};
} // namespace

Value *LLVMEmitter::emit(const Node &node, ArrayRef<Value *> operands) {
  auto *vector = llvm::dyn_cast<llvm::FixedVectorType>(shape);
  if (!vector || !needsScalars(node, target, vector->getNumElements()))
    return emitWhole(node, operands);
  LLVMEmitter scalars(builder, target, vector->getElementType(), tables);
  Value *result = llvm::PoisonValue::get(shaped(node.type));
  for (uint64_t lane = 0; lane < vector->getNumElements(); ++lane) {
    Value *operand = builder.CreateExtractElement(operands[0], lane);
    result =
        builder.CreateInsertElement(result, scalars.emit(node, operand), lane);
  }
  return result;
}

Value *LLVMEmitter::emitWhole(const Node &node, ArrayRef<Value *> operands) {
  namespace intrinsics = llvm::Intrinsic;
  using Instruction = llvm::Instruction;
  using Predicate = llvm::CmpInst::Predicate;
  llvm::Type *type = shaped(node.type);
  auto call = [&](intrinsics::ID id) {
    return builder.CreateIntrinsic(type, id, operands);
  };
  auto binary = [&](Instruction::BinaryOps opcode) {
    return builder.CreateBinOp(opcode, operands[0], operands[1]);
  };
  auto compare = [&](Predicate predicate) {
    return builder.CreateCmp(predicate, operands[0], operands[1]);
  };
  auto cast = [&](Instruction::CastOps opcode) {
    return builder.CreateCast(opcode, operands[0], type);
  };

  // clang-format off
  switch (node.op) {
  case Op::Add: return binary(Instruction::FAdd);
  case Op::Sub: return binary(Instruction::FSub);
  case Op::Mul: return binary(Instruction::FMul);
  case Op::Div: return binary(Instruction::FDiv);
  case Op::Neg: return builder.CreateFNeg(operands[0]);
  case Op::Fma: return call(intrinsics::fma);
  case Op::Sqrt: return call(intrinsics::sqrt);
  case Op::Abs: return call(intrinsics::fabs);
  case Op::CopySign: return call(intrinsics::copysign);
  case Op::RoundEven: return call(intrinsics::roundeven);
  case Op::Floor: return call(intrinsics::floor);
  case Op::Ceil: return call(intrinsics::ceil);
  case Op::Trunc: return call(intrinsics::trunc);
  case Op::AtMost: return call(node.payload == kMayDropNaN ? intrinsics::minnum : intrinsics::minimum);
  case Op::AtLeast: return call(node.payload == kMayDropNaN ? intrinsics::maxnum : intrinsics::maximum);
  case Op::Maximum: return call(intrinsics::maximum);
  case Op::Minimum: return call(intrinsics::minimum);
  case Op::Scale: return call(intrinsics::ldexp);
  case Op::Less: return compare(Predicate::FCMP_OLT);
  case Op::LessEqual: return compare(Predicate::FCMP_OLE);
  case Op::Equal: return compare(Predicate::FCMP_OEQ);
  case Op::IntAdd: return binary(Instruction::Add);
  case Op::IntSub: return binary(Instruction::Sub);
  case Op::IntMul: return binary(Instruction::Mul);
  case Op::And: return binary(Instruction::And);
  case Op::Or: return binary(Instruction::Or);
  case Op::Xor: return binary(Instruction::Xor);
  case Op::ShiftLeft: return binary(Instruction::Shl);
  case Op::ShiftRight: return binary(Instruction::LShr);
  case Op::ShiftRightSigned: return binary(Instruction::AShr);
  case Op::IntLess: return compare(Predicate::ICMP_SLT);
  case Op::IntBelow: return compare(Predicate::ICMP_ULT);
  case Op::IntEqual: return compare(Predicate::ICMP_EQ);
  case Op::Bitcast: return cast(Instruction::BitCast);
  case Op::IntToFloat: return cast(Instruction::SIToFP);
  case Op::FloatToInt: return cast(Instruction::FPToSI);
  case Op::ZeroExtend: return cast(Instruction::ZExt);
  case Op::SignExtend: return cast(Instruction::SExt);
  case Op::TruncateInt: return cast(Instruction::Trunc);
  case Op::ConvertFloat: return builder.CreateFPCast(operands[0], type);
  // clang-format on
  case Op::Select:
    return builder.CreateSelect(operands[0], operands[1], operands[2]);
  case Op::Constant:
    return builder.CreateBitCast(
        llvm::ConstantInt::get(
            shape->getWithNewType(builder.getIntNTy(bitWidth(node.type))),
            node.payload),
        type);
  case Op::Estimate:
    return call(intrinsics::lookupIntrinsicID(
        estimateIntrinsic(Estimate(node.payload), target)));
  case Op::RoundToBrainFloat:
    return builder.CreateBitCast(
        builder.CreateFPTrunc(operands[0],
                              shape->getWithNewType(builder.getBFloatTy())),
        type);
  case Op::Lookup:
    return builder.CreateLoad(
        type, builder.CreateInBoundsGEP(
                  type, tables[node.payload],
                  builder.CreateZExt(operands[0], builder.getInt64Ty())));
  case Op::RoundToByte:
  case Op::WidenByte:
    llvm_unreachable("LLVM IR has no f8 types to convert");
  case Op::Edge:
  case Op::Input:
  case Op::Rare:
    break;
  }
  llvm_unreachable("the legaliser or the walk handles this node");
}

LLVMEmitter::Values
LLVMEmitter::emitBranch(Value *condition, ArrayRef<Value *> usual,
                        llvm::function_ref<Values()> emitRare) {
  llvm::LLVMContext &context = builder.getContext();
  if (shape->isVectorTy())
    condition = builder.CreateOrReduce(condition);

  BasicBlock *before = builder.GetInsertBlock();
  auto *join = BasicBlock::Create(context, "ulpine.join", before->getParent(),
                                  before->getNextNode());
  auto *rare =
      BasicBlock::Create(context, "ulpine.rare", before->getParent(), join);
  join->splice(join->end(), before, builder.GetInsertPoint(), before->end());
  join->replaceSuccessorsPhiUsesWith(before, join);

  builder.SetInsertPoint(before);
  builder.CreateCondBr(condition, rare, join,
                       llvm::MDBuilder(context).createUnlikelyBranchWeights());
  builder.SetInsertPoint(rare);
  Values merged = emitRare();
  BasicBlock *rareEnd = builder.GetInsertBlock();
  builder.CreateBr(join);

  llvm::DebugLoc location = builder.getCurrentDebugLocation();
  builder.SetInsertPoint(join, join->begin());
  builder.SetCurrentDebugLocation(location);
  for (auto [value, usualValue] : llvm::zip_equal(merged, usual)) {
    llvm::PHINode *phi = builder.CreatePHI(value->getType(), 2);
    phi->addIncoming(usualValue, before);
    phi->addIncoming(value, rareEnd);
    value = phi;
  }
  return merged;
}

llvm::Type *ulpine::toLLVMType(LaneType type, llvm::LLVMContext &context) {
  if (!isFloat(type))
    return llvm::Type::getIntNTy(context, bitWidth(type));
  if (type == LaneType::F16)
    return llvm::Type::getHalfTy(context);
  return type == LaneType::F32 ? llvm::Type::getFloatTy(context)
                               : llvm::Type::getDoubleTy(context);
}

llvm::SmallVector<Value *, 3> ulpine::emitLLVM(llvm::IRBuilderBase &builder,
                                               const Graph &graph,
                                               const Target &target,
                                               ArrayRef<Value *> operands) {
  // The recipes rely on exact IEEE arithmetic, whatever the caller allows.
  llvm::IRBuilderBase::FastMathFlagGuard restoreFlags(builder);
  builder.clearFastMathFlags();
  builder.setDefaultFPMathTag(nullptr);
  auto tables = llvm::map_to_vector(
      graph.tables, [&](ArrayRef<uint64_t> table) -> Value * {
        if (table.size() != kWholeTable)
          return nullptr;
        auto entries = llvm::to_vector_of<uint16_t>(table);
        llvm::Constant *data =
            llvm::ConstantDataArray::get(builder.getContext(), entries);
        return new llvm::GlobalVariable(*builder.GetInsertBlock()->getModule(),
                                        data->getType(), /*isConstant=*/true,
                                        llvm::GlobalValue::PrivateLinkage, data,
                                        nameTable(table));
      });
  LLVMEmitter emitter(builder, target, operands[0]->getType(), tables);
  return GraphWalk<LLVMEmitter, Value *>(graph, emitter, operands)
      .visitAll(graph.results);
}
