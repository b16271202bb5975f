//===- Obstacles.cpp - What keeps a call from being replaced --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Obstacles.h"
#include "SideEffects.h"

#include "ulpine/Vendor/Spellings.h"

#include "llvm/IR/Module.h"

using namespace llvm;

/// Clang writes a call of `log2` as an intrinsic even where the file defines
/// that function, and the back end then calls the definition. Within it, the
/// intrinsic can only mean the math.
static bool standsForOwnFunction(const ulpine::MathCall &call) {
  const Module &module = *call.instruction->getModule();
  StringRef name = call.symbol;
  if (!name.consume_front("llvm.") || !ulpine::isCOrCpp(module) ||
      module.getTargetTriple().isGPU())
    return false;
  bool isDouble = call.operandType(0)->getScalarType()->isDoubleTy();
  const Function *own =
      module.getFunction((name + (isDouble ? "" : "f")).str());
  return own && !own->isDeclarationForLinker() && !own->hasLocalLinkage() &&
         own != call.instruction->getFunction() &&
         any_of(ulpine::findRoutines(own->getName()),
                [](const ulpine::Routine *routine) {
                  return routine->library == ulpine::Library::Libm;
                });
}

StringRef ulpine::findObstacle(const MathCall &call,
                               const LLVMExpandOptions &options) {
  const auto *instruction = dyn_cast<CallBase>(call.instruction);
  // With no recipe, the removal of an obstacle would be no way out.
  if (!instruction || call.isPlaceholder() ||
      !(call.complex || (call.routine && call.routine->canBeExpanded())))
    return "";
  Library library =
      call.complex ? call.complex->library : call.routine->library;
  if (library == Library::Intrinsics && standsForOwnFunction(call))
    return "it stands for this file's own function of that name; rename that "
           "function, and call the one that you mean";
  if (library >= Library::Intrinsics ||
      (call.complex && call.complex->isHelper))
    return "";
  if (instruction->isNoBuiltin())
    return "it is marked nobuiltin; compile without -fno-builtin or "
           "-ffreestanding";
  const llvm::Function &caller = *instruction->getFunction();
  if (call.isLinkedIn() &&
      !instruction->getCalledFunction()->isDiscardableIfUnused())
    return "the module exports a body for it, which may be your own; link the "
           "vendor's library later, or with --internalize";
  if (call.routine && call.routine->mayBeUsersOwn() && !options.assumesC23)
    return kMayBeUsersOwn;
  if (library != Library::Libm || isVectorAbiSymbol(call.symbol))
    return "";
  if (caller.hasFnAttribute("no-builtins") ||
      caller.hasFnAttribute(("no-builtin-" + call.symbol).str()))
    return "its caller is marked no-builtin; compile without -fno-builtin";
  // In a strictfp function, -fno-math-errno is no way out.
  if (caller.hasFnAttribute(Attribute::StrictFP) ||
      planErrno(call, options) != ErrnoPlan::KeepCall)
    return "";
  return "it may set errno; compile with -fno-math-errno, or give Ulpine the "
         "option ignore-errno";
}

std::string ulpine::explainMismatch(const MathCall &call) {
  if (call.symbol.starts_with("llvm."))
    return "there are recipes for half, bfloat, float and double, with 32-bit "
           "exponents; convert the operands";
  if (findComplexRoutine(call.symbol) ||
      !findRoutinesIn(*call.instruction->getModule(), call.symbol).empty())
    return isVectorAbiSymbol(call.symbol)
               ? "Ulpine cannot expand this vector form; compile without a "
                 "vector library, or link libulpine-libm"
               : "its signature is not the library's; pass each operand by "
                 "value, in the function's own type";
  if (isVendorSymbol(call.symbol))
    return (whyNotRaised(call.symbol) + "; link the vendor's library").str();
  return whyLeftToLibm(call.symbol).str();
}
