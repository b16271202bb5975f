//===- Function.cpp - The functions that Ulpine knows ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Catalog/Function.h"

#include "ulpine/Catalog/UnknownName.h"
#include "ulpine/Recipes/FastRecipes.h"
#include "ulpine/Recipes/Recipes.h"

#include "llvm/ADT/StringMap.h"

using namespace ulpine;

llvm::ArrayRef<Function> ulpine::allFunctions() {
  using enum Symmetry;
  using enum Accuracy;
  using enum StockLowering;
  namespace r = recipes;
  namespace f = recipes::fast;
  namespace n = notation;
  // clang-format off
  static const std::vector<Function> functions = {
      {"exp", "math.exp", formulaOf(r::exp), formulaOf(f::exp)},
      {"exp2", "math.exp2", formulaOf(r::exp2), formulaOf(f::exp2)},
      {"exp10", "ulpine.exp10", formulaOf(r::exp10), formulaOf(f::exp10)},
      {"expm1", "math.expm1", formulaOf(r::expm1), formulaOf(f::expm1), {}, 2},
      {"log", "math.log", formulaOf(r::log), formulaOf(f::log)},
      {"log2", "math.log2", formulaOf(r::log2), formulaOf(f::log2)},
      {"log10", "math.log10", formulaOf(r::log10), formulaOf(f::log10)},
      {"log1p", "math.log1p", formulaOf(r::log1p), formulaOf(f::log1p), {}, 2},
      {"sin", "math.sin", formulaOf(r::sin), formulaOf(f::sin), {Odd}, 3},
      {"cos", "math.cos", formulaOf(r::cos), formulaOf(f::cos), {Even}},
      {"sincos", "math.sincos", formulaOf(r::sincos), formulaOf(f::sincos), {Odd, Even}},
      {"tan", "math.tan", formulaOf(r::tan), formulaOf(f::tan), {Odd}, 3},
      {"sinpi", "ulpine.sinpi", formulaOf(r::sinpi), formulaOf(f::sinpi), {Odd}},
      {"cospi", "ulpine.cospi", formulaOf(r::cospi), formulaOf(f::cospi), {Even}},
      {"sincospi", "ulpine.sincospi", formulaOf(r::sincospi), formulaOf(f::sincospi), {Odd, Even}},
      {"tanpi", "ulpine.tanpi", formulaOf(r::tanpi), formulaOf(f::tanpi), {Odd}},
      {"asin", "math.asin", formulaOf(r::asin), formulaOf(f::asin), {Odd}, 3},
      {"acos", "math.acos", formulaOf(r::acos), formulaOf(f::acos)},
      {"atan", "math.atan", formulaOf(r::atan), formulaOf(f::atan), {Odd}, 3},
      {"atan2", "math.atan2", formulaOf(r::atan2), formulaOf(f::atan2)},
      {"sinh", "math.sinh", formulaOf(r::sinh), formulaOf(f::sinh), {Odd}, 3},
      {"cosh", "math.cosh", formulaOf(r::cosh), formulaOf(f::cosh), {Even}},
      {"tanh", "math.tanh", formulaOf(r::tanh), formulaOf(f::tanh), {Odd}, 3},
      {"asinh", "math.asinh", formulaOf(r::asinh), formulaOf(f::asinh), {Odd}, 3},
      {"acosh", "math.acosh", formulaOf(r::acosh), formulaOf(f::acosh)},
      {"atanh", "math.atanh", formulaOf(r::atanh), formulaOf(f::atanh), {Odd}, 3},
      {"erf", "math.erf", formulaOf(r::erf), formulaOf(f::erf), {Odd}},
      {"erfc", "math.erfc", formulaOf(r::erfc), formulaOf(f::erfc)},
      {"cbrt", "math.cbrt", formulaOf(r::cbrt), formulaOf(f::cbrt), {Odd}},
      {"rsqrt", "math.rsqrt", formulaOf(r::rsqrt), formulaOf(f::rsqrt)},
      {"hypot", "ulpine.hypot", formulaOf(r::hypot), formulaOf(f::hypot)},
      {"pow", "math.powf", formulaOf(r::pow), formulaOf(f::pow)},
      {"fpowi", "math.fpowi", formulaOf(r::powi), formulaOf(f::powi)},
      {"sigmoid", "ulpine.sigmoid", formulaOf(r::sigmoid), formulaOf(f::sigmoid)},
      {"silu", "ulpine.silu", formulaOf(r::silu), formulaOf(f::silu)},
      {"softplus", "ulpine.softplus", formulaOf(r::softplus), formulaOf(f::softplus)},
      {"gelu", "ulpine.gelu", formulaOf(r::gelu), formulaOf(f::gelu)},
      {"gelu_tanh", "ulpine.gelu_tanh", formulaOf(r::geluTanh), formulaOf(f::geluTanh)},
      {"quick_gelu", "ulpine.quick_gelu", formulaOf(r::quickGelu), formulaOf(f::quickGelu)},

      {"sqrt", "math.sqrt", formulaOf(n::sqrt), {}, {}, 0, RoundedOnce, CpuAndAmd},
      {"fma", "math.fma", formulaOf(r::fusedMultiplyAdd), {}, {}, 0, RoundedOnce, CpuAndAmd},
      {"abs", "math.absf", formulaOf(n::abs), {}, {}, 0, Exact, CpuAndAmd},
      {"copysign", "math.copysign", formulaOf(r::withSignOf), {}, {}, 0, Exact, CpuAndAmd},
      {"ceil", "math.ceil", formulaOf(n::ceil), {}, {}, 0, Exact, Cpu},
      {"floor", "math.floor", formulaOf(n::floor), {}, {}, 0, Exact, Cpu},
      {"trunc", "math.trunc", formulaOf(n::trunc), {}, {}, 0, Exact, CpuAndAmd},
      {"round", "math.round", formulaOf(r::round), {}, {}, 0, Exact, CpuAndAmd},
      {"roundeven", "math.roundeven", formulaOf(n::roundEven), {}, {}, 0, Exact, CpuAndAmd},
      {"clamp", "math.clampf", formulaOf(r::clampBetween), {}, {}, 0, Exact},
      {"fmod", "arith.remf", formulaOf(r::fmod), {}, {}, 0, Exact},
      {"isnan", "math.isnan", formulaOf(n::isNaN), {}, {}, 0, Exact, CpuAndAmd},
      {"isfinite", "math.isfinite", formulaOf(r::isFinite), {}, {}, 0, Exact, CpuAndAmd},
      {"isinf", "math.isinf", formulaOf(r::isInfinite), {}, {}, 0, Exact},
      {"isnormal", "math.isnormal", formulaOf(r::isNormal), {}, {}, 0, Exact},
  };
  // clang-format on
  return functions;
}

llvm::Expected<const Function &> ulpine::parseFunction(llvm::StringRef name) {
  std::vector<llvm::StringRef> names;
  for (const Function &function : allFunctions()) {
    if (name == function.name || name == function.opName ||
        name == function.opName.split('.').second)
      return function;
    names.push_back(function.name);
  }
  return unknownName("function", name, names);
}

llvm::Expected<const Format &> ulpine::parseFormat(llvm::StringRef name) {
  if (const Format *format = findFormat(name))
    return *format;
  std::vector<llvm::StringRef> names;
  for (const Format *format : allFormats())
    names.emplace_back(format->name);
  return unknownName("type", name, names);
}

const Function *ulpine::findFunctionOfOp(llvm::StringRef opName) {
  static const llvm::StringMap<const Function *> byOp = [] {
    llvm::StringMap<const Function *> map;
    for (const Function &function : allFunctions())
      map[function.opName] = &function;
    return map;
  }();
  return byOp.lookup(opName);
}
