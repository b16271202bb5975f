//===- MathCall.cpp - Finds the math in LLVM IR ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MathCall.h"

#include "ulpine/Emit/LLVMEmitter.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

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
  if (!callee || !callee->isDeclaration())
    return "";
  if (callee->isIntrinsic())
    return Intrinsic::getBaseName(callee->getIntrinsicID());
  StringRef name = callee->getName();
  if (name.consume_front(ulpine::kPlaceholderPrefix))
    return name.split('#').first;
  return call->isNoBuiltin() ? "" : name;
}

/// Any shape will do, and an f16 row serves bf16 too.
static bool matchesSignature(const MathCall &call, const Routine &routine) {
  auto matches = [](Type *given, ulpine::Type wanted) {
    given = given->getScalarType();
    return given == toLLVMType(wanted, given->getContext()) ||
           (given->isBFloatTy() && wanted == ulpine::Type::F16);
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

static bool maySetErrno(const MathCall &call) {
  // Those that store through a pointer have no error to report.
  bool storesOnly =
      is_contained({"frexp", "frexpf", "modf", "modff"}, call.symbol);
  return call.routine->library == Library::Libm && !storesOnly &&
         !call.instruction->getModule()->getTargetTriple().isGPU() &&
         !cast<CallInst>(call.instruction)->onlyAccessesArgMemory();
}

std::vector<MathCall> ulpine::findMathCalls(llvm::Function &function) {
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
    if (call.routine ? !maySetErrno(call)
                     : isVendorSymbol(call.symbol) ||
                           (!named.empty() && call.symbol.starts_with("llvm.")))
      calls.push_back(call);
  }
  return calls;
}

Expected<ulpine::Target>
ulpine::findTarget(const llvm::Function &function,
                   const std::optional<Target> &given) {
  if (function.hasFnAttribute(Attribute::StrictFP))
    return createStringError("it is strictfp, and the recipes keep neither the "
                             "rounding mode nor the exception flags");
  if (given)
    return *given;
  const Triple &triple = function.getParent()->getTargetTriple();
  std::string processor =
      function.getFnAttribute("target-cpu").getValueAsString().str();
  if (triple.isGPU() || triple.isAArch64()) {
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

  bool hasFma =
      !processor.empty() && !errorToBool(Target::parse(processor).takeError());
  for (StringRef feature : split(
           function.getFnAttribute("target-features").getValueAsString(), ','))
    if (feature.drop_front(!feature.empty()) == "fma")
      hasFma = feature.front() == '+';
  if (!hasFma)
    return createStringError("its CPU has no fused multiply-add (FMA); compile "
                             "with -march=x86-64-v3 or later");
  return Target{Kind::X86, processor, ""};
}
