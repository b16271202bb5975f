//===- StepGraph.cpp - A kernel's steps in the notation -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "StepGraph.h"

#include "ulpine/Catalog/Catalog.h"
#include "ulpine/Functions/Conversions.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace ulpine;
using namespace ulpine::kernels;
using namespace ulpine::notation;
using llvm::ArrayRef;

LaneType kernels::storageOf(ElementType type) {
  return isFloat(type) ? formatOf(type).carrier()
                       : integerOfWidth(8 * bytesOf(type));
}

LaneType kernels::carrierOf(ElementType type) {
  return type == ElementType::Bool ? LaneType::Bool : storageOf(type);
}

static NodeId convertElement(const Definition &kernel, NodeId value,
                             ElementType from, ElementType to) {
  Tracer &tracer = Tracer::current();
  if (from == ElementType::Bool)
    return tracer.add(
        {Op::Select,
         carrierOf(to),
         {value, tracer.addConstant(carrierOf(to), formatOf(to).encode(1)),
          tracer.addConstant(carrierOf(to), 0)}});
  if (from != ElementType::I32)
    return recipes::convertCarrier(
        value, formatOf(from), formatOf(to),
        {kernel.options.saturate, [&](const Format &format) {
           return kernel.target.convertsByte(format.name);
         }});
  ElementType exact = to == ElementType::F32 ? to : ElementType::F64;
  return convertElement(kernel,
                        toFloat(Int::ofNode(value), carrierOf(exact)).getNode(),
                        exact, to);
}

static NodeId traceOperator(const Definition &kernel, const Step &step,
                            ArrayRef<NodeId> operands) {
  const Operator &op = *findOperator(step.op);
  // f32 has over twice the digits of a narrow type, so that rounding its result
  // again does no harm. A GPU has these four ops for f16.
  ElementType type = kernel.steps[step.operands.back()].type;
  bool isNative =
      !isFloat(type) || bytesOf(type) > 2 ||
      op.form == Operator::Form::Select ||
      (type == ElementType::F16 && kernel.target.isGpu() &&
       llvm::is_contained({Op::Add, Op::Sub, Op::Mul, Op::Neg}, op.primitive));
  bool widensResult = !isNative && isFloat(step.type);
  Node node{op.primitive, widensResult ? LaneType::F32 : carrierOf(step.type)};
  for (auto [slot, operand] : llvm::zip(node.operands, operands))
    slot = isNative ? operand
                    : convertElement(kernel, operand, type, ElementType::F32);
  if (op.swapsOperands)
    std::swap(node.operands[0], node.operands[1]);
  NodeId result = Tracer::current().add(node);
  if (op.negates)
    return (!Bool{result}).node;
  return widensResult ? convertElement(kernel, result, ElementType::F32, type)
                      : result;
}

NodeId kernels::traceStep(const Definition &kernel, const Step &step,
                          ArrayRef<NodeId> operands) {
  if (step.kind == Step::Kind::Input)
    return step.type == ElementType::Bool
               ? (!(Int::ofNode(operands[0]) == 0)).node
               : operands[0];
  if (step.kind == Step::Kind::Constant)
    return Tracer::current().addConstant(carrierOf(step.type), step.payload);
  if (step.kind == Step::Kind::Cast)
    return convertElement(kernel, operands[0],
                          kernel.steps[step.operands[0]].type, step.type);
  return traceOperator(kernel, step, operands);
}

NodeId kernels::traceStore(NodeId value, ElementType type) {
  return type == ElementType::Bool
             ? selectInt({value}, resize(1, LaneType::I8), 0).getNode()
             : value;
}

static llvm::Expected<const Recipe &>
findRecipe(const Definition &kernel, const Step &step, Budget budget) {
  const Function &function = cantFail(parseFunction(step.op));
  ElementType type = kernel.steps[step.operands[0]].type;
  budget.allowsTables = formatOf(type).isNarrow() || kernel.permutesTables;
  // What IEEE 754 defines has one result.
  if (!function.isCertified())
    budget.maxUlp.reset();
  if (!function.serves(formatOf(type)))
    return gotButNeeds(function.name, nameOf(type), "f32 or f64");
  llvm::Expected<const Recipe &> recipe =
      selectRecipe(function, formatOf(type), budget, kernel.target);
  if (recipe)
    return recipe;
  std::string shape =
      kernel.lanes == 1
          ? nameOf(type).str()
          : llvm::formatv("vector<{0}x{1}>", kernel.lanes, nameOf(type));
  return llvm::createStringError(llvm::formatv(
      "cannot expand '{0}' on {1} for {2}: {3}", function.opName, shape,
      kernel.target.spelling(), toString(recipe.takeError())));
}

llvm::Expected<Graph> kernels::traceKernel(const Definition &kernel) {
  llvm::Expected<Budget> budget =
      parseBudget(kernel.options.maxUlp.value_or(INFINITY),
                  kernel.options.reproducible, kernel.options.denormals);
  if (!budget)
    return budget.takeError();
  Tracer tracer;
  std::vector<NodeId> inputs, values, results, lastCall;
  for (ElementType type : kernel.listInputParts())
    inputs.push_back(tracer.addInput(storageOf(type)));
  for (const auto &[step, isLive] :
       llvm::zip_equal(kernel.steps, kernel.findLiveSteps())) {
    auto operands = llvm::map_to_vector(
        step.operands, [&](uint32_t operand) { return values[operand]; });
    if (step.kind == Step::Kind::Input)
      operands = {inputs[step.payload]};
    if (isLive && step.kind == Step::Kind::Function && step.payload == 0) {
      llvm::Expected<const Recipe &> recipe = findRecipe(kernel, step, *budget);
      if (!recipe)
        return recipe.takeError();
      if (kernel.steps[step.operands.back()].type == ElementType::I32)
        operands.back() = signExtend(Int::ofNode(operands.back()),
                                     recipe->graph.inputs.back())
                              .getNode();
      lastCall = tracer.addGraph(recipe->graph, operands);
    }
    values.push_back(!isLive ? kNoNode
                     : step.kind == Step::Kind::Function
                         ? lastCall[step.payload]
                         : traceStep(kernel, step, operands));
  }
  for (uint32_t step : kernel.results)
    results.push_back(traceStore(values[step], kernel.steps[step].type));
  return tracer.finish(results);
}
