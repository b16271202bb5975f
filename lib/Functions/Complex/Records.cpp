//===- Records.cpp - The family's functions -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Shared/Records.h"
#include "Complex/Formulas.h"

namespace ulpine::recipes {

/// `routines` has OCML's name and the C library's, if they have one.
static Function record(llvm::StringLiteral name, llvm::StringLiteral opName,
                       llvm::StringLiteral definition, Formula formula,
                       std::array<llvm::StringRef, 2> routines,
                       std::array<llvm::StringRef, 2> errorFloor = {}) {
  return {.name = name,
          .opName = opName,
          .definition = definition,
          .candidates = {{{}, std::move(formula), 32}},
          .facts = Shape{.symmetry = {None, None},
                         .range = kAnyNumber,
                         .identityOrder = 0,
                         .domain = Complex,
                         .reach = 1600,
                         .period = std::numbers::pi / 2,
                         .everyday = {-10, 10},
                         .errorFloor = errorFloor},
          .derivatives = {},
          .routines = {"", routines[0], routines[1]},
          .resultNames = {"real", "imag"}};
}

Records recordsOfComplex() {
  namespace c = complex;
  constexpr std::array<llvm::StringRef, 2> kModulus = {"the modulus",
                                                       "the modulus"};
  // clang-format off
  return {
      record("cabs", "complex.abs", "The modulus of z", formulaOf(c::modulus), {"cabs", "cabs"}),
      record("carg", "complex.angle", "The angle of z", formulaOf(c::argument), {"", "carg"}),
      record("csqrt", "complex.sqrt", "The square root", formulaOf(c::sqrt), {"csqrt", "csqrt"}),
      record("crsqrt", "complex.rsqrt", "1 / sqrt(z)", formulaOf(c::rsqrt), {}),
      record("cexp", "complex.exp", "e^z", formulaOf(c::exp), {"cexp", "cexp"}),
      record("cexpm1", "complex.expm1", "e^z - 1", formulaOf(c::expm1), {}),
      record("clog", "complex.log", "The logarithm", formulaOf(c::log), {"clog", "clog"}),
      record("clog1p", "complex.log1p", "log(1 + z)", formulaOf(c::log1p), {}),
      record("csin", "complex.sin", "The sine", formulaOf(c::sin), {"csin", "csin"}),
      record("ccos", "complex.cos", "The cosine", formulaOf(c::cos), {"ccos", "ccos"}),
      record("ctan", "complex.tan", "The tangent", formulaOf(c::tan), {"ctan", "ctan"}),
      // MLIR has no op for the next two. The names serve the option `ops`.
      record("csinh", "complex.sinh", "(e^z - e^-z) / 2", formulaOf(c::sinh), {"csinh", "csinh"}),
      record("ccosh", "complex.cosh", "(e^z + e^-z) / 2", formulaOf(c::cosh), {"ccosh", "ccosh"}),
      record("ctanh", "complex.tanh", "sinh(z) / cosh(z)", formulaOf(c::tanh), {"ctanh", "ctanh"}),
      record("cmul", "complex.mul", "z w", formulaOf(c::times), {"", "__mulsc3|__muldc3"}, kModulus),
      record("cdiv", "complex.div", "z / w", formulaOf(c::over), {"cdiv", "__divsc3|__divdc3"}, kModulus),
      record("cpow", "complex.pow", "z^w", formulaOf(c::pow), {"", "cpow"},
             {"the modulus, times max(1, 2^-31 abs(w) min(1, abs(log z)))",
              "the modulus, times max(1, abs(w) min(1, abs(log z)) / 4)"}),
  };
  // clang-format on
}

} // namespace ulpine::recipes
