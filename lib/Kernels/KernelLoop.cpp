//===- KernelLoop.cpp - A kernel's loop and accesses as MLIR --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Each turn of the loop takes one chunk of `lanes` elements, with one wide
// access for each array. A chunk that is cut short, or that a GPU finds
// misaligned, is accessed lane by lane. There, lanes past the end repeat the
// last element: they store the same result at the same place, with no branch.

#include "KernelModule.h"

#include "StepEmitter.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace ulpine::kernels;
using Values = SmallVector<Value>;
using Is = arith::CmpIPredicate;

namespace {
/// A parameter, and the function's arguments for it.
struct Operand {
  Role role;
  Type element; ///< Of each of its `parts`, of which a complex one has two.
  unsigned parts, bytes;
  Value value, rowLength, rowStride;
};

class LoopEmitter {
public:
  LoopEmitter(ImplicitLocOpBuilder &builder, const Definition &kernel,
              ValueRange arguments, ModuleForm form);

  void emitLoop(Value start);

private:
  void emitLoopOverRows();
  Value emitTableLoop(Value start);
  Value areArraysAligned();
  void emitChunk(Value first, Value areAligned);
  Values loadRow(const Operand &row, Value first, Value lastLane);
  /// The thread's first element, and the step to its next chunk.
  std::pair<Value, Value> findPlaceInGrid();

  // These take or give the lanes of each part.
  Values loadWide(const Operand &array, Value index);
  Values loadLanes(const Operand &array, ValueRange indices);
  void storeWide(const Operand &array, Value index, ValueRange parts);
  void storeLanes(const Operand &array, ValueRange indices, ValueRange parts);
  Value isAligned(const Operand &array, Value pointer);
  Values branch(Value isUsual, function_ref<Values()> usual,
                function_ref<Values()> otherwise);

  Value number(int64_t value) {
    return arith::ConstantIntOp::create(builder, value, 64);
  }
  template <typename Op> Value apply(Value a, Value b) {
    return Op::create(builder, a, b);
  }
  Value compare(Is predicate, Value a, Value b) {
    return arith::CmpIOp::create(builder, predicate, a, b);
  }
  Value address(const Operand &array, Value index, unsigned part = 0) {
    if (array.parts != 1)
      index = apply<arith::AddIOp>(apply<arith::AddIOp>(index, index),
                                   number(part));
    return LLVM::GEPOp::create(builder, array.value.getType(), array.element,
                               array.value, ValueRange(index),
                               LLVM::GEPNoWrapFlags::inbounds);
  }
  /// What an access of so many lanes claims. A CPU needs no alignment.
  unsigned alignment(const Operand &array, unsigned lanes) const {
    constexpr unsigned kWidestAccess = 16;
    return kernel.target.isGpu()
               ? llvm::MinAlign(uint64_t(array.bytes) * lanes, kWidestAccess)
               : 1;
  }
  unsigned alignmentOfPart(const Operand &array) const {
    return llvm::MinAlign(alignment(array, 1), array.bytes / array.parts);
  }
  auto withRole(Role role) const {
    return llvm::make_filter_range(operands, [role](const Operand &operand) {
      return operand.role == role;
    });
  }

  ImplicitLocOpBuilder &builder;
  const Definition &kernel;
  ModuleForm form;
  SmallVector<Operand> operands;
  /// With row strides, `length` is that of a row.
  Value length, rows;
};
} // namespace

LoopEmitter::LoopEmitter(ImplicitLocOpBuilder &builder,
                         const Definition &kernel, ValueRange arguments,
                         ModuleForm form)
    : builder(builder), kernel(kernel), form(form) {
  auto next = arguments.begin();
  for (const Parameter &parameter : kernel.parameters) {
    operands.push_back(
        {parameter.role, storageType(builder, partOf(parameter.type)),
         countParts(parameter.type), bytesOf(parameter.type), *next++});
    if (parameter.role == Role::Row)
      operands.back().rowLength = *next++;
    if (kernel.hasRowStrides && parameter.role != Role::Scalar)
      operands.back().rowStride = *next++;
  }
  length = *next++;
  if (kernel.hasRowStrides)
    rows = *next;
}

Values LoopEmitter::loadWide(const Operand &array, Value index) {
  Value whole = LLVM::LoadOp::create(
      builder,
      array.parts == 1
          ? inLanes(kernel, array.element)
          : VectorType::get(int64_t(2) * kernel.lanes, array.element),
      address(array, index), alignment(array, kernel.lanes));
  if (array.parts == 1)
    return {whole};
  if (kernel.lanes > 1)
    return llvm::to_vector_of<Value>(
        vector::DeinterleaveOp::create(builder, whole).getResults());
  Value real = vector::ExtractOp::create(builder, whole, int64_t(0));
  return {real, vector::ExtractOp::create(builder, whole, int64_t(1))};
}

Values LoopEmitter::loadLanes(const Operand &array, ValueRange indices) {
  Values parts;
  for (unsigned part = 0; part < array.parts; ++part) {
    Values elements;
    for (Value index : indices)
      elements.push_back(LLVM::LoadOp::create(builder, array.element,
                                              address(array, index, part),
                                              alignmentOfPart(array)));
    parts.push_back(vector::FromElementsOp::create(
        builder, inLanes(kernel, array.element), elements));
  }
  return parts;
}

void LoopEmitter::storeWide(const Operand &array, Value index,
                            ValueRange parts) {
  Value whole = parts[0];
  if (array.parts == 2 && kernel.lanes == 1)
    whole = vector::FromElementsOp::create(
        builder, VectorType::get(2, array.element), parts);
  else if (array.parts == 2)
    whole = vector::InterleaveOp::create(builder, parts[0], parts[1]);
  LLVM::StoreOp::create(builder, whole, address(array, index),
                        alignment(array, kernel.lanes));
}

void LoopEmitter::storeLanes(const Operand &array, ValueRange indices,
                             ValueRange parts) {
  for (auto [part, lanes] : llvm::enumerate(parts))
    for (auto [lane, index] : llvm::enumerate(indices)) {
      Value element = vector::ExtractOp::create(builder, lanes, int64_t(lane));
      LLVM::StoreOp::create(builder, element, address(array, index, part),
                            alignmentOfPart(array));
    }
}

Value LoopEmitter::isAligned(const Operand &array, Value pointer) {
  Value bits = LLVM::PtrToIntOp::create(builder, builder.getI64Type(), pointer);
  Value excess =
      apply<arith::AndIOp>(bits, number(alignment(array, kernel.lanes) - 1));
  return compare(Is::eq, excess, number(0));
}

Values LoopEmitter::branch(Value isUsual, function_ref<Values()> usual,
                           function_ref<Values()> otherwise) {
  if (kernel.lanes == 1)
    return usual();
  Value yes = arith::ConstantIntOp::create(builder, 1, 1);
  auto region = [&](function_ref<Values()> body) {
    return [&, body](OpBuilder &, Location) {
      scf::YieldOp::create(builder, body());
    };
  };
  auto choice =
      scf::IfOp::create(builder, LLVM::ExpectOp::create(builder, isUsual, yes),
                        region(usual), region(otherwise));
  return llvm::to_vector_of<Value>(choice.getResults());
}

Values LoopEmitter::loadRow(const Operand &row, Value first, Value lastLane) {
  Value column = apply<arith::RemUIOp>(first, row.rowLength);
  Value end = apply<arith::AddIOp>(column, number(kernel.lanes));
  // A short chunk must repeat its last element here too.
  Value isWide = compare(Is::uge, lastLane, number(kernel.lanes - 1));
  isWide = apply<arith::AndIOp>(isWide, compare(Is::ule, end, row.rowLength));
  isWide = apply<arith::AndIOp>(isWide, isAligned(row, address(row, column)));
  auto laneByLane = [&]() -> Values {
    Values columns = {column};
    for (unsigned lane = 1; lane < kernel.lanes; ++lane) {
      Value step =
          arith::ExtUIOp::create(builder, builder.getI64Type(),
                                 compare(Is::uge, lastLane, number(lane)));
      Value next = apply<arith::AddIOp>(columns.back(), step);
      Value wraps = compare(Is::eq, next, row.rowLength);
      columns.push_back(
          arith::SelectOp::create(builder, wraps, number(0), next));
    }
    return loadLanes(row, columns);
  };
  return branch(
      isWide, [&]() -> Values { return loadWide(row, column); }, laneByLane);
}

static ArrayRef<Value> takeParts(ArrayRef<Value> &values,
                                 const Operand &array) {
  return std::exchange(values, values.drop_front(array.parts))
      .take_front(array.parts);
}

void LoopEmitter::emitChunk(Value first, Value areAligned) {
  Value last = apply<arith::SubIOp>(length, number(1));
  Value lastLane = apply<arith::SubIOp>(last, first);
  Value isWide = apply<arith::AndIOp>(
      areAligned, compare(Is::uge, lastLane, number(kernel.lanes - 1)));
  auto clampedIndices = [&] {
    Values indices;
    for (unsigned lane = 0; lane < kernel.lanes; ++lane)
      indices.push_back(apply<arith::MinUIOp>(
          apply<arith::AddIOp>(first, number(lane)), last));
    return indices;
  };

  Values arrays = branch(
      isWide,
      [&] {
        Values loaded;
        for (const Operand &array : withRole(Role::Array))
          loaded.append(loadWide(array, first));
        return loaded;
      },
      [&] {
        Values loaded, indices = clampedIndices();
        for (const Operand &array : withRole(Role::Array))
          loaded.append(loadLanes(array, indices));
        return loaded;
      });
  Values inputs;
  ArrayRef<Value> unread = arrays;
  for (const Operand &operand : operands) {
    if (operand.role == Role::Array)
      llvm::append_range(inputs, takeParts(unread, operand));
    else if (operand.role == Role::Row)
      inputs.append(loadRow(operand, first, lastLane));
    else if (operand.role == Role::Scalar && kernel.lanes == 1)
      inputs.push_back(operand.value);
    else if (operand.role == Role::Scalar)
      inputs.push_back(vector::BroadcastOp::create(
          builder, inLanes(kernel, operand.element), operand.value));
  }

  Values results =
      emitSteps(builder, kernel, inputs, form == ModuleForm::Source);
  branch(
      isWide,
      [&] {
        ArrayRef<Value> unwritten = results;
        for (const Operand &output : withRole(Role::Output))
          storeWide(output, first, takeParts(unwritten, output));
        return Values();
      },
      [&] {
        Values indices = clampedIndices();
        ArrayRef<Value> unwritten = results;
        for (const Operand &output : withRole(Role::Output))
          storeLanes(output, indices, takeParts(unwritten, output));
        return Values();
      });
}

std::pair<Value, Value> LoopEmitter::findPlaceInGrid() {
  auto wide = [&](Value index) -> Value {
    return arith::IndexCastUIOp::create(builder, builder.getI64Type(), index);
  };
  Value block = wide(gpu::BlockIdOp::create(builder, gpu::Dimension::x));
  Value blocks = wide(gpu::GridDimOp::create(builder, gpu::Dimension::x));
  Value thread = wide(gpu::ThreadIdOp::create(builder, gpu::Dimension::x));
  Value perBlock = number(kernel.options.block * kernel.lanes);
  Value inBlock = apply<arith::MulIOp>(thread, number(kernel.lanes));
  Value start =
      apply<arith::AddIOp>(apply<arith::MulIOp>(block, perBlock), inBlock);
  return {start, apply<arith::MulIOp>(blocks, perBlock)};
}

Value LoopEmitter::areArraysAligned() {
  Value all = arith::ConstantIntOp::create(builder, 1, 1);
  for (const Operand &array : operands)
    if (array.role == Role::Array || array.role == Role::Output)
      all = apply<arith::AndIOp>(all, isAligned(array, array.value));
  return all;
}

/// Each row counts as a whole number of chunks, so that none spans two.
void LoopEmitter::emitLoopOverRows() {
  auto [start, step] = findPlaceInGrid();
  Value lanes = number(kernel.lanes);
  Value roundedUp = apply<arith::AddIOp>(length, number(kernel.lanes - 1));
  Value padded =
      apply<arith::MulIOp>(apply<arith::DivUIOp>(roundedUp, lanes), lanes);
  auto loop = scf::ForOp::create(builder, start,
                                 apply<arith::MulIOp>(rows, padded), step);
  OpBuilder::InsertionGuard restore(builder);
  builder.setInsertionPointToStart(loop.getBody());
  Value row = apply<arith::DivUIOp>(loop.getInductionVar(), padded);
  Value column = apply<arith::SubIOp>(loop.getInductionVar(),
                                      apply<arith::MulIOp>(row, padded));
  for (Operand &array : operands)
    if (array.rowStride)
      array.value = address(array, apply<arith::MulIOp>(row, array.rowStride));
  emitChunk(column, areArraysAligned());
}

/// Indices load one by one, and entries are stored in groups. A vector of
/// indices, a gather and single stores are each slower. Gives where it ends.
Value LoopEmitter::emitTableLoop(Value start) {
  // The stores wait for the end of a turn. `malloc` puts an output 16 bytes
  // past its input, modulo 4096, and there each store stalls the next load.
  constexpr int64_t kGroup = 8, kTurn = 64;
  Value end = apply<arith::SubIOp>(
      length, apply<arith::RemSIOp>(apply<arith::SubIOp>(length, start),
                                    number(kTurn)));
  auto loop = scf::ForOp::create(builder, start, end, number(kTurn));
  OpBuilder::InsertionGuard restore(builder);
  builder.setInsertionPointToStart(loop.getBody());
  auto at = [&](int64_t lane) {
    return apply<arith::AddIOp>(loop.getInductionVar(), number(lane));
  };
  const Operand &input = operands.front(), &output = operands.back();
  Values groups, entries;
  for (int64_t lane = 0; lane < kTurn; ++lane) {
    entries.append(
        emitSteps(builder, kernel, loadWide(input, at(lane)), false));
    if (entries.size() == kGroup)
      groups.push_back(vector::FromElementsOp::create(
          builder, VectorType::get(kGroup, output.element),
          std::exchange(entries, {})));
  }
  for (auto [index, group] : llvm::enumerate(groups))
    storeWide(output, at(int64_t(index) * kGroup), group);
  return end;
}

void LoopEmitter::emitLoop(Value start) {
  if (kernel.hasRowStrides)
    return emitLoopOverRows();
  Value step, areAligned;
  if (kernel.target.isGpu()) {
    std::tie(start, step) = findPlaceInGrid();
    areAligned = areArraysAligned();
  } else {
    areAligned = arith::ConstantIntOp::create(builder, 1, 1);
    start = start ? start : number(0);
    if (kernel.onlyReadsTable && form != ModuleForm::Source)
      start = emitTableLoop(start);
    step = number(kernel.lanes);
  }
  auto loop = scf::ForOp::create(builder, start, length, step);
  OpBuilder::InsertionGuard restore(builder);
  builder.setInsertionPointToStart(loop.getBody());
  emitChunk(loop.getInductionVar(), areAligned);
}

void ulpine::kernels::emitLoop(ImplicitLocOpBuilder &builder,
                               const Definition &kernel, ValueRange arguments,
                               ModuleForm form) {
  LoopEmitter(builder, kernel, arguments, form)
      .emitLoop(form == ModuleForm::WithStart ? arguments.back() : Value());
}
