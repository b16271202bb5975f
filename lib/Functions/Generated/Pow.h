// Written by scripts/generate from Pow.sollya. Do not edit.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef ULPINE_LIB_FUNCTIONS_GENERATED_POW_H
#define ULPINE_LIB_FUNCTIONS_GENERATED_POW_H

#include "Shared/Polynomial.h"

namespace ulpine::recipes {

inline constexpr Words kPowCubic = {"kPowCubic",
    {
        0x1.555556p-4,
    },
    {
        0x1.5555555555555p-4,
        0x1.5555555555555p-58,
    },
};
inline constexpr Words kPowQuintic = {"kPowQuintic",
    {
    },
    {
        0x1.999999999999ap-7,
    },
};
inline constexpr Polynomial kPowTail = {"kPowTail",
    // Approximation error below 2^-22.7.
    {
        -0x1.cf54dap-17,
        0x1.a5e89p-7,
    },
    // Approximation error below 2^-37.6.
    {
        -0x1.021034p-28,
        0x1.999a7ap-7,
        0x1.2438f8p-9,
        0x1.e2f1dcp-12,
    },
    // Approximation error below 2^-66.2.
    {
        0x1.94a5b7a9b3adbp-51,
        0x1.2492492457fe2p-9,
        0x1.c71c722d2f635p-12,
        0x1.745ce9f5b3c0ap-14,
        0x1.3b1ee8d27ec41p-16,
        0x1.0f8032cbb312dp-18,
        0x1.0e4014f98a78cp-20,
    },
};

} // namespace ulpine::recipes

#endif // ULPINE_LIB_FUNCTIONS_GENERATED_POW_H
