//===- Obstacles.cpp - What keeps a call from being replaced --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Obstacles.h"
#include "Placeholders.h"

#include "ulpine/Vendor/Spellings.h"

#include "llvm/IR/Module.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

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
      "^(exp10|a?(sin|cos|tan)2?pi|rsqrt|powr)f?$|^lgammaf?(_r)?$|f(32x?|64)$");
  return !unknownToClang.match(symbol) ||
         module.getNamedValue("__errno_location");
}

StringRef ulpine::findObstacle(const MathCall &call, bool ignoresErrno) {
  const auto *instruction = dyn_cast<CallBase>(call.instruction);
  // With no recipe, the removal of an obstacle would be no way out.
  if (!instruction || isPlaceholder(*instruction->getCalledOperand()) ||
      !(call.complex || (call.routine && call.routine->canBeExpanded())))
    return "";
  Library library =
      call.complex ? call.complex->library : call.routine->library;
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
  if (library != Library::Libm || isVectorAbiSymbol(call.symbol))
    return "";
  if (caller.hasFnAttribute("no-builtins") ||
      caller.hasFnAttribute(("no-builtin-" + call.symbol).str()))
    return "its caller is marked no-builtin; compile without -fno-builtin";
  if (call.function() && call.function()->name == "lgamma" &&
      call.routine->meaning->isOpAlone() &&
      caller.getParent()->getNamedValue("signgam"))
    return "it sets signgam, which the module uses; call lgamma_r";
  // Those that store through a pointer have no error to report.
  if (ignoresErrno || instruction->onlyAccessesArgMemory() ||
      caller.getParent()->getTargetTriple().isGPU() ||
      is_contained({"frexp", "frexpf", "modf", "modff"}, call.symbol) ||
      !mayReadErrno(*caller.getParent(), call.symbol))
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
