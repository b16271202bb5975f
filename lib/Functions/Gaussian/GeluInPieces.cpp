//===- GeluInPieces.cpp - gelu from tables in registers -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Exponential/Octaves.h"
#include "Gaussian/Formulas.h"
#include "Generated/Exp.h"
#include "Generated/Pieces.h"

#include <numbers>

namespace ulpine::recipes::fast {

/// max(x, 0) - a Q(a), where a = |x|. Pieces.sollya has the form of Q.
Float geluInPieces(Float x) {
  // Here a Q(a) has underflowed.
  Float a = atMost(abs(x), 14.5);
  // Its last bit is worth a half.
  double shifter = Rounded::shifter() / 2;
  Float shifted = a + shifter, minusCentre = shifter - shifted,
        d = a + minusCentre;
  auto entry = [&](size_t row) {
    std::vector<uint64_t> bits;
    for (double value : kNormalPieces[row])
      bits.push_back(kF32.encode(value));
    return fromBits(lookup(bitsOf(shifted) & (bits.size() - 1), bits));
  };
  Float slope = fma(fma(fma(entry(4), d, entry(3)), d, entry(2)), d, entry(1));
  // The centre is so short that its product is exact.
  Float line = minusCentre * d;
  Octaves n = Octaves::nearest(fma(slope, d, line), kOctavesOfE[0], 0);
  Float r = fma(slope, d, fma(n.count(), -std::numbers::ln2, line));
  Float scaled = a * entry(0) * n.power();
  return fma(fma(scaled * r, expm1OverArgument(r), scaled), -0x1p-40,
             select(x < -0.0, -0.0, x));
}

} // namespace ulpine::recipes::fast
