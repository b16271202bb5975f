//===- StepEmitter.cpp - A kernel's arithmetic as MLIR --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "StepEmitter.h"

#include "ulpine/Emit/Legalize.h"
#include "ulpine/Emit/MLIREmitter.h"
#include "ulpine/Recipes/Recipes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/TypeUtilities.h"

using namespace ulpine;
using namespace ulpine::kernels;
using enum ElementType;
using mlir::Value;
using mlir::ValueRange;
namespace arith = mlir::arith;

mlir::Type kernels::storageType(mlir::Builder &builder, ElementType type) {
  if (!isFloat(type))
    return builder.getIntegerType(8 * bytesOf(type));
  return toMLIRType(formatOf(type).carrier(), builder.getContext());
}

mlir::Type kernels::inLanes(const Definition &kernel, mlir::Type element) {
  return kernel.lanes == 1 ? element
                           : mlir::VectorType::get(kernel.lanes, element);
}

/// Rounds an f64 to f32, to odd, so that a second rounding to a narrow type
/// gives what a single one would.
static notation::Float roundToOdd(notation::Float wide) {
  using namespace notation;
  Float nearest = convert(wide, Type::F32);
  Float back = convert(nearest, Type::F64);
  Int bits = bitsOf(nearest);
  Int towardZero = selectInt(abs(wide) < abs(back), bits - 1, bits);
  return fromBits(selectInt(back == wide, bits, towardZero | 1));
}

/// Goes through f32, as the recipes do.
static Graph traceConversion(const Format &from, const Format &to) {
  Tracer tracer;
  NodeId input = tracer.addInput(from.carrier());
  notation::Float value = &from == &kF64
                              ? roundToOdd(notation::Float::ofNode(input))
                              : recipes::widen(from, input);
  return tracer.finish(std::array{
      &to == &kBF16 ? notation::roundToBrainFloat(value).getNode()
                    : recipes::narrow(to, value, /*isRepresentable=*/false)});
}

namespace {
class StepEmitter {
public:
  StepEmitter(mlir::ImplicitLocOpBuilder &builder, const Definition &kernel,
              ValueRange inputs)
      : builder(builder), kernel(kernel), inputs(inputs),
        values(kernel.steps.size()) {}

  /// Emits in the order of use, so that the result does not depend on the order
  /// in which a language evaluates operands.
  Value emitWithOperands(uint32_t root);

private:
  Value emit(const Step &step, ValueRange operands);
  Value emitOperator(const Step &step, ValueRange operands);
  Value emitFunction(const Step &step, ValueRange operands);
  Value convert(Value value, ElementType from, ElementType to);

  mlir::Type typeOf(ElementType type) {
    return inLanes(kernel, type == Bool ? builder.getI1Type()
                                        : storageType(builder, type));
  }
  Value splat(mlir::Type type, uint64_t bits) {
    unsigned width = mlir::getElementTypeOrSelf(type).getIntOrFloatBitWidth();
    return createSplat(builder, type, llvm::APInt(width, bits));
  }
  mlir::Operation *create(llvm::StringRef name, ValueRange operands,
                          mlir::TypeRange results) {
    return builder.create(builder.getLoc(), builder.getStringAttr(name),
                          operands, results);
  }
  Value reinterpret(Value value, mlir::Type type) {
    return value.getType() == type
               ? value
               : arith::BitcastOp::create(builder, type, value);
  }

  mlir::ImplicitLocOpBuilder &builder;
  const Definition &kernel;
  ValueRange inputs;
  std::vector<Value> values;
  /// By the step of their first result.
  std::map<Step, mlir::Operation *> calls;
};
} // namespace

Value StepEmitter::convert(Value value, ElementType from, ElementType to) {
  if (from == to)
    return value;
  if (from == Bool)
    return arith::SelectOp::create(builder, value,
                                   splat(typeOf(to), formatOf(to).encode(1)),
                                   splat(typeOf(to), 0));
  if (from == I32) {
    ElementType exact = to == F32 ? F32 : F64;
    return convert(arith::SIToFPOp::create(builder, typeOf(exact), value),
                   exact, to);
  }
  if (from == F64 && to == F32)
    return arith::TruncFOp::create(builder, typeOf(to), value);
  Graph graph =
      legalize(traceConversion(formatOf(from), formatOf(to)), {kernel.target});
  IntrinsicStyle style =
      kernel.target.isGpu() ? IntrinsicStyle::LLVM : IntrinsicStyle::Math;
  return emitMLIR(builder, graph, kernel.target, style, value).front();
}

Value StepEmitter::emitOperator(const Step &step, ValueRange given) {
  const Operator &op = *findOperator(step.op);
  auto operands = llvm::to_vector_of<Value>(given);
  if (op.form == Operator::Form::Logic && operands.size() == 1)
    operands.push_back(splat(typeOf(Bool), 1));
  if (op.form == Operator::Form::Logic || op.form == Operator::Form::Select)
    return create(op.mlirName, operands, typeOf(step.type))->getResult(0);

  // f32 has over twice the digits of a narrow type, so that rounding its result
  // again does no harm. Every target has these four ops for f16.
  ElementType type = kernel.steps[step.operands[0]].type;
  bool isNative = bytesOf(type) > 2 ||
                  (type == F16 &&
                   llvm::is_contained({"add", "sub", "mul", "neg"}, op.name));
  ElementType working = isNative ? type : F32;
  for (Value &operand : operands)
    operand = convert(operand, type, working);
  if (std::optional<arith::CmpFPredicate> predicate =
          arith::symbolizeCmpFPredicate(op.mlirName))
    return arith::CmpFOp::create(builder, *predicate, operands[0], operands[1]);
  return convert(create(op.mlirName, operands, typeOf(working))->getResult(0),
                 working, type);
}

Value StepEmitter::emitFunction(const Step &step, ValueRange given) {
  Step first = step;
  first.payload = 0;
  mlir::Operation *&call = calls[first];
  if (!call) {
    const Function &function = cantFail(parseFunction(step.op));
    auto operands = llvm::to_vector_of<Value>(given);
    for (auto [operand, source] : llvm::zip_equal(operands, step.operands))
      if (kernel.steps[source].type == BF16)
        operand = reinterpret(operand, inLanes(kernel, builder.getBF16Type()));
    llvm::SmallVector<mlir::Type> results(
        function.formula.numResults,
        step.type == Bool ? typeOf(Bool) : operands[0].getType());
    call = create(function.opName, operands, results);
  }
  return reinterpret(call->getResult(step.payload), typeOf(step.type));
}

Value StepEmitter::emit(const Step &step, ValueRange operands) {
  switch (step.kind) {
  case Step::Kind::Input: {
    Value input = inputs[step.payload];
    return step.type == Bool
               ? arith::CmpIOp::create(builder, arith::CmpIPredicate::ne, input,
                                       splat(input.getType(), 0))
               : input;
  }
  case Step::Kind::Constant:
    return splat(typeOf(step.type), step.payload);
  case Step::Kind::Cast:
    return convert(operands[0], kernel.steps[step.operands[0]].type, step.type);
  case Step::Kind::Operator:
    return emitOperator(step, operands);
  case Step::Kind::Function:
    return emitFunction(step, operands);
  }
  llvm_unreachable("the switch covers every kind");
}

Value StepEmitter::emitWithOperands(uint32_t root) {
  // No recursion: a traced loop can make a very deep expression.
  std::vector<uint32_t> pending = {root};
  while (!values[root]) {
    const Step &step = kernel.steps[pending.back()];
    auto missing =
        llvm::find_if(step.operands, [&](uint32_t id) { return !values[id]; });
    if (missing != step.operands.end()) {
      pending.push_back(*missing);
      continue;
    }
    llvm::SmallVector<Value> operands;
    for (uint32_t operand : step.operands)
      operands.push_back(values[operand]);
    values[pending.back()] = emit(step, operands);
    pending.pop_back();
  }
  return values[root];
}

llvm::SmallVector<Value> kernels::emitSteps(mlir::ImplicitLocOpBuilder &builder,
                                            const Definition &kernel,
                                            ValueRange inputs) {
  StepEmitter emitter(builder, kernel, inputs);
  llvm::SmallVector<Value> results;
  for (uint32_t step : kernel.results) {
    Value result = emitter.emitWithOperands(step);
    if (kernel.steps[step].type == Bool)
      result = arith::ExtUIOp::create(
          builder, inLanes(kernel, storageType(builder, Bool)), result);
    results.push_back(result);
  }
  return results;
}
