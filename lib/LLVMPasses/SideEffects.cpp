//===- SideEffects.cpp - errno and signgam --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Another file may read either, so nothing in the module shows that they are
// unused. The stores have no branch, so that a loop can still vectorise.
//
//===----------------------------------------------------------------------===//

#include "SideEffects.h"
#include "Placeholders.h"

#include "ulpine/Vendor/Spellings.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Regex.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using ulpine::ErrnoPlan;
using ulpine::MathCall;

/// EDOM and ERANGE, in glibc and on Windows.
static constexpr int kDomainErrno = 33, kRangeErrno = 34;

namespace {
/// The errors that a function can have.
enum MathErrors : uint8_t {
  NoError = 0,
  NewNaN = 1,      ///< EDOM: a NaN from numbers.
  NewInfinity = 2, ///< ERANGE: a pole or an overflow.
  NewZero = 4,     ///< ERANGE: an underflow to zero.
  TinyStep = 8,    ///< ERANGE: a step to a zero or a subnormal number.
  NoExponent = 16, ///< EDOM: the operand is zero, infinite or NaN.
};
} // namespace

/// As glibc reports them.
static unsigned findErrors(const MathCall &call) {
  // These two are `hypot` and `atan2`. C lets the others leave errno alone.
  if (call.complex)
    return StringSwitch<unsigned>(call.complex->function->opName)
        .Case("complex.abs", NewInfinity)
        .Case("complex.angle", NewZero)
        .Default(NoError);
  StringRef name = StringRef(call.routine->symbol).split('.').first;
  name.consume_back("_r");
  if (call.routine->operands[0] == ulpine::LaneType::F32)
    name.consume_back("f");
  return StringSwitch<unsigned>(name)
      .Cases({"asinh", "atan", "atanpi", "cbrt", "erf", "tanh"}, NoError)
      .Cases({"acos", "asin", "acosh", "cos", "sin", "sincos", "tan"}, NewNaN)
      .Cases({"acospi", "asinpi", "cospi", "sinpi"}, NewNaN)
      .Cases({"fmod", "remainder", "sqrt"}, NewNaN)
      .Cases({"cosh", "expm1", "fdim", "hypot", "lgamma", "sinh"}, NewInfinity)
      .Cases({"atan2", "atan2pi", "erfc"}, NewZero)
      .Cases({"exp", "exp2", "exp10", "ldexp", "scalbn"}, NewInfinity | NewZero)
      .Cases({"pow", "powr", "tgamma"}, NewNaN | NewInfinity | NewZero)
      .Case("nextafter", NewInfinity | TinyStep)
      .Case("ilogb", NoExponent)
      .Default(call.routine->isExact() ? NoError : NewNaN | NewInfinity);
}

/// Empty if the math library of this system sets no `errno`, or is unknown.
static StringRef findErrnoAccessor(const Triple &triple) {
  if (triple.isOSWindows())
    return "_errno";
  return triple.isOSGlibc() && !triple.isMusl() ? "__errno_location" : "";
}

static bool comesFrom(const Module &module, StringRef compiler) {
  const NamedMDNode *producers = module.getNamedMetadata("llvm.ident");
  return producers && all_of(producers->operands(), [&](const MDNode *name) {
           return cast<MDString>(name->getOperand(0))
               ->getString()
               .contains(compiler);
         });
}

bool ulpine::isCOrCpp(const Module &module) {
  // Clang always sets the flag.
  return module.getModuleFlag("wchar_size");
}

static bool isScalarLibmCall(const MathCall &call) {
  const auto *instruction = dyn_cast<CallBase>(call.instruction);
  return instruction && !call.isPlaceholder() &&
         (call.complex ? call.complex->library : call.routine->library) ==
             ulpine::Library::Libm &&
         !ulpine::isVectorAbiSymbol(call.symbol) &&
         !instruction->getModule()->getTargetTriple().isGPU();
}

ErrnoPlan ulpine::planErrno(const MathCall &call,
                            const LLVMExpandOptions &options) {
  // Those that store through a pointer have no error to report.
  if (options.ignoresErrno || !isScalarLibmCall(call) ||
      cast<CallBase>(call.instruction)->onlyAccessesArgMemory() ||
      is_contained({"frexp", "frexpf", "modf", "modff"}, call.symbol))
    return ErrnoPlan::Nothing;
  const Module &module = *call.instruction->getModule();
  bool isNamed = any_of(
      std::array{"__errno_location", "__errno", "_errno"},
      [&](const char *accessor) { return module.getNamedValue(accessor); });
  if (!isNamed && (comesFrom(module, "rustc") || comesFrom(module, "flang")))
    return ErrnoPlan::Nothing;
  // -fno-math-errno leaves no mark on these, so it would be no way out.
  static const Regex unknownToClang(
      "^(exp10|a?(sin|cos|tan)2?pi|rsqrt|powr)f?$|^lgammaf?(_r)?$|f(32x?|64)$");
  bool isUnknown = unknownToClang.match(call.symbol);
  // An exact function that stays is not told of.
  bool mustGo = options.requiresAll && call.routine && call.routine->isExact();
  if (!options.setsErrno && !isUnknown && !mustGo)
    return ErrnoPlan::KeepCall;
  if (!(isNamed || isCOrCpp(module)) || findErrors(call) == NoError ||
      (call.routine && call.operandType(0)->isVectorTy()))
    return ErrnoPlan::Nothing;
  if (!findErrnoAccessor(module.getTargetTriple()).empty())
    return ErrnoPlan::SetInline;
  return isUnknown && !isNamed ? ErrnoPlan::Nothing : ErrnoPlan::KeepCall;
}

/// Tells `errno` and `signgam` from each other and from a loop's floats, so
/// that both can stay in registers.
static void describeAccess(Instruction *access, bool isErrno) {
  if (NamedMDNode *tags =
          access->getModule()->getNamedMetadata("llvm.errno.tbaa");
      tags && tags->getNumOperands() == 1)
    access->setMetadata(LLVMContext::MD_tbaa, tags->getOperand(0));
  MDBuilder metadata(access->getContext());
  MDNode *scope = metadata.createAliasScope(
      "errno", metadata.createAliasScopeDomain("ulpine"));
  access->setMetadata(isErrno ? LLVMContext::MD_alias_scope
                              : LLVMContext::MD_noalias,
                      MDNode::get(access->getContext(), scope));
}

/// The imaginary part of a complex number comes first, as `atan2` takes it.
static SmallVector<Value *> readRealOperands(IRBuilderBase &builder,
                                             const MathCall &call) {
  if (call.complex) {
    auto parts =
        readParts(builder, cast<CallBase>(*call.instruction), *call.complex);
    return {parts[1], parts[0]};
  }
  return filter_to_vector(call.operands(), [](const Value *operand) {
    return operand->getType()->isFloatingPointTy();
  });
}

static void storeErrno(IRBuilderBase &builder, const MathCall &call) {
  Module &module = *call.instruction->getModule();
  SmallVector<Value *> operands = readRealOperands(builder, call);
  auto is = [&](Value *value, FPClassTest classes) {
    return builder.createIsFPClass(value, classes);
  };
  auto andOperandsAre = [&](Value *condition, FPClassTest classes) {
    for (Value *operand : operands)
      condition = builder.CreateAnd(condition, is(operand, classes));
    return condition;
  };
  Value *x = operands.front(), *result = call.instruction;
  if (call.complex)
    result = builder.CreateBitCast(result, x->getType());
  else if (call.routine->numReturned == 0)
    result = builder.CreateLoad(x->getType(), call.operands().back());

  unsigned errors = findErrors(call);
  SmallVector<Value *> ofDomain, ofRange;
  if (errors & NewNaN)
    ofDomain.push_back(andOperandsAre(is(result, fcNan), ~fcNan));
  if (errors & NoExponent)
    ofDomain.push_back(is(x, fcZero | fcInf | fcNan));
  if (errors & NewInfinity)
    ofRange.push_back(andOperandsAre(is(result, fcInf), fcFinite));
  if (errors & NewZero)
    ofRange.push_back(andOperandsAre(
        builder.CreateAnd(is(result, fcZero), is(x, ~fcZero)), fcFinite));
  if (errors & TinyStep)
    ofRange.push_back(
        builder.CreateAnd({is(result, fcZero | fcSubnormal), is(x, ~fcZero),
                           builder.CreateFCmpUNE(x, result)}));

  CallInst *address = builder.CreateCall(module.getOrInsertFunction(
      findErrnoAccessor(module.getTargetTriple()), builder.getPtrTy()));
  address->setDoesNotAccessMemory();
  address->setDoesNotThrow();
  address->addFnAttr(Attribute::WillReturn);
  LoadInst *before = builder.CreateLoad(builder.getInt32Ty(), address);
  describeAccess(before, /*isErrno=*/true);
  Value *after = before;
  for (const auto &[signs, code] :
       {std::pair(ofDomain, kDomainErrno), {ofRange, kRangeErrno}})
    if (!signs.empty())
      // Under `nnan` or `ninf`, an error's result is poison.
      after = builder.CreateSelect(
          ulpine::asOneComparison(
              builder, builder.CreateFreeze(builder.CreateOr(signs))),
          builder.getInt32(code), after);
  describeAccess(builder.CreateStore(after, address), /*isErrno=*/true);
}

static bool setsSigngam(const MathCall &call) {
  const Module &module = *call.instruction->getModule();
  const GlobalValue *named = module.getNamedValue("signgam");
  // In ISO C, a program may use that name for something of its own.
  return call.function() && call.function()->name == "lgamma" &&
         call.routine->meaning->isOpAlone() && isScalarLibmCall(call) &&
         call.instruction->getType()->isFloatingPointTy() &&
         !module.getTargetTriple().isOSWindows() &&
         (named ? named->isDeclaration() : ulpine::isCOrCpp(module));
}

/// The reference is weak, so that a program that never reads it needs no libm.
static void storeSigngam(IRBuilderBase &builder, const MathCall &call,
                         const ulpine::CallExpander &expander) {
  Module &module = *call.instruction->getModule();
  Type *integer = builder.getInt32Ty();
  GlobalValue *signgam = module.getNamedValue("signgam");
  if (!signgam)
    signgam = new GlobalVariable(module, integer, /*isConstant=*/false,
                                 GlobalValue::ExternalWeakLinkage, nullptr,
                                 "signgam");
  constexpr StringLiteral kUnread = "ulpine.signgam";
  Value *unread = module.getOrInsertGlobal(kUnread, integer, [&] {
    return new GlobalVariable(module, integer, /*isConstant=*/false,
                              GlobalValue::PrivateLinkage, builder.getInt32(0),
                              kUnread);
  });
  Value *x = call.operands()[0];
  Value *sign = expander.emitFormula(
      builder, ulpine::findRoutines("lgamma_r")[0]->meaning->formula,
      {x, x})[1];
  Value *address =
      builder.CreateSelect(builder.CreateIsNull(signgam), unread, signgam);
  describeAccess(builder.CreateStore(sign, address), /*isErrno=*/false);
}

void ulpine::spellOutSideEffects(llvm::Function &function, const Target &target,
                                 const LLVMExpandOptions &options) {
  // The library's own routines have the side effects.
  if (options.library)
    return;
  for (MathCall &call : findMathCalls(function, options)) {
    if (!(call.complex || (call.routine && call.routine->canBeExpanded())) ||
        !call.obstacle.empty())
      continue;
    bool setsErrno = planErrno(call, options) == ErrnoPlan::SetInline;
    if (!setsErrno && !setsSigngam(call))
      continue;
    if (auto *invoke = dyn_cast<InvokeInst>(call.instruction))
      call.instruction = changeToCall(invoke);
    IRBuilder<> builder(call.instruction->getNextNode());
    builder.SetCurrentDebugLocation(call.instruction->getDebugLoc());
    if (setsErrno)
      storeErrno(builder, call);
    if (setsSigngam(call))
      storeSigngam(builder, call, CallExpander(function, target, options));
    auto *instruction = cast<CallInst>(call.instruction);
    instruction->setTailCallKind(CallInst::TCK_None);
    instruction->setMemoryEffects(MemoryEffects::argMemOnly());
  }
}
