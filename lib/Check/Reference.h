//===- Reference.h - Each function, by means other than its recipe --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_CHECK_REFERENCE_H
#define ULPINE_LIB_CHECK_REFERENCE_H

#include "ulpine/Catalog/Function.h"

#include <cstdint>
#include <mpfr.h>

namespace ulpine {

/// An MPFR number. The precision separates x / 2 from silu(x) at the smallest
/// bf16, which is the closest call that any judgement has to make.
class BigFloat {
public:
  explicit BigFloat(double initial = 0, mpfr_prec_t precision = 192) {
    mpfr_init2(value, precision);
    mpfr_set_d(value, initial, MPFR_RNDN);
  }
  ~BigFloat() { mpfr_clear(value); }
  BigFloat(const BigFloat &) = delete;
  BigFloat &operator=(const BigFloat &) = delete;

  mpfr_ptr get() { return value; }
  operator mpfr_ptr() { return value; }

private:
  mpfr_t value;
};

template <typename Wide> using Screen = Wide (*)(Wide, Wide);

struct Reference {
  llvm::StringLiteral name;
  void (*exact)(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr y);
  /// Fast, and good to a few ulps of their own type: the first screens formats
  /// up to f32, and the second f64.
  std::pair<Screen<double>, Screen<long double>> screens;
  /// The function does most of its changing within this distance of 0.
  double reach;
  /// Its zeros, or the ends of a reduction's intervals, are multiples of this.
  double period;
};

/// Of one result of a certified function.
const Reference &findReference(const Function &function, unsigned result = 0);

} // namespace ulpine

#endif // ULPINE_LIB_CHECK_REFERENCE_H
