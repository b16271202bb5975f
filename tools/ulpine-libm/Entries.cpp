//===- Entries.cpp - The symbols of libulpine-libm ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each symbol checks what it must, and calls a recipe's code. No optimiser runs
// over these functions, so the calls stay in their order.
//
//===----------------------------------------------------------------------===//

#include "Builder.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using ulpine::libm::Builder;
using ulpine::libm::Code;
using ulpine::libm::Entry;
using ulpine::libm::Values;

static constexpr double kHuge = 0x1p24;

Function *ulpine::libm::createFunction(Module &module, const Twine &name,
                                       Type *result, ArrayRef<Type *> operands,
                                       StringRef features) {
  auto *function = llvm::Function::Create(
      FunctionType::get(result, operands, /*isVarArg=*/false),
      GlobalValue::ExternalLinkage, name, module);
  function->addFnAttr("target-cpu",
                      module.getTargetTriple().isX86() ? "x86-64" : "generic");
  function->addFnAttr("tune-cpu", "generic");
  function->addFnAttr("target-features", features);
  function->addFnAttr("min-legal-vector-width", "512");
  function->setDoesNotThrow();
  function->setUWTableKind(UWTableKind::Async);
  // A static link can then drop what it does not use.
  function->setSection((".text." + name).str());
  BasicBlock::Create(module.getContext(), "", function);
  return function;
}

/// Only then do both 1 + 2^-60 and 1 - 2^-60 give 1.
static Value *roundsToNearest(Builder &builder) {
  Type *type = builder.getFloatTy();
  GlobalVariable *tiny = builder.module.getOrInsertGlobal("ulpineTiny", type);
  tiny->setVisibility(GlobalValue::HiddenVisibility);
  Value *one = ConstantFP::get(type, 1), *step = builder.CreateLoad(type, tiny);
  Value *below = builder.CreateFSub(one, step);
  return builder.CreateFCmpOLE(builder.CreateFAdd(one, step), below);
}

/// Strictly inside `range`, and not tiny.
static Value *isWithin(Builder &builder, Value *x, ulpine::Interval range) {
  auto constant = [&](double value) {
    return ConstantFP::get(x->getType(), value);
  };
  // Integers, because a comparison of a NaN may raise a flag.
  auto bits = [&](Value *value) {
    return builder.CreateBitCast(
        value, builder.getIntNTy(x->getType()->getScalarSizeInBits()));
  };
  auto isBetween = [&](Value *value, double low, double high) {
    Value *least = builder.CreateAdd(bits(constant(std::max(low, 1 / kHuge))),
                                     ConstantInt::get(bits(x)->getType(), 1));
    return builder.CreateICmpULT(
        builder.CreateSub(bits(value), least),
        builder.CreateSub(bits(constant(high)), least));
  };
  if (range.low >= 0)
    return isBetween(x, range.low, range.high);
  Value *size = builder.CreateUnaryIntrinsic(Intrinsic::fabs, x);
  Value *isNear = isBetween(size, 0, std::min(-range.low, range.high));
  return -range.low >= range.high
             ? isNear
             : builder.CreateOr(isNear, isBetween(x, 0, range.high));
}

static Values argumentsOf(Function &function, unsigned count) {
  return to_vector_of<Value *, 4>(
      make_pointer_range(MutableArrayRef(function.arg_begin(), count)));
}

/// Up to this operand, an infinity is a pole and a zero is exact.
static double findLastExact(const Entry &entry) {
  if (entry.isLogGamma())
    return 2;
  return entry.function->shape().domain == ulpine::Domain::HalfTurns
             ? HUGE_VAL
             : -HUGE_VAL;
}

static void reportErrors(Builder &builder, const Entry &entry,
                         const Values &operands, Value *returned) {
  // Of two results, the second is a cosine: zero only where it is exact.
  builder.callSupport(
      "ulpineReport",
      {builder.widen(builder.resultsOf(returned).back()),
       builder.widen(operands.front()), builder.widen(operands.back()),
       ConstantFP::get(builder.getDoubleTy(), findLastExact(entry))});
}

static void returnScalars(Builder &builder, Value *returned) {
  if (!returned->getType()->isStructTy()) {
    builder.CreateRet(returned);
    return;
  }
  for (auto [result, pointer] : zip_equal(builder.resultsOf(returned),
                                          drop_begin(builder.function.args())))
    builder.CreateStore(result, &pointer);
  builder.CreateRetVoid();
}

static Function *createScalarFunction(const Twine &name, Function &body,
                                      StringRef features = "") {
  SmallVector<Type *> types(body.getFunctionType()->params());
  Type *result = body.getReturnType();
  if (result->isStructTy()) {
    types.append(2, PointerType::getUnqual(body.getContext()));
    result = Type::getVoidTy(body.getContext());
  }
  return ulpine::libm::createFunction(*body.getParent(), name, result, types,
                                      features);
}

static Function *addCarefulPath(const Entry &entry, Code code) {
  Function *careful =
      createScalarFunction(entry.symbol + ".careful", *code.fast);
  careful->setLinkage(GlobalValue::InternalLinkage);
  Builder builder(careful);
  Values operands = argumentsOf(*careful, code.fast->arg_size());
  builder.callCarefully(code, operands, [&](Value *returned) {
    reportErrors(builder, entry, operands, returned);
    returnScalars(builder, returned);
  });
  return careful;
}

static void addAlias(const Twine &name, Function &function) {
  GlobalAlias::create(GlobalValue::WeakAnyLinkage, name, &function);
}

void ulpine::libm::addAliases(const Entry &entry, llvm::Function &function,
                              StringRef tail) {
  if (entry.format == &kF32)
    return addAlias(entry.symbol + "32" + tail, function);
  addAlias(entry.symbol + "f64" + tail, function);
  addAlias(entry.symbol + "f32x" + tail, function);
}

/// Where a recipe raises no flag that C forbids. Elsewhere its unused steps may
/// overflow or be invalid.
static ulpine::Interval findQuietRange(const Entry &entry, unsigned operand) {
  using enum ulpine::Domain;
  const ulpine::Shape &shape = entry.function->shape();
  if (shape.domain == Radians || shape.domain == Coordinates)
    return {-kHuge, kHuge};
  // The first pole may lie at a half.
  if (shape.domain == HalfTurns)
    return {-0.5, 0.5};
  if (operand == 1)
    return {-16, 16};
  // Logarithms and roots are quiet from the start of their domain.
  if (shape.everyday.low >= 0)
    return {std::floor(shape.everyday.low), kHuge};
  return shape.everyday;
}

static Function *addUsualPath(const Entry &entry, Function *body,
                              Function *careful) {
  Function *usual = createScalarFunction(
      entry.symbol + ".usual", *body,
      body->getFnAttribute("target-features").getValueAsString());
  usual->setLinkage(GlobalValue::InternalLinkage);
  Builder builder(usual);
  auto takeCare = [&] { builder.forwardTo(careful); };
  builder.expect(roundsToNearest(builder), takeCare);
  Values operands = argumentsOf(*usual, body->arg_size());
  for (auto [index, operand] : enumerate(operands))
    builder.expect(isWithin(builder, operand, findQuietRange(entry, index)),
                   takeCare);
  CallInst *returned = builder.call(body, operands);
  builder.expect(builder.createIsFPClass(builder.resultsOf(returned).back(),
                                         fcNormal | fcSubnormal),
                 [&] {
                   reportErrors(builder, entry, operands, returned);
                   returnScalars(builder, returned);
                 });
  returnScalars(builder, returned);
  InlineFunctionInfo unused;
  InlineFunction(*returned, unused);
  return usual;
}

static Function *addChoiceOfPath(const Twine &name, const Entry &entry,
                                 Code code) {
  Function *careful = addCarefulPath(entry, code);
  Function *function = createScalarFunction(name, *code.fast);
  Builder builder(function);
  builder.expect(builder.hasLevel(ulpine::libm::Level::Avx2),
                 [&] { builder.forwardTo(careful); });
  builder.forwardTo(addUsualPath(entry, code.fast, careful));
  return function;
}

void ulpine::libm::addScalarEntry(const Entry &entry, Code code) {
  llvm::Function *function = addChoiceOfPath(entry.symbol, entry, code);
  if (entry.isRecent)
    function->setLinkage(GlobalValue::WeakAnyLinkage);
  addAliases(entry, *function);
  addAlias("__" + entry.symbol + "_finite", *function);
}

void ulpine::libm::addLogGammaEntries(const Entry &entry, Code code) {
  llvm::Function *value = addChoiceOfPath(entry.symbol + ".value", entry, code);
  value->setLinkage(GlobalValue::InternalLinkage);
  Module &module = *value->getParent();
  Type *real = value->getReturnType();
  auto add = [&](StringRef tail, ArrayRef<Type *> operands) {
    llvm::Function *function =
        createFunction(module, entry.symbol + tail, real, operands, "");
    addAliases(entry, *function, tail);
    Builder builder(function);
    Value *x = function->getArg(0),
          *sign = module.getOrInsertGlobal("signgam", builder.getInt32Ty());
    builder.callSupport(
        "ulpineStoreGammaSign",
        {builder.widen(x), tail.empty() ? sign : function->getArg(1)});
    builder.CreateRet(builder.call(value, x));
  };
  add("", real);
  add("_r", {real, PointerType::getUnqual(module.getContext())});
}

/// The results of the scalar `body` in each lane.
static Values callForEachLane(Builder &builder, Function *body,
                              const Values &operands) {
  auto *type = cast<FixedVectorType>(operands[0]->getType());
  Values results(1 + body->getReturnType()->isStructTy(),
                 PoisonValue::get(type));
  for (uint64_t lane = 0; lane < type->getNumElements(); ++lane) {
    Values scalars = builder.resultsOf(
        builder.call(body, map_to_vector(operands, [&](Value *operand) {
                       return builder.CreateExtractElement(operand, lane);
                     })));
    for (auto [result, scalar] : zip_equal(results, scalars))
      result = builder.CreateInsertElement(result, scalar, lane);
  }
  return results;
}

/// Two results go through the vectors of pointers that follow the operand.
static void returnVectors(Builder &builder, const Values &results) {
  if (results.size() == 1) {
    builder.CreateRet(results[0]);
    return;
  }
  uint64_t lanes =
      cast<FixedVectorType>(results[0]->getType())->getNumElements();
  uint64_t index = 0;
  for (Argument &pointers : drop_begin(builder.function.args()))
    for (uint64_t i :
         seq(cast<FixedVectorType>(pointers.getType())->getNumElements())) {
      Value *result =
          builder.CreateExtractElement(results[index / lanes], index % lanes);
      builder.CreateStore(result, builder.CreateExtractElement(&pointers, i));
      ++index;
    }
  builder.CreateRetVoid();
}

void ulpine::libm::addVectorEntry(const Entry &entry, const VectorAbi &abi,
                                  Code code) {
  LLVMContext &context = code.fast->getContext();
  SmallVector<Type *> types(code.fast->getFunctionType()->params());
  ElementCount count = cast<VectorType>(types[0])->getElementCount();
  unsigned lanes = count.getKnownMinValue();
  Type *result = code.fast->getReturnType();
  bool isPair = result->isStructTy();
  std::string name =
      formatv("_ZGV{0}{1}{2}_{3}", abi.letter,
              abi.isScalable() ? "Mx" : "N" + std::to_string(lanes),
              std::string(types.size() + (isPair ? 2 : 0), 'v'), entry.symbol);
  if (isPair) {
    types.append(2 * lanes / abi.pointersPerRegister,
                 FixedVectorType::get(PointerType::getUnqual(context),
                                      abi.pointersPerRegister));
    result = Type::getVoidTy(context);
  }
  // The lanes that the mask leaves out may have any result.
  if (abi.isScalable())
    types.push_back(VectorType::get(Type::getInt1Ty(context), count));
  auto create = [&](const Twine &ownName) {
    llvm::Function *function = createFunction(*code.fast->getParent(), ownName,
                                              result, types, abi.features);
    function->setCallingConv(code.fast->getCallingConv());
    return function;
  };
  unsigned numOperands = code.fast->arg_size();

  llvm::Function *function = create(name);
  Builder builder(function);
  if (abi.level != Level::Baseline)
    builder.expect(builder.hasLevel(abi.level), [&] {
      // On its own, so that the entry needs no stack frame.
      llvm::Function *slow = create(name + ".lanes");
      slow->setLinkage(GlobalValue::InternalLinkage);
      Builder lanewise(slow);
      returnVectors(lanewise, callForEachLane(lanewise, code.slow,
                                              argumentsOf(*slow, numOperands)));
      builder.forwardTo(slow);
    });
  returnVectors(builder, builder.resultsOf(builder.call(
                             code.fast, argumentsOf(*function, numOperands))));
}
