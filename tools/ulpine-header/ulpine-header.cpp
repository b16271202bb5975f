//===- ulpine-header.cpp - Writes ulpine/math.h ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Catalog/Catalog.h"
#include "ulpine/Emit/CEmitter.h"
#include "ulpine/Emit/Legalize.h"

#include "llvm/Support/InitLLVM.h"

using namespace ulpine;

static constexpr llvm::StringLiteral kPrelude =
#include "Prelude.inc"
    ;

static constexpr llvm::StringLiteral kEnd = R"c(
#if defined(__clang__) && defined(__x86_64__) && !defined(ULPINE_ON_GPU)
#pragma float_control(pop)
#endif

#undef ULPINE_COPY
#undef ULPINE_FUNCTION
#undef ULPINE_HELPERS
#undef ULPINE_MATH32
#undef ULPINE_MATH64
#undef ULPINE_ON_GPU

#endif /* ULPINE_MATH_H */
)c";

static std::string printBody(const Function &function, const Graph &recipe,
                             llvm::StringRef target) {
  std::vector<std::string> operands = {"x"};
  if (function.numOperands() == 2)
    operands.push_back(function.formula.takesInteger
                           ? ("(" + toCType(recipe.inputs[1]) + ")n").str()
                           : "y");
  std::string body;
  llvm::raw_string_ostream os(body);
  std::vector<std::string> results = emitC(
      legalize(recipe, {llvm::cantFail(Target::parse(target))}), operands, os);
  if (results.size() == 1)
    os << "  return " << results[0] << ";\n";
  else
    os << "  *sine = " << results[0] << ";\n  *cosine = " << results[1]
       << ";\n";
  return body;
}

static llvm::Error printFunction(const Function &function, const Format &format,
                                 llvm::raw_ostream &os) {
  llvm::Expected<const Graph &> recipe = selectRecipe(function, format);
  if (!recipe)
    return recipe.takeError();
  llvm::StringRef real = toCType(format.carrier());
  bool hasTwoResults = function.formula.numResults == 2;
  os << "\nULPINE_FUNCTION " << (hasTwoResults ? "void" : real) << " ulpine_"
     << (function.name == "fpowi" ? "powi" : function.name)
     << (&format == &kF32 ? "f(" : "(") << real << " x";
  if (function.formula.takesInteger)
    os << ", int" << format.width << "_t n";
  else if (function.numOperands() == 2)
    os << ", " << real << " y";
  if (hasTwoResults)
    os << ", " << real << " *sine, " << real << " *cosine";
  os << ") {\n";

  // The oldest GPU needs nothing that C lacks.
  std::string onGpu = printBody(function, *recipe, "sm_50"),
              onCpu = printBody(function, *recipe, "portable");
  os << (onGpu == onCpu ? onCpu
                        : "#ifdef ULPINE_ON_GPU\n" + onGpu + "#else\n" + onCpu +
                              "#endif\n")
     << "}\n";
  return llvm::Error::success();
}

static llvm::Error printHeader(llvm::raw_ostream &os) {
  os << kPrelude;
  for (const Function &function : allFunctions())
    for (const Format *format : {&kF32, &kF64})
      if (function.isCertified())
        if (llvm::Error error = printFunction(function, *format, os))
          return error;
  os << kEnd;
  return llvm::Error::success();
}

int main(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv);
  llvm::ExitOnError("ulpine-header: ")(
      llvm::writeToOutput(argc > 1 ? argv[1] : "-", printHeader));
  return 0;
}
