//===- IntegerLoops.cpp - The exact functions on NumPy's integers ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "IntegerLoops.h"
#include "llvm/ADT/StringSwitch.h"

#include <algorithm>
#include <cstdint>
#include <utility>

using namespace ulpine;
using python::numpy::Loop;

namespace {
template <typename T> struct OnIntegers {
  static T same(T x) { return x; }
  static T abs(T x) { return std::cmp_less(x, 0) ? T(-uint64_t(x)) : x; }
  static T relu(T x) { return std::max(x, T(0)); }
  static T maximum(T x, T y) { return std::max(x, y); }
  static T minimum(T x, T y) { return std::min(x, y); }
  static T clamp(T x, T y, T z) { return std::max(std::min(x, z), y); }
  static T select(uint8_t isFirst, T x, T y) { return isFirst ? x : y; }
  static T fma(T x, T y, T z) {
    return T(uint64_t(x) * uint64_t(y) + uint64_t(z));
  }
  /// `%` traps on 0, and on the lowest integer over -1.
  static T fmod(T x, T y) {
    return y == 0 || std::cmp_equal(y, -1) ? T(0) : T(x % y);
  }
};

template <auto function> struct Elementwise;

/// NumPy aligns the operands of a loop.
template <typename Result, typename... Operands,
          Result (*function)(Operands...)>
struct Elementwise<function> {
  static void run(char **arrays, const intptr_t *length,
                  const intptr_t *strides, void * /*context*/) {
    [=]<size_t... n>(std::index_sequence<n...>) {
      for (intptr_t i = 0; i < *length; ++i) {
        auto at = [=](size_t k) { return arrays[k] + i * strides[k]; };
        *reinterpret_cast<Result *>(at(sizeof...(n))) =
            function(*reinterpret_cast<Operands *>(at(n))...);
      }
    }(std::index_sequence_for<Operands...>());
  }
};
} // namespace

template <typename T> static Loop findLoopOn(std::string_view function) {
  using On = OnIntegers<T>;
  return llvm::StringSwitch<Loop>(function)
      .Cases({"ceil", "floor", "trunc", "round", "roundeven"},
             Elementwise<On::same>::run)
      .Case("abs", Elementwise<On::abs>::run)
      .Case("relu", Elementwise<On::relu>::run)
      .Case("maximum", Elementwise<On::maximum>::run)
      .Case("minimum", Elementwise<On::minimum>::run)
      .Case("clamp", Elementwise<On::clamp>::run)
      .Case("select", Elementwise<On::select>::run)
      .Case("fma", Elementwise<On::fma>::run)
      .Case("fmod", Elementwise<On::fmod>::run)
      .Default(nullptr);
}

Loop python::findIntegerLoop(std::string_view function, int bytes,
                             bool isSigned) {
  switch (bytes) {
  case 1:
    return (isSigned ? findLoopOn<int8_t> : findLoopOn<uint8_t>)(function);
  case 2:
    return (isSigned ? findLoopOn<int16_t> : findLoopOn<uint16_t>)(function);
  case 4:
    return (isSigned ? findLoopOn<int32_t> : findLoopOn<uint32_t>)(function);
  case 8:
    return (isSigned ? findLoopOn<int64_t> : findLoopOn<uint64_t>)(function);
  default:
    return nullptr;
  }
}
