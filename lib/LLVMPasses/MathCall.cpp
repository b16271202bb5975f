//===- MathCall.cpp - Finds the math in LLVM IR ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MathCall.h"
#include "Placeholders.h"

#include "ulpine/Emit/LLVMEmitter.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using ulpine::Library;
using ulpine::MathCall;
using ulpine::Routine;
using Kind = ulpine::Target::Kind;

SmallVector<Value *, 3> MathCall::operands() const {
  auto *call = dyn_cast<CallInst>(instruction);
  return to_vector_of<Value *, 3>(call ? call->args()
                                       : instruction->operands());
}

void MathCall::replaceWith(IRBuilderBase &builder,
                           SmallVector<Value *, 3> results) const {
  auto pointers = operands();
  for (unsigned i = routine->results.size(); i > routine->numReturned; --i)
    builder.CreateStore(results.pop_back_val(), pointers.pop_back_val());
  Type *type = instruction->getType();
  if (type->isStructTy()) {
    Value *members = PoisonValue::get(type);
    for (auto [index, result] : enumerate(results))
      members = builder.CreateInsertValue(members, result, index);
    instruction->replaceAllUsesWith(members);
  } else if (!type->isVoidTy()) {
    instruction->replaceAllUsesWith(
        type->isIntOrIntVectorTy() ? builder.CreateZExtOrTrunc(results[0], type)
                                   : results[0]);
  }
  instruction->eraseFromParent();
}

const ulpine::Format *ulpine::findFormat(llvm::Type *type) {
  type = type->getScalarType();
  if (type->isBFloatTy())
    return &kBF16;
  if (type->isHalfTy() || type->isFloatTy() || type->isDoubleTy())
    return &formatOf(floatOfWidth(type->getScalarSizeInBits()));
  return nullptr;
}

static StringRef symbolOf(const Instruction &instruction) {
  if (instruction.getOpcode() == Instruction::FRem)
    return "llvm.frem";
  const auto *call = dyn_cast<CallInst>(&instruction);
  const Function *callee = call ? call->getCalledFunction() : nullptr;
  if (!callee)
    return "";
  if (callee->isIntrinsic())
    return Intrinsic::getBaseName(callee->getIntrinsicID());
  StringRef name = callee->getName();
  if (name.consume_front(ulpine::kPlaceholderPrefix))
    return name.split('#').first;
  // A front end links a vendor's library in as bodies that no one else sees.
  bool isLinkedIn =
      ulpine::isVendorSymbol(name) && callee->isDiscardableIfUnused();
  return callee->isDeclaration() || isLinkedIn ? name : "";
}

/// Any shape will do, and an f16 row serves bf16 too.
static bool matchesSignature(const MathCall &call, const Routine &routine) {
  auto matches = [](Type *given, ulpine::LaneType wanted) {
    given = given->getScalarType();
    return given == toLLVMType(wanted, given->getContext()) ||
           (given->isBFloatTy() && wanted == ulpine::LaneType::F16);
  };
  Type *returned = call.instruction->getType();
  ArrayRef<Type *> results = returned->isStructTy()
                                 ? returned->subtypes()
                                 : ArrayRef(&returned, !returned->isVoidTy());
  SmallVector<Type *> operands =
      map_to_vector(call.operands(), std::mem_fn(&Value::getType));
  size_t numValues = routine.operands.size();
  return operands.size() ==
             numValues + routine.results.size() - routine.numReturned &&
         equal(ArrayRef(operands).take_front(numValues), routine.operands,
               matches) &&
         all_of(drop_begin(operands, numValues), IsaPred<PointerType>) &&
         equal(results,
               ArrayRef(routine.results).take_front(routine.numReturned),
               matches);
}

/// Rust and Fortran have no errno for math. C has, but -fno-math-errno leaves
/// no mark on a function that clang does not know, so there the source decides.
static bool mayReadErrno(const Module &module, StringRef symbol) {
  if (const NamedMDNode *producers = module.getNamedMetadata("llvm.ident"))
    if (all_of(producers->operands(), [](const MDNode *producer) {
          StringRef name = cast<MDString>(producer->getOperand(0))->getString();
          return name.contains("rustc") || name.contains("flang");
        }))
      return false;
  static const Regex unknownToClang(
      "^(exp10|a?(sin|cos|tan)2?pi|rsqrt|powr)f?$|^lgammaf?_r$");
  return !unknownToClang.match(symbol) ||
         module.getNamedValue("__errno_location");
}

static StringRef findObstacle(const MathCall &call, bool ignoresErrno) {
  const auto *instruction = dyn_cast<CallInst>(call.instruction);
  if (!instruction || !call.routine ||
      call.routine->library == Library::Intrinsics)
    return "";
  if (instruction->isNoBuiltin())
    return "it is marked nobuiltin; compile without -fno-builtin or "
           "-ffreestanding";
  if (call.routine->library != Library::Libm ||
      ulpine::isPlaceholder(*instruction->getCalledOperand()))
    return "";
  const Function &caller = *instruction->getFunction();
  if (caller.hasFnAttribute("no-builtins") ||
      caller.hasFnAttribute(("no-builtin-" + call.symbol).str()))
    return "its caller is marked no-builtin; compile without -fno-builtin";
  // Those that store through a pointer have no error to report.
  if (ignoresErrno || instruction->onlyAccessesArgMemory() ||
      caller.getParent()->getTargetTriple().isGPU() ||
      is_contained({"frexp", "frexpf", "modf", "modff"}, call.symbol) ||
      !mayReadErrno(*caller.getParent(), call.symbol))
    return "";
  return "it may set errno; compile with -fno-math-errno, or give Ulpine the "
         "option ignore-errno";
}

std::vector<MathCall> ulpine::findMathCalls(llvm::Function &function,
                                            const LLVMExpandOptions &options) {
  std::vector<MathCall> calls;
  for (Instruction &instruction : instructions(function)) {
    MathCall call{&instruction, symbolOf(instruction), nullptr};
    StringRef constrained = call.symbol;
    ArrayRef<const Routine *> named =
        findRoutines(constrained.consume_front("llvm.experimental.constrained.")
                         ? ("llvm." + constrained).str()
                         : call.symbol.str());
    const auto *match = find_if(named, [&](const Routine *routine) {
      return matchesSignature(call, *routine);
    });
    if (match != named.end())
      call.routine = *match;
    // Sign operations need no recipe in any type.
    bool isUnserved =
        isVendorSymbol(call.symbol) ||
        (!named.empty() && call.symbol.starts_with("llvm.") &&
         !is_contained({"llvm.fabs", "llvm.copysign"}, call.symbol));
    if ((call.routine || isUnserved) &&
        options.filter.allows(named.empty() ? "" : named[0]->meaning->op)) {
      call.obstacle = findObstacle(call, options.ignoresErrno);
      calls.push_back(call);
    }
  }
  return calls;
}

bool ulpine::needsRecipes(llvm::Function &function,
                          const LLVMExpandOptions &options) {
  return any_of(findMathCalls(function, options),
                std::mem_fn(&MathCall::isLong));
}

bool ulpine::hasFma(const llvm::Function &function) {
  StringRef processor =
      function.getFnAttribute("target-cpu").getValueAsString();
  bool found =
      !processor.empty() && !errorToBool(Target::parse(processor).takeError());
  for (StringRef feature : split(
           function.getFnAttribute("target-features").getValueAsString(), ','))
    if (feature.drop_front(!feature.empty()) == "fma")
      found = feature.front() == '+';
  return found;
}

Expected<ulpine::Target>
ulpine::findTarget(const llvm::Function &function,
                   const std::optional<Target> &given) {
  if (function.hasFnAttribute(Attribute::StrictFP))
    return createStringError("it is strictfp, and the recipes keep neither the "
                             "rounding mode nor the exception flags; compile "
                             "it without FENV_ACCESS");
  if (given)
    return *given;
  const Triple &triple = function.getParent()->getTargetTriple();
  std::string processor =
      function.getFnAttribute("target-cpu").getValueAsString().str();
  if (triple.isAMDGCN() || triple.isNVPTX() || triple.isAArch64()) {
    Kind kind = triple.isAArch64() ? Kind::AArch64
                : triple.isNVPTX() ? Kind::Nvidia
                                   : Kind::Amd;
    return Target{kind, processor.empty() ? "generic" : processor, ""};
  }
  if (triple.getArch() == Triple::UnknownArch)
    return Target();
  if (triple.getArch() != Triple::x86_64)
    return createStringError("Ulpine has no recipes for " +
                             triple.getArchName());

  if (!hasFma(function))
    return createStringError("its CPU has no fused multiply-add (FMA); compile "
                             "with -march=x86-64-v3 or later");
  return Target{Kind::X86, processor, ""};
}
