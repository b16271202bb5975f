// Written by scripts/generate from Log.sollya. Do not edit.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef ULPINE_LIB_FUNCTIONS_GENERATED_LOG_H
#define ULPINE_LIB_FUNCTIONS_GENERATED_LOG_H

#include "Shared/Polynomial.h"

namespace ulpine::recipes {

inline constexpr Words kShortLn2 = {"kShortLn2",
    {
        0x1.62e4p-1,
        0x1.7f7d1cp-20,
    },
    {
        0x1.62e42fefa38p-1,
        0x1.ef35793c7673p-45,
    },
};
inline constexpr Words kShortLog10Of2 = {"kShortLog10Of2",
    {
        0x1.3442p-2,
        -0x1.95ec1p-19,
    },
    {
        0x1.34413509f78p-2,
        0x1.fef311f12b358p-46,
    },
};
inline constexpr Words kLog2OfE = {"kLog2OfE",
    {
        0x1.715476p0,
        0x1.4ae0cp-26,
    },
    {
        0x1.71547652b82fep0,
        0x1.777d0ffda0d24p-56,
    },
};
inline constexpr Words kLog10OfE = {"kLog10OfE",
    {
        0x1.bcb7b2p-2,
        -0x1.5b235ep-27,
    },
    {
        0x1.bcb7b1526e50ep-2,
        0x1.95355baaafad3p-57,
    },
};
inline constexpr Words kSqrtHalf = {"kSqrtHalf",
    {
        0x1.6a09e6p-1,
    },
    {
        0x1.6a09e667f3bcdp-1,
    },
};
inline constexpr Polynomial kLogCubic = {"kLogCubic",
    // Approximation error below 2^-19.2.
    {
        0x1.5534a2p-2,
        -0x1.fed97ep-3,
        0x1.a2a818p-3,
        -0x1.78fb3p-3,
        0x1.e2965ep-4,
    },
    // Approximation error below 2^-26.8.
    {
        0x1.555574p-2,
        -0x1.000236p-2,
        0x1.99929ep-3,
        -0x1.546556p-3,
        0x1.23b8dcp-3,
        -0x1.0ebe6cp-3,
        0x1.00c666p-3,
        -0x1.2861e8p-4,
    },
    // Approximation error below 2^-59.5.
    {
        0x1.5555555555592p-1,
        0x1.999999997ff67p-2,
        0x1.24924941dafd1p-2,
        0x1.c71c521a5c256p-3,
        0x1.74663b95654e1p-3,
        0x1.39a20d0758789p-3,
        0x1.2f0243e08ca06p-3,
    },
};

} // namespace ulpine::recipes

#endif // ULPINE_LIB_FUNCTIONS_GENERATED_LOG_H
