//===- TargetInstructions.cpp - What only some targets have ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TargetInstructions.h"

#include "ulpine/Emit/Legalize.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace ulpine;
using mlir::Value;
namespace arith = mlir::arith;
namespace LLVM = mlir::LLVM;
namespace vector = mlir::vector;

// The instructions take pairs, of which this uses the low half.
Value ulpine::convertByte(mlir::ImplicitLocOpBuilder &builder,
                          const Target &target, const Node &node, Value value) {
  bool rounds = node.op == Op::RoundToByte;
  bool isE5M2 = allFormats()[node.payload]->digits == 3;
  mlir::Type half = builder.getI16Type(), word = builder.getI32Type();
  if (!rounds)
    value = arith::ExtUIOp::create(
        builder, target.kind == Target::Kind::Amd ? word : half, value);
  if (target.kind == Target::Kind::Amd) {
    auto call = [&](mlir::Type type, const llvm::Twine &name,
                    mlir::ValueRange operands) {
      return LLVM::CallIntrinsicOp::create(
                 builder, type,
                 builder.getStringAttr("llvm.amdgcn.cvt." + name), operands)
          .getResult(0);
    };
    std::string name = isE5M2 ? "bf8" : "fp8";
    Value zero = createSplat(builder, word, llvm::APInt(32, 0));
    if (!rounds)
      return call(builder.getF32Type(), "f32." + name, {value, zero});
    Value lowHalf =
        createSplat(builder, builder.getI1Type(), llvm::APInt(1, 0));
    value = call(word, "pk." + name + ".f32", {value, value, zero, lowHalf});
  } else {
    // LLVM offers its intrinsics only from PTX 8.1 on, and sm_90 needs 7.8.
    std::string name = isE5M2 ? "e5m2x2" : "e4m3x2";
    value = LLVM::InlineAsmOp::create(
                builder, rounds ? half : word, value,
                rounds ? "cvt.rn.satfinite." + name + ".f32 $0, $1, $1;"
                       : "cvt.rn.f16x2." + name + " $0, $1;",
                rounds ? "=h,f" : "=r,h", /*has_side_effects=*/false,
                /*is_align_stack=*/false, LLVM::TailCallKind::None,
                /*asm_dialect=*/nullptr, /*operand_attrs=*/nullptr)
                .getRes();
  }
  if (rounds)
    return arith::TruncIOp::create(builder, builder.getI8Type(), value);
  value = arith::TruncIOp::create(builder, half, value);
  value = arith::BitcastOp::create(builder, builder.getF16Type(), value);
  return arith::ExtFOp::create(builder, builder.getF32Type(), value);
}

Value ulpine::inRegisters(mlir::ImplicitLocOpBuilder &builder,
                          llvm::ArrayRef<uint64_t> table) {
  return arith::ConstantOp::create(
      builder, builder.getI32VectorAttr(llvm::to_vector_of<int32_t>(table)));
}

Value ulpine::permute(mlir::ImplicitLocOpBuilder &builder, Value table,
                      Value indices) {
  // The instruction would wrap an index past the end. LLVM drops this again.
  indices =
      arith::MinUIOp::create(builder, indices,
                             createSplat(builder, indices.getType(),
                                         llvm::APInt(32, kPermutedTable - 1)));
  auto type = dyn_cast<mlir::VectorType>(indices.getType());
  if (!type)
    return LLVM::ExtractElementOp::create(builder, table, indices);

  // Past the last lane, a slice starts over.
  auto slice = [&](Value whole, int64_t first, int64_t count) -> Value {
    int64_t lanes = cast<mlir::VectorType>(whole.getType()).getNumElements();
    return vector::ShuffleOp::create(
        builder, whole, whole,
        llvm::map_to_vector(llvm::seq(first, first + count),
                            [&](int64_t lane) { return lane % lanes; }));
  };
  constexpr int64_t kRegister = kPermutedTable / 2;
  Value low = slice(table, 0, kRegister),
        high = slice(table, kRegister, kRegister), entries;
  for (int64_t first = 0; first < type.getNumElements(); first += kRegister) {
    Value part = LLVM::CallIntrinsicOp::create(
                     builder, low.getType(),
                     builder.getStringAttr("llvm.x86.avx512.vpermi2var.d.512"),
                     {low, slice(indices, first, kRegister), high})
                     .getResult(0);
    entries = first == 0 ? part
                         : vector::ShuffleOp::create(
                               builder, entries, part,
                               llvm::to_vector(llvm::seq(first + kRegister)));
  }
  return slice(entries, 0, type.getNumElements());
}
