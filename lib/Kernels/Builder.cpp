//===- Builder.cpp - Checks a kernel's options and parameters -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "StepGraph.h"
#include "ulpine/Backend/Backend.h"
#include "ulpine/Emit/Legalize.h"
#include "ulpine/Runtime/DeviceLoader.h"

#include "llvm/ADT/StringExtras.h"

using namespace ulpine;
using namespace ulpine::kernels;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;
using llvm::Twine;

static constexpr unsigned kMaxVec = 8, kMinBlock = 64, kMaxBlock = 1024;

static Expected<ElementType> parseFloatType(StringRef op, StringRef option,
                                            StringRef name) {
  std::optional<ElementType> type =
      llvm::expectedToOptional(parseElementType(op, name));
  if (!type || !isFloat(partOf(*type)))
    return gotButNeeds(op, option + " '" + name + "'",
                       "f16, bf16, f32, f64, c64, c128 or an f8 type");
  return *type;
}

static Expected<Target> findTarget(StringRef name) {
  if (std::optional<DeviceKind> kind =
          llvm::expectedToOptional(parseDeviceKind(name))) {
    Expected<Device> device = Device::open(*kind);
    if (!device)
      return device.takeError();
    return findTargetOf(*device);
  }
  Expected<Target> target = Target::parse(name);
  if (target && target->kind == Target::Kind::Portable)
    return llvm::createStringError("a kernel is not portable");
  return target;
}

static Error applyOptions(Definition &kernel) {
  const Options &options = kernel.options;
  StringRef name = kernel.name;
  if (name.empty() ||
      !llvm::all_of(name, [](char c) { return llvm::isAlnum(c) || c == '_'; }))
    return gotButNeeds("kernel", "the name '" + name + "'",
                       "ASCII letters, digits and underscores");
  kernel.symbol = "ulpine_" + kernel.name + "_" + options.type;
  if (Error error =
          parseFloatType(name, "type", options.type).moveInto(kernel.arrayType))
    return error;
  if (!options.compute.empty())
    if (Error error = parseFloatType(name, "compute", options.compute)
                          .moveInto(kernel.computeType))
      return error;
  if (kernel.computeType)
    kernel.computeType = partOf(*kernel.computeType);
  if (options.vec && (*options.vec < 1 || *options.vec > kMaxVec))
    return gotButNeeds(name, "vector width " + Twine(*options.vec),
                       "1 to " + Twine(kMaxVec));
  if (options.block < kMinBlock || options.block > kMaxBlock)
    return gotButNeeds(name, "block size " + Twine(options.block),
                       Twine(kMinBlock) + " to " + Twine(kMaxBlock));
  if (Error error = findTarget(options.target).moveInto(kernel.target))
    return gotButNeeds(name, "target '" + options.target + "'",
                       "a processor such as gfx942, sm_90 or native (" +
                           toString(std::move(error)) + ")");
  return Error::success();
}

Builder::Builder(StringRef name, const Options &options)
    : definition(std::make_shared<Definition>()) {
  definition->name = name;
  definition->options = options;
  keepFirst(applyOptions(*definition));
}

void Builder::keepFirst(Error error) {
  std::string text = toString(std::move(error));
  if (problem.empty())
    problem = text;
}

Error Builder::verify() const {
  return problem.empty() ? Error::success() : llvm::createStringError(problem);
}

/// The type that an option lists at `index`, or else `byDefault`.
static Expected<ElementType> listedType(StringRef op,
                                        llvm::ArrayRef<std::string> listed,
                                        size_t index, ElementType byDefault) {
  return index < listed.size() ? parseElementType(op, listed[index])
                               : byDefault;
}

Expr Builder::input(StringRef name, Role role,
                    std::optional<ElementType> type) {
  Definition &kernel = *definition;
  size_t index = kernel.parameters.size() - kernel.countOutputs();
  bool isWide = kernel.workingType(kernel.arrayType) == ElementType::F64;
  ElementType scalarType = isWide ? ElementType::F64 : ElementType::F32;
  ElementType chosen =
      type.value_or(role == Role::Scalar ? scalarType : kernel.arrayType);
  keepFirst(listedType(kernel.name, kernel.options.inputs, index, chosen)
                .moveInto(chosen));
  if (role == Role::Output)
    keepFirst(gotButNeeds(kernel.name, "an output as the input '" + name + "'",
                          "an array, a row or a scalar"));
  if (role == Role::Scalar && isComplex(chosen))
    keepFirst(gotButNeeds(kernel.name, "a complex scalar '" + name + "'",
                          "a scalar for each part"));
  if (isComplex(chosen) && bytesOf(kernel.workingType(chosen)) < 4)
    keepFirst(gotButNeeds(kernel.name,
                          "compute '" + kernel.options.compute + "' for '" +
                              name + "'",
                          "f32 or f64, as it is complex"));
  if (Error error = verify())
    return ExprAccess::ofError(std::move(error));

  size_t first = kernel.listInputParts().size();
  kernel.parameters.insert(kernel.parameters.begin() + index,
                           {name.str(), role, chosen});
  auto part = [&](size_t number) {
    uint32_t step =
        kernel.add({Step::Kind::Input, partOf(chosen), "", {}, number});
    return ExprAccess::ofStep(definition,
                              kernel.convert(step, kernel.workingType(chosen)));
  };
  Expr real = part(first);
  return isComplex(chosen) ? ExprAccess::ofParts(real, part(first + 1)) : real;
}

Expr Builder::constant(double value) {
  ElementType type = definition->workingType(definition->arrayType);
  return ExprAccess::ofStep(definition, definition->addLiteral(value, type));
}

void Builder::output(const Expr &value) {
  Definition &kernel = *definition;
  keepFirst(value.verify());
  const std::shared_ptr<Definition> &owner = ExprAccess::ownerOf(value);
  if (owner && owner != definition)
    keepFirst(gotButNeeds(kernel.name, "another kernel's value as an output",
                          "one of its own"));
  if (!problem.empty())
    return;
  auto stepOf = [&](const Expr &part) {
    return ExprAccess::stepOf(ExprAccess::ownerOf(part)
                                  ? part
                                  : constant(ExprAccess::literalOf(part)));
  };
  ElementType own = kernel.steps[stepOf(value)].type,
              type = partOf(kernel.arrayType);
  if (ExprAccess::isComplex(value)) {
    own = own == ElementType::F64 ? ElementType::C128 : ElementType::C64;
    type = type == ElementType::F64 ? ElementType::C128 : ElementType::C64;
  }
  if (!isFloat(partOf(own)) || ExprAccess::isCast(value))
    type = own;
  size_t index = kernel.countOutputs();
  keepFirst(listedType(kernel.name, kernel.options.outputs, index, type)
                .moveInto(type));
  if (type != own &&
      (isComplex(own) ? !isComplex(type) : !isFloat(partOf(type))))
    return keepFirst(gotButNeeds(
        kernel.name, nameOf(type) + " for an output of " + nameOf(own),
        isComplex(own) ? "c64 or c128" : "f16, bf16, f32 or f64"));
  std::array<Expr, 2> parts = ExprAccess::partsOf(value);
  for (unsigned i = 0; i < countParts(type); ++i)
    kernel.results.push_back(kernel.convert(stepOf(parts[i]), partOf(type)));
  kernel.parameters.push_back(
      {"out" + (index ? std::to_string(index) : ""), Role::Output, type});
}

static Error checkParameters(const Definition &kernel) {
  size_t outputs = kernel.countOutputs();
  size_t inputs = kernel.parameters.size() - outputs;
  const Options &options = kernel.options;
  if (!options.inputs.empty() && options.inputs.size() != inputs)
    return gotButNeeds(kernel.name, countOf(options.inputs.size(), "operand"),
                       Twine(inputs));
  if (outputs == 0)
    return gotButNeeds(kernel.name, "no output", "at least one");
  if (!options.outputs.empty() && options.outputs.size() != outputs)
    return gotButNeeds(kernel.name,
                       countOf(options.outputs.size(), "output type"),
                       Twine(outputs));
  // A launch carries 4 KiB, of which AMD hides 256 bytes, and the length is 8.
  constexpr size_t kMaxGpuWords = (4096 - 256) / 8 - 1;
  size_t words = kernel.parameters.size() +
                 llvm::count_if(kernel.parameters, [](const Parameter &p) {
                   return p.role == Role::Row;
                 });
  if (kernel.target.isGpu() && words > kMaxGpuWords)
    return gotButNeeds(kernel.name, countOf(words, "parameter"),
                       "at most " + Twine(kMaxGpuWords) + " on a GPU");
  return Error::success();
}

/// Two registers hide some of each instruction's latency.
static unsigned chooseCpuLanes(const Definition &kernel) {
  bool hasDoubles = llvm::any_of(kernel.steps, [](const Step &step) {
    return step.type == ElementType::F64;
  });
  return 2 * cantFail(Backend::create(kernel.target)).getVectorWidth() /
         (hasDoubles ? 64 : 32);
}

/// Math without a rare path gains from twice the lanes. With one it loses,
/// because AVX2 packs the wider masks.
static bool gainsFromMoreLanes(const Definition &kernel, const Graph &graph) {
  return kernel.target.isCpu() && !kernel.options.vec && graph.uses(Op::Fma) &&
         !graph.uses(Op::Rare);
}

static bool onlyReadsTable(const Definition &kernel, const Graph &graph) {
  return !kernel.options.vec && kernel.parameters.size() == 2 &&
         kernel.parameters[0].role == Role::Array && kernel.steps.size() == 2 &&
         llvm::any_of(
             graph.tables,
             [](const auto &table) { return table.size() == kWholeTable; }) &&
         graph.inputs.size() == 1;
}

static unsigned chooseLanes(const Definition &kernel) {
  if (kernel.options.vec)
    return *kernel.options.vec;
  if (kernel.target.isCpu())
    return chooseCpuLanes(kernel);
  constexpr unsigned kWidestAccess = 16;
  unsigned lanes = kMaxVec;
  for (const Parameter &parameter : kernel.parameters)
    if (parameter.role != Role::Scalar)
      lanes = std::min(lanes, kWidestAccess / bytesOf(parameter.type));
  return lanes;
}

Expected<Kernel> Builder::build() const {
  if (Error error = verify())
    return error;
  if (Error error = checkParameters(*definition))
    return error;
  auto finished = std::make_shared<Definition>(*definition);
  finished->lanes = chooseLanes(*finished);
  finished->permutesTables =
      finished->target.isCpu() &&
      cantFail(Backend::create(finished->target)).getVectorWidth() == 512;
  Expected<Graph> graph = traceKernel(*finished);
  if (Error error =
          joinErrors(Backend::create(finished->target,
                                     {.codeObjectVersion =
                                          finished->options.codeObjectVersion})
                         .takeError(),
                     graph.takeError()))
    return llvm::createStringError(finished->name + ": " +
                                   toString(std::move(error)));
  if (gainsFromMoreLanes(*finished, *graph))
    finished->lanes *= 2;
  finished->onlyReadsTable = onlyReadsTable(*finished, *graph);
  if (finished->onlyReadsTable)
    finished->lanes = 1;
  finished->graph =
      legalize(*graph, {.target = finished->target,
                        .isWholeProgram = true,
                        .permutesTables = finished->permutesTables});
  finished->graph.verify();
  return Kernel(finished);
}
