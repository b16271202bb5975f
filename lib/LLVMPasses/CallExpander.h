//===- CallExpander.h - Expands the math of one LLVM function -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_LLVMPASSES_CALLEXPANDER_H
#define ULPINE_LIB_LLVMPASSES_CALLEXPANDER_H

#include "MathCall.h"
#include "ulpine/Catalog/Catalog.h"

#include <map>

namespace ulpine {

class CallExpander {
public:
  CallExpander(const llvm::Function &function, Target target,
               const LLVMExpandOptions &options);

  /// Whether the call is the chosen library's, or an intrinsic that the back
  /// end compiles rightly and without a call.
  bool mayStay(const MathCall &call) const;
  /// On an error, the call is unchanged.
  llvm::Error expand(const MathCall &call);
  llvm::Error expandComplex(const MathCall &call);

  using Values = llvm::SmallVector<llvm::Value *, 3>;
  Values emitFormula(llvm::IRBuilderBase &builder, const Formula &formula,
                     const Values &operands) const;

private:
  llvm::Expected<const Graph &> findLegalRecipe(const MathCall &call,
                                                const Function &function,
                                                const Format &format);
  Values emitGraph(llvm::IRBuilderBase &builder, const Graph &legal,
                   Values operands) const;

  Target target;
  const LLVMExpandOptions &options;
  bool allowsBranches;
  std::map<const Graph *, Graph> legalRecipes;
};

} // namespace ulpine

#endif // ULPINE_LIB_LLVMPASSES_CALLEXPANDER_H
