// Written by scripts/generate from Tanh.sollya. Do not edit.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef ULPINE_LIB_FUNCTIONS_GENERATED_TANH_H
#define ULPINE_LIB_FUNCTIONS_GENERATED_TANH_H

#include "Shared/Polynomial.h"

namespace ulpine::recipes {

inline constexpr Words kTanhEdge = {"kTanhEdge",
    {
        0x1.cp-1,
    },
    {
    },
};
inline constexpr Polynomial kTanhTail = {"kTanhTail",
    // Approximation error below 2^-18.5.
    {
        -0x1.553988p-2,
        0x1.0e3476p-3,
        -0x1.89827ep-5,
        0x1.6b945cp-7,
    },
    // Approximation error below 2^-26.4.
    {
        -0x1.555518p-2,
        0x1.1104aap-3,
        -0x1.b8697p-5,
        0x1.58542ep-6,
        -0x1.cae558p-8,
        0x1.67479cp-10,
    },
    {},
};
inline constexpr Polynomial kTanhOfDecay = {"kTanhOfDecay",
    // Approximation error below 2^-21.1.
    {
        -0x1.fffaa8p0,
        0x1.feca28p0,
        -0x1.e9d696p0,
        0x1.58e46p0,
    },
    // Approximation error below 2^-30.4.
    {
        -0x1.fffffcp0,
        0x1.fffe3p0,
        -0x1.ffb9f6p0,
        0x1.fb18aep0,
        -0x1.d28e8ap0,
        0x1.24534cp0,
    },
    {},
};

} // namespace ulpine::recipes

#endif // ULPINE_LIB_FUNCTIONS_GENERATED_TANH_H
