//===- StepEmitter.cpp - A kernel's formula in MLIR -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "StepEmitter.h"
#include "StepGraph.h"

#include "ulpine/Catalog/Catalog.h"
#include "ulpine/Emit/Legalize.h"
#include "ulpine/EmitMLIR/MLIREmitter.h"
#include "ulpine/Notation/Tracer.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace ulpine;
using namespace ulpine::kernels;
using mlir::ImplicitLocOpBuilder;
using mlir::Value;
using Values = llvm::SmallVector<Value>;

mlir::Type kernels::storageType(mlir::Builder &builder, ElementType type) {
  return toMLIRType(storageOf(type), builder.getContext());
}

mlir::Type kernels::inLanes(const Definition &kernel, mlir::Type element) {
  return kernel.lanes == 1 ? element
                           : mlir::VectorType::get(kernel.lanes, element);
}

static Values emitGraph(ImplicitLocOpBuilder &builder, const Definition &kernel,
                        const Graph &legal, mlir::ValueRange operands) {
  // A graph without inputs takes its shape from a spare operand.
  Values shaped = operands;
  if (shaped.empty())
    shaped.push_back(createSplat(builder, inLanes(kernel, builder.getI1Type()),
                                 llvm::APInt(1, 0)));
  return Values(emitMLIR(builder, legal, kernel.target,
                         kernel.target.isGpu() ? IntrinsicStyle::LLVM
                                               : IntrinsicStyle::Math,
                         shaped));
}

static Values emitOp(ImplicitLocOpBuilder &builder, const Definition &kernel,
                     const Step &step, Values operands) {
  auto reinterpret = [&](Value value, mlir::Type element) -> Value {
    mlir::Type type = inLanes(kernel, element);
    return type == value.getType()
               ? value
               : mlir::arith::BitcastOp::create(builder, type, value);
  };
  const Function &function = cantFail(parseFunction(step.op));
  // MLIR has no vectors of complex numbers, so these are expanded even here.
  if (function.isComplex())
    return emitGraph(
        builder, kernel,
        legalize(
            cantFail(selectRecipe(function, formatOf(step.type),
                                  {.flushesDenormals =
                                       kernel.options.denormals == "flush"}))
                .graph,
            {kernel.target}),
        operands);
  for (auto [operand, source] : llvm::zip_equal(operands, step.operands))
    if (ElementType type = kernel.steps[source].type; isFloat(type))
      operand = reinterpret(
          operand, mlir::parseType(nameOf(type), builder.getContext()));
  llvm::SmallVector<mlir::Type> types(function.formula().numResults,
                                      step.type == ElementType::Bool
                                          ? inLanes(kernel, builder.getI1Type())
                                          : operands[0].getType());
  mlir::Operation *op =
      builder.create(builder.getLoc(), builder.getStringAttr(function.opName),
                     operands, types);
  return llvm::map_to_vector(op->getResults(), [&](Value result) {
    return reinterpret(result,
                       toMLIRType(carrierOf(step.type), builder.getContext()));
  });
}

Values kernels::emitSteps(ImplicitLocOpBuilder &builder,
                          const Definition &kernel, mlir::ValueRange inputs,
                          bool asSource) {
  if (!asSource)
    return emitGraph(builder, kernel, kernel.graph, inputs);
  // Each other step is a graph of its own, which guards its edges.
  auto emitAlone = [&](mlir::ValueRange operands,
                       llvm::ArrayRef<LaneType> types, auto trace) {
    Tracer tracer;
    NodeId result = trace(llvm::map_to_vector(
        types, [&](LaneType type) { return tracer.addInput(type); }));
    return emitGraph(builder, kernel,
                     legalize(tracer.finish({&result, 1}), {kernel.target}),
                     operands)[0];
  };
  Values values, lastCall;
  for (const auto &[step, isLive] :
       llvm::zip_equal(kernel.steps, kernel.findLiveSteps())) {
    Values operands;
    llvm::SmallVector<LaneType> types;
    for (uint32_t operand : step.operands) {
      operands.push_back(values[operand]);
      types.push_back(carrierOf(kernel.steps[operand].type));
    }
    if (step.kind == Step::Kind::Input) {
      operands = {inputs[step.payload]};
      types = {storageOf(step.type)};
    }
    bool isFunction = step.kind == Step::Kind::Function;
    if (isLive && isFunction && step.payload == 0)
      lastCall = emitOp(builder, kernel, step, operands);
    values.push_back(
        !isLive ? Value()
        : isFunction
            ? lastCall[step.payload]
            : emitAlone(operands, types, [&](llvm::ArrayRef<NodeId> nodes) {
                return traceStep(kernel, step, nodes);
              }));
  }
  return llvm::map_to_vector(kernel.results, [&](uint32_t id) {
    ElementType type = kernel.steps[id].type;
    return emitAlone(values[id], carrierOf(type),
                     [&](llvm::ArrayRef<NodeId> nodes) {
                       return traceStore(nodes[0], type);
                     });
  });
}
