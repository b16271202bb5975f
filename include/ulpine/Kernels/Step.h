//===- Step.h - One op of a kernel ----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_KERNELS_STEP_H
#define ULPINE_KERNELS_STEP_H

#include "ulpine/Kernels/Expr.h"

#include <vector>

namespace ulpine::kernels {

struct Step {
  enum class Kind : uint8_t { Input, Constant, Cast, Operator, Function };
  /// Whether its value is never, sometimes or always a number as the user wrote
  /// it. Such a step is a constant or a `select`.
  enum class Literal : uint8_t { Never, Sometimes, Always };

  Kind kind;
  ElementType type;
  std::string op;
  /// The indices of earlier steps.
  std::vector<uint32_t> operands;
  /// An input's index, a constant's bits, or which result of a function.
  uint64_t payload = 0;
  Literal literal = Literal::Never;
  /// The bits of a literal constant as a double, before it was rounded.
  uint64_t unrounded = 0;

  auto operator<=>(const Step &) const = default;
};

} // namespace ulpine::kernels

#endif // ULPINE_KERNELS_STEP_H
