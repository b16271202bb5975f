//===- LLVMInput.cpp - LLVM IR as input to the MLIR passes ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LLVMInput.h"

#include "ulpine/Dialect/Attributes.h"
#include "ulpine/Dialect/Ops.h"
#include "ulpine/Driver/Retarget.h"
#include "ulpine/Driver/ToolSupport.h"
#include "ulpine/Vendor/Routines.h"

#include "mlir/IR/Diagnostics.h"
#include "mlir/Target/LLVMIR/Import.h"
#include "mlir/Target/LLVMIR/LLVMImportInterface.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

static constexpr StringLiteral kNoBuiltinPrefix = "nobuiltin.";

Expected<std::unique_ptr<Module>> ulpine::parseLLVM(MemoryBufferRef source,
                                                    LLVMContext &context,
                                                    raw_ostream &diagnostics) {
  SMDiagnostic problem;
  std::unique_ptr<Module> module = parseIR(source, problem, context);
  if (!module) {
    problem.print(nullptr, diagnostics);
    return make_error<AlreadyReported>();
  }
  std::string problems;
  raw_string_ostream os(problems);
  if (verifyModule(*module, &os))
    return createStringError("invalid LLVM IR: " + StringRef(problems).trim());
  return module;
}

StringRef ulpine::findProcessor(const Module &module) {
  for (const llvm::Function &function : module)
    if (function.hasFnAttribute("target-cpu"))
      return function.getFnAttribute("target-cpu").getValueAsString();
  return "";
}

/// The LLVM dialect drops `nobuiltin` from a call, so such a call goes by
/// another name while the module is MLIR.
static void hideNoBuiltinCalls(Module &module, mlir::MLIRContext &context) {
  for (Function &function : make_early_inc_range(module)) {
    if (!function.isDeclaration() ||
        ulpine::findRoutines(function.getName()).empty())
      continue;
    for (User *user : make_early_inc_range(function.users())) {
      auto *call = dyn_cast<CallBase>(user);
      if (!call || call->getCalledOperand() != &function ||
          !call->isNoBuiltin())
        continue;
      mlir::emitWarning(mlir::UnknownLoc::get(&context))
          << "the call of '" << function.getName() << "' in '"
          << call->getFunction()->getName()
          << "' is not raised: it is marked nobuiltin";
      call->setCalledFunction(module.getOrInsertFunction(
          (kNoBuiltinPrefix + function.getName()).str(),
          call->getFunctionType(), function.getAttributes()));
    }
  }
}

void ulpine::restoreNoBuiltinCalls(Module &module) {
  for (llvm::Function &hidden : make_early_inc_range(module)) {
    StringRef name = hidden.getName();
    if (!name.consume_front(kNoBuiltinPrefix))
      continue;
    for (User *user : hidden.users())
      cast<CallBase>(user)->addFnAttr(Attribute::NoBuiltin);
    hidden.replaceAllUsesWith(module
                                  .getOrInsertFunction(name,
                                                       hidden.getFunctionType(),
                                                       hidden.getAttributes())
                                  .getCallee());
    hidden.eraseFromParent();
  }
}

namespace {
/// Keeps a call's `!fpmath`, which the LLVM dialect drops, as its budget.
struct BudgetImport : mlir::LLVMImportDialectInterface {
  using LLVMImportDialectInterface::LLVMImportDialectInterface;

  SmallVector<unsigned> getSupportedMetadata(LLVMContext &) const override {
    return {LLVMContext::MD_fpmath};
  }

  LogicalResult setMetadataAttrs(mlir::OpBuilder &builder, unsigned,
                                 MDNode *node, mlir::Operation *op,
                                 mlir::LLVM::ModuleImport &) const override {
    op->setDiscardableAttr(ulpine::kMaxUlpAttribute,
                           builder.getF64FloatAttr(
                               mdconst::extract<ConstantFP>(node->getOperand(0))
                                   ->getValueAPF()
                                   .convertToDouble()));
    return success();
  }
};
} // namespace

Expected<mlir::OwningOpRef<mlir::ModuleOp>>
ulpine::importLLVM(std::unique_ptr<Module> module, const Backend &backend,
                   mlir::MLIRContext &context) {
  if (Error error = retarget(*module, backend.getTarget()))
    return error;
  module->setDataLayout(backend.getDataLayout());
  hideNoBuiltinCalls(*module, context);
  context.getOrLoadDialect<dialect::UlpineDialect>()
      ->addInterfaces<BudgetImport>();
  // The lowering sets the target's whole data layout again.
  mlir::ScopedDiagnosticHandler quiet(
      &context, [](mlir::Diagnostic &diagnostic) {
        return success(StringRef(diagnostic.str())
                           .starts_with("unhandled data layout token"));
      });
  mlir::OwningOpRef<mlir::ModuleOp> imported = mlir::translateLLVMIRToModule(
      std::move(module), &context, /*emitExpensiveWarnings=*/false);
  if (!imported)
    return make_error<AlreadyReported>();
  return imported;
}
